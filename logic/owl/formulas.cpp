#include "logic/owl/formulas.hpp"

#include <fmt/format.h>

#include "logic/owl/binding.hpp"

namespace ceptor::owl {
namespace {

constexpr std::size_t most_parts = 200'000;
/// Counting to n nests n quantifiers.
constexpr std::size_t highest_count = 8;

Expr name_of(const Term& entity) { return leaf(Op::Name, entity.text); }
Expr negated(Expr formula) { return node(Op::Not, {std::move(formula)}); }
Expr implication(Expr antecedent, Expr consequent) {
  return node(Op::Implies, {std::move(antecedent), std::move(consequent)});
}
Expr identity(const Expr& a, Comparison comparison, const Expr& b) { return compared(Op::Identity, a, comparison, b); }

Expr link(const Term& property, const Expr& from, const Expr& to) {
  if (property.kind == Term::Kind::Inverse) return link(property.args[0], to, from);
  return node(Op::Call, {from, to}, property.text);
}

}  // namespace

std::optional<Expr> FormulaWriter::term(const Term& description) const {
  switch (description.kind) {
    case Term::Kind::Thing: return leaf(Op::One);
    case Term::Kind::Nothing: return leaf(Op::Zero);
    case Term::Kind::Class:
      if (setting_.inlined(description.text) != nullptr) return std::nullopt;
      return leaf(Op::Conceptor, description.text);
    case Term::Kind::Not:
    case Term::Kind::And:
    case Term::Kind::Or: break;
    default: return std::nullopt;
  }
  std::vector<Expr> operands;
  for (const Term& part : description.args) {
    std::optional<Expr> operand = term(part);
    if (!operand) return std::nullopt;
    operands.push_back(std::move(*operand));
  }
  if (description.kind == Term::Kind::Not) return node(Op::Complement, std::move(operands));
  return chain(description.kind == Term::Kind::And ? Op::Meet : Op::Join, std::move(operands));
}

std::optional<Expr> FormulaWriter::order_atom(const Axiom& axiom) const {
  if (!axiom.is_about_classes() || axiom.kind == Axiom::Kind::HasKey || axiom.args.size() != 2) return std::nullopt;
  const std::optional<Expr> a = term(axiom.args[0]), b = term(axiom.args[1]);
  if (!a || !b) return std::nullopt;
  if (axiom.kind == Axiom::Kind::DisjointClasses) {
    return compared(Op::Order, node(Op::Meet, {*a, *b}), Comparison::LessEqual, leaf(Op::Zero));
  }
  return compared(Op::Order, *a, axiom.kind == Axiom::Kind::SubClassOf ? Comparison::LessEqual : Comparison::Equal, *b);
}

Expr FormulaWriter::formula(const Axiom& axiom) {
  if (std::optional<Expr> atom = order_atom(axiom)) return std::move(*atom);
  variables_ = parts_ = 0;
  depth_ = 0;
  const std::vector<Term>& args = axiom.args;
  if (args.size() > most_paired) throw Inexpressible(fmt::format("it has more than {} members", most_paired));
  switch (axiom.kind) {
    case Axiom::Kind::Type: return member(name_of(args[0]), args[1]);
    case Axiom::Kind::Fact: return link(args[1], name_of(args[0]), name_of(args[2]));
    case Axiom::Kind::NegativeFact: return negated(link(args[1], name_of(args[0]), name_of(args[2])));
    case Axiom::Kind::SameAs: return identity(name_of(args[0]), Comparison::Equal, name_of(args[1]));
    case Axiom::Kind::DifferentFrom: return identity(name_of(args[0]), Comparison::Unequal, name_of(args[1]));
    case Axiom::Kind::HasKey: throw Inexpressible("a key speaks of the ontology's own individuals, not of data");
    default: return axiom.is_about_classes() ? class_formula(axiom) : property_formula(axiom);
  }
}

Expr FormulaWriter::class_formula(const Axiom& axiom) {
  return for_all(1, [&](const std::vector<Expr>& v) {
    Expr a = member(v[0], axiom.args[0]), b = member(v[0], axiom.args[1]);
    if (axiom.kind == Axiom::Kind::EquivalentTo) return node(Op::Iff, {std::move(a), std::move(b)});
    return implication(std::move(a), axiom.kind == Axiom::Kind::SubClassOf ? std::move(b) : negated(std::move(b)));
  });
}

Expr FormulaWriter::property_formula(const Axiom& axiom) {
  using Kind = Axiom::Kind;
  const Term &p = axiom.args.front(), &q = axiom.args.back();
  if (p.kind == Term::Kind::Chain) return chain_formula(p.args, q);
  if (axiom.kind == Kind::Transitive) return chain_formula({p, p}, p);
  if (axiom.kind == Kind::Functional || axiom.kind == Kind::InverseFunctional) {
    const std::vector<Term> any{axiom.kind == Kind::Functional ? p : Term{Term::Kind::Inverse, {}, {p}}, {}};
    return class_formula({Kind::SubClassOf, {{Term::Kind::Some, {}, any}, {Term::Kind::Max, {}, any, 1}}});
  }
  if (axiom.kind == Kind::Reflexive || axiom.kind == Kind::Irreflexive) {
    return for_all(1, [&](const std::vector<Expr>& v) {
      return axiom.kind == Kind::Reflexive ? link(p, v[0], v[0]) : negated(link(p, v[0], v[0]));
    });
  }
  return for_all(2, [&](const std::vector<Expr>& v) {
    const Expr &x = v[0], &y = v[1], forth = link(p, x, y);
    switch (axiom.kind) {
      case Kind::SubPropertyOf: return implication(forth, link(q, x, y));
      case Kind::EquivalentProperties: return node(Op::Iff, {forth, link(q, x, y)});
      case Kind::DisjointProperties: return implication(forth, negated(link(q, x, y)));
      case Kind::InverseOf: return node(Op::Iff, {forth, link(q, y, x)});
      case Kind::Domain: return implication(forth, member(x, q));
      case Kind::Range: return implication(forth, member(y, q));
      case Kind::Symmetric: return implication(forth, link(p, y, x));
      default: return implication(forth, negated(link(p, y, x)));
    }
  });
}

Expr FormulaWriter::chain_formula(const std::vector<Term>& links, const Term& whole) {
  return for_all(links.size() + 1, [&](const std::vector<Expr>& v) {
    std::vector<Expr> steps;
    for (std::size_t i = 0; i < links.size(); ++i) steps.push_back(link(links[i], v[i], v[i + 1]));
    return implication(chain(Op::And, std::move(steps)), link(whole, v.front(), v.back()));
  });
}

Expr FormulaWriter::member(const Expr& x, const Term& description) {
  if (++parts_ > most_parts || depth_ > deepest_expression) throw Inexpressible("its formula would be too large");
  if (description.kind == Term::Kind::Predicate) return node(Op::Call, {x}, description.text);
  if (description.kind == Term::Kind::Thing) return chain(Op::And, {});
  if (description.kind == Term::Kind::Nothing) return chain(Op::Or, {});
  // A term of 0 and 1 alone has no space to place an individual in.
  const auto is_conceptor = [](const Expr& part) { return part.op == Op::Conceptor; };
  if (std::optional<Expr> conceptor = term(description); conceptor && any_part(*conceptor, is_conceptor)) {
    return node(Op::Member, {x, std::move(*conceptor)});
  }

  ++depth_;
  std::vector<Expr> parts;
  if (description.kind == Term::Kind::Class) {
    parts.push_back(member(x, *setting_.inlined(description.text)));
  } else if (description.is_restriction()) {
    parts.push_back(restriction(x, description));
  } else {
    for (const Term& part : description.args) {
      const bool is_individual = description.kind == Term::Kind::OneOf;
      parts.push_back(is_individual ? identity(x, Comparison::Equal, name_of(part)) : member(x, part));
    }
  }
  --depth_;
  if (description.kind == Term::Kind::Not) return negated(std::move(parts.front()));
  return chain(description.kind == Term::Kind::And ? Op::And : Op::Or, std::move(parts));
}

Expr FormulaWriter::restriction(const Expr& x, const Term& description) {
  const Term &property = description.args.front(), &filler = description.args.back();
  const std::size_t count = description.count;
  switch (description.kind) {
    case Term::Kind::Self: return link(property, x, x);
    case Term::Kind::Value: return link(property, x, name_of(filler));
    case Term::Kind::Some: return at_least(x, description, 1);
    case Term::Kind::Min: return at_least(x, description, count);
    case Term::Kind::Max: return negated(at_least(x, description, count + 1));
    case Term::Kind::Exactly:
      return node(Op::And, {at_least(x, description, count), negated(at_least(x, description, count + 1))});
    default:
      return quantify(Op::Forall, 1, &x, [&](const std::vector<Expr>& v) {
        return implication(link(property, x, v[0]), member(v[0], filler));
      });
  }
}

/// exists y: p(x, y) and C(y) and y != each found and at_least(count - 1)
Expr FormulaWriter::at_least(const Expr& x, const Term& description, std::size_t count, std::vector<Expr> found) {
  if (count > highest_count) throw Inexpressible(fmt::format("it counts beyond {}", highest_count));
  if (count == 0) return chain(Op::And, {});
  return quantify(Op::Exists, 1, &x, [&](const std::vector<Expr>& v) {
    std::vector<Expr> parts{link(description.args[0], x, v[0])};
    if (description.args[1].kind != Term::Kind::Thing) parts.push_back(member(v[0], description.args[1]));
    for (const Expr& other : found) parts.push_back(identity(v[0], Comparison::Unequal, other));
    found.push_back(v[0]);
    if (count > 1) parts.push_back(at_least(x, description, count - 1, found));
    return chain(Op::And, std::move(parts));
  });
}

Expr FormulaWriter::for_all(std::size_t count, const Body& body) {
  Expr formula = quantify(Op::Forall, count, nullptr, body);
  formula.aggregator = setting_.outer;
  return formula;
}

Expr FormulaWriter::quantify(Op op, std::size_t count, const Expr* anchor, const Body& body) {
  if (setting_.over.empty()) throw Inexpressible("it speaks of individuals, and the import has no option `over`");
  std::vector<Variable> variables;
  std::vector<Expr> names, same_group;
  while (names.size() < count) {
    const std::size_t index = variables_++;
    std::string name = index < 3 ? std::string(1, "xyz"[index]) : fmt::format("x{}", index + 1);
    if (setting_.reserved.contains(name)) continue;
    names.push_back(leaf(Op::Name, name));
    variables.push_back({std::move(name), setting_.over});
    if (setting_.within.empty() || (anchor == nullptr && names.size() == 1)) continue;
    const auto group = [&](const Expr& individual) { return node(Op::Column, {individual}, setting_.within); };
    same_group.push_back(compared(Op::Compare, group(anchor != nullptr ? *anchor : names.front()), Comparison::Equal,
                                  group(names.back())));
  }
  ++depth_;
  Expr formula = quantified(op, std::move(variables), body(names));
  --depth_;
  if (!same_group.empty()) formula.args.push_back(chain(Op::And, std::move(same_group)));
  return formula;
}

}  // namespace ceptor::owl
