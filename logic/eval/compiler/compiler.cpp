#include "logic/eval/compiler/compiler.hpp"

#include <fmt/format.h>

#include "logic/eval/open/bounds.hpp"
#include "logic/eval/quantifiers/folds.hpp"
#include "logic/eval/quantifiers/scans.hpp"
#include "logic/syntax/numbers.hpp"
#include "logic/syntax/printer.hpp"
#include "support/text.hpp"

namespace ceptor::eval {

Truth Compiler::formula(const Expr& expr) {
  limit_unfolded_nesting(++depth_, expr.place);
  const std::optional<Truth> table = expr.is_quantifier() || is_learned(expr) ? tabulated(expr) : std::nullopt;
  const Truth truth = table ? *table : untabulated(expr);
  --depth_;
  return truth;
}

Truth Compiler::untabulated(const Expr& expr) {
  if (is_learned(expr)) return builder_.atom(learned_atom(expr));
  switch (expr.op) {
    case Op::Degree: return builder_.atom(Value::exactly(program_.constant(rounded_number(expr.text))));
    case Op::Order: return order(expr);
    case Op::Similar: {
      const Shape shape = context_.terms().shape(expr);
      if (expr.text != "similar") return builder_.atom(set_comparison(expr));
      context_.caveats.merge(shape.caveats);
      return builder_.atom(builder_.constant(context_.terms().similarity(expr.args[0], expr.args[1], shape)));
    }
    case Op::Member: return builder_.atom(membership(expr));
    case Op::Predicate: return builder_.atom(computed_predicate(expr));
    case Op::Relation: return Truth::crisp(Value::exactly(relation(expr)));
    case Op::Identity: return Truth::crisp(identity(expr));
    case Op::Compare:
    case Op::Missing:
    case Op::Among: return Truth::crisp(comparison(expr));
    case Op::Count: return count(expr);
    case Op::Not: return builder_.negate(formula(expr.args[0]));
    case Op::Forall:
    case Op::Exists: return quantifier(expr);
    default: break;
  }
  Truth result = formula(expr.args[0]);
  for (std::size_t i = 1; i < expr.args.size(); ++i)
    result = builder_.connect(expr.op, logic_, result, formula(expr.args[i]));
  return result;
}

Truth Compiler::quantifier(const Expr& expr) {
  const bool is_closed = free_variables(expr).empty();
  if (is_open(expr)) {
    context_.caveats.has_open_quantifier = true;
    if (!is_closed) return builder_.atom(builder_.constant(Bounded<double>{0.5, 0, 1}));
  } else if (!is_closed) {
    return nested_quantifier(context_, program_, scope_, expr, logic_);
  }
  return builder_.constant(context_.remember(context_.closed_quantifiers, {context_.id_of(expr), logic_}, [&] {
    if (is_open(expr)) return bound_open_quantifier(context_, expr, logic_);
    SharedScans scans(context_);
    scans.add({&expr, logic_, shorten(print(expr))});
    return scans.run().front().tally.degrees();
  }));
}

Operand Compiler::operand(const Expr& individual) {
  if (individual.op == Op::Individual) return {&context_.individual(individual)};
  return scope_.find(individual.text);
}

bool Compiler::is_learned(const Expr& atom) const {
  if (atom.op == Op::Predicate) return context_.theory().is_learned(atom.text);
  return atom.op == Op::Identity && (atom.args[0].op == Op::Function || atom.args[1].op == Op::Function);
}

Readings<double> evaluate_closed(Context& context, const Expr& formula, Logic logic) {
  Program program;
  const Truth truth = Compiler(context, program, {}, logic).formula(formula);
  const auto slots = truth.all();
  Machine machine(program, {{slots.begin(), slots.end()}});
  Batch batch(0);
  batch.size = 1;
  machine.compute(batch);
  return truth.map([&](Slot slot) { return *machine.values(slot); });
}

void refuse_instance(const Scope& scope, const Batch& batch, std::size_t instance, const Place& place,
                     const std::string& problem) {
  if (scope.entries.empty()) throw InputError(place, problem);
  std::vector<std::string> values;
  for (const Scope::Entry& entry : scope.entries) {
    const std::string id = quote(entry.operand.dataset().id(entry.operand.row(batch, instance)));
    values.push_back(entry.name.empty() ? id : fmt::format("{} = {}", shorten(entry.name), id));
  }
  const Operand& first = scope.entries.front().operand;
  throw InputError(first.dataset().path(), first.dataset().line(first.row(batch, instance)),
                   fmt::format("for {}, {}\n{}", listed(values), problem, InputError(place, "it is used here").what()));
}

}  // namespace ceptor::eval
