#include "reasoner/formula.hpp"

namespace ceptor::reasoner {
namespace {

bool mentions(const Formula& formula, Argument x) {
  return std::find(formula.args.begin(), formula.args.end(), x) != formula.args.end() ||
         std::any_of(formula.parts.begin(), formula.parts.end(),
                     [&](const Formula& part) { return mentions(part, x); });
}

Formula compound(Formula::Kind kind, Formula part, std::vector<Argument> args = {}) {
  Formula formula{kind, 0, std::move(args)};
  formula.parts.push_back(std::move(part));
  return formula;
}

std::vector<Formula> pair_of(Formula a, Formula b) {
  std::vector<Formula> both;
  both.push_back(std::move(a));
  both.push_back(std::move(b));
  return both;
}

/// The C of "some x is a C".
std::optional<Concept> inhabited(const Formula& formula) {
  if (formula.kind != Formula::Kind::Exists) return std::nullopt;
  const Formula& body = formula.parts.front();
  return body.kind == Formula::Kind::Member && body.args == formula.args ? std::optional(body.id) : std::nullopt;
}

}  // namespace

Formula FormulaBuilder::truth(bool value) { return value ? Formula() : compound(Formula::Kind::Not, {}); }

Formula FormulaBuilder::member(Argument x, Concept c) {
  return c == top || c == bottom ? truth(c == top) : Formula{Formula::Kind::Member, c, {x}};
}

Formula FormulaBuilder::related(SymbolId relation, std::vector<Argument> args) {
  if (args.size() == 2) {
    const Role role = role_of(relation);
    if (!args[1].is_variable) return member(args[0], knowledge_.at_least(1, role, knowledge_.nominal(args[1].id)));
    if (!args[0].is_variable) {
      return member(args[1], knowledge_.at_least(1, inverse(role), knowledge_.nominal(args[0].id)));
    }
    if (args[0] == args[1]) return member(args[0], knowledge_.self(role));
  }
  return {Formula::Kind::Related, relation, std::move(args)};
}

Formula FormulaBuilder::same(Argument x, Argument y) {
  if (x == y) return truth(true);
  if (!y.is_variable) return member(x, knowledge_.nominal(y.id));
  return x.is_variable ? Formula{Formula::Kind::Same, 0, {x, y}} : same(y, x);
}

Formula FormulaBuilder::negation(Formula formula) {
  if (formula.kind == Formula::Kind::Member) return member(formula.args.front(), complement(formula.id));
  if (formula.kind == Formula::Kind::Not) return std::move(formula.parts.front());
  return compound(Formula::Kind::Not, std::move(formula));
}

/// Flat, and with one Member for each argument.
Formula FormulaBuilder::all_of(std::vector<Formula> parts) {
  Formula result;
  std::map<std::pair<bool, std::uint32_t>, std::vector<Concept>> memberships;
  for (std::size_t i = 0; i < parts.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
    Formula part = std::move(parts[i]);
    if (part.kind == Formula::Kind::And) {
      std::move(part.parts.begin(), part.parts.end(), std::back_inserter(parts));
    } else if (part.kind == Formula::Kind::Member) {
      memberships[{part.args[0].is_variable, part.args[0].id}].push_back(part.id);
    } else if (part.kind == Formula::Kind::Not && part.parts[0].kind == Formula::Kind::And &&
               part.parts[0].parts.empty()) {
      return part;
    } else {
      result.parts.push_back(std::move(part));
    }
  }
  for (auto& [x, concepts] : memberships) {
    const Concept all = knowledge_.all_of(std::move(concepts));
    if (all == bottom) return truth(false);
    result.parts.push_back(member({x.first, x.second}, all));
  }
  if (result.parts.size() == 1) return std::move(result.parts.front());
  return result;
}

Formula FormulaBuilder::any_of(std::vector<Formula> parts) {
  for (Formula& part : parts) part = negation(std::move(part));
  return negation(all_of(std::move(parts)));
}

Formula FormulaBuilder::implies(Formula a, Formula b) { return any_of(pair_of(negation(std::move(a)), std::move(b))); }

Formula FormulaBuilder::iff(Formula a, Formula b) {
  if (a.kind == Formula::Kind::Member && b.kind == Formula::Kind::Member && a.args == b.args) {
    return member(a.args.front(), knowledge_.all_of({knowledge_.implies(a.id, b.id), knowledge_.implies(b.id, a.id)}));
  }
  return {Formula::Kind::Iff, 0, {}, pair_of(std::move(a), std::move(b))};
}

/// Conjuncts without x move out of the quantifier. The domain is never empty.
Formula FormulaBuilder::exists(Argument x, Formula body) {
  std::vector<Formula> inside, outside;
  if (body.kind != Formula::Kind::And) body = compound(Formula::Kind::And, std::move(body));
  for (Formula& part : body.parts) (mentions(part, x) ? inside : outside).push_back(std::move(part));
  if (std::optional<Formula> restriction = as_restriction(x, inside)) {
    outside.push_back(std::move(*restriction));
  } else if (!inside.empty()) {
    outside.push_back(compound(Formula::Kind::Exists, all_of(std::move(inside)), {x}));
  }
  return all_of(std::move(outside));
}

/// "exists y: r(x, y) and C(y)" is "x is in (r some C)".
std::optional<Formula> FormulaBuilder::as_restriction(Argument y, const std::vector<Formula>& conjuncts) {
  const Formula* link = nullptr;
  Concept filler = top;
  for (const Formula& part : conjuncts) {
    if (part.kind == Formula::Kind::Member) {
      filler = knowledge_.all_of({filler, part.id});
    } else if (part.kind == Formula::Kind::Related && part.args.size() == 2 && link == nullptr) {
      link = &part;
    } else {
      return std::nullopt;
    }
  }
  if (link == nullptr) return std::nullopt;
  const bool is_forward = link->args[1] == y;
  const Role role = is_forward ? role_of(link->id) : inverse(role_of(link->id));
  return member(link->args[is_forward ? 0 : 1], knowledge_.at_least(1, role, filler));
}

void FormulaBuilder::state(Formula formula, NormalAxiom& axiom) {
  const Formula* denied = formula.kind == Formula::Kind::Not ? &formula.parts.front() : nullptr;
  const auto is_void = [](const Formula& part) { return part.kind == Formula::Kind::Not && inhabited(part.parts[0]); };
  if (formula.kind == Formula::Kind::And) {
    for (Formula& part : formula.parts) state(std::move(part), axiom);
  } else if (formula.kind == Formula::Kind::Member) {
    axiom.everywhere.push_back(knowledge_.implies(knowledge_.nominal(formula.args.front().id), formula.id));
  } else if (inhabited(formula)) {
    axiom.somewhere.push_back(*inhabited(formula));
  } else if (is_void(formula)) {
    axiom.everywhere.push_back(complement(*inhabited(*denied)));
  } else if (denied != nullptr && denied->kind == Formula::Kind::And &&
             std::all_of(denied->parts.begin(), denied->parts.end(), is_void)) {
    std::vector<Concept> concepts;
    for (const Formula& part : denied->parts) concepts.push_back(*inhabited(part.parts[0]));
    axiom.somewhere.push_back(knowledge_.any_of(std::move(concepts)));
  } else {
    axiom.formulas.push_back(std::move(formula));
  }
}

}  // namespace ceptor::reasoner
