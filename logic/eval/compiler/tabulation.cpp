// A learned atom or a nested quantifier is costly. If it would be asked again and again about the same individuals,
// as P(x, y) is under `forall x, y, z`, it is worked out once for each of them, and then looked up.

#include <algorithm>

#include "logic/eval/compiler/compiler.hpp"

namespace ceptor::eval {
namespace {

/// Tables over several variables take at most 32 MB each and 128 MB in all, however many the individuals are.
constexpr double largest_pair_table = 1U << 22U;
constexpr std::size_t most_tabulated_pairs = 1U << 24U;

/// Names each free variable by its position, so that P(x, y) and P(y, z) get one table. No name that a theory can
/// spell has a line break, so none clashes with these.
void number_variables(Expr& expr, std::vector<std::string> names) {
  for (const Variable& shadowing : expr.variables) std::ranges::replace(names, shadowing.name, std::string("\n"));
  if (const auto found = std::ranges::find(names, expr.text); expr.op == Op::Variable && found != names.end()) {
    expr.text = '\n' + std::to_string(found - names.begin());
  }
  for (Expr& arg : expr.args) number_variables(arg, names);
}

std::vector<std::vector<Row>> all_combinations(const Scope& variables, std::size_t count) {
  std::vector<std::vector<Row>> rows;
  std::size_t run = count;
  for (const Scope::Entry& entry : variables.entries) {
    const std::vector<Row>& range = entry.operand.range->rows;
    run /= range.size();
    rows.emplace_back().reserve(count);
    while (rows.back().size() < count) {
      for (const Row row : range) rows.back().insert(rows.back().end(), run, row);
    }
  }
  return rows;
}

}  // namespace

std::optional<Truth> Compiler::tabulated(const Expr& expr) {
  const std::vector<std::string> names = free_variables(expr);
  Scope variables;
  Expr numbered = expr;
  number_variables(numbered, names);
  std::vector<const Subset*> ranges;
  for (const std::string& name : names) {
    variables.add(name, ranges.emplace_back(scope_.find(name).range));
    variables.instances *= static_cast<double>(ranges.back()->rows.size());
  }
  if (names.empty() || variables.instances == 0) return std::nullopt;
  const std::tuple key(context_.id_of(numbered), expr.is_quantifier() ? std::optional(logic_) : std::nullopt, ranges);
  if (!context_.tables.contains(key)) {
    const bool is_single = names.size() == 1;
    const bool is_repeated = scope_.instances >= (is_single && !expr.is_quantifier() ? 1 : 2) * variables.instances;
    const bool fits = variables.instances <= largest_pair_table && context_.tabulated_pairs < most_tabulated_pairs;
    if (!is_repeated || !(is_single || fits)) return std::nullopt;
    if (!is_single) context_.tabulated_pairs += static_cast<std::size_t>(variables.instances);
  }
  const Tables& tables = context_.remember(context_.tables, key, [&] { return tabulate(expr, variables); });
  if (tables.distinct.empty()) return std::nullopt;

  Slot cell = position(scope_.find(names[0]));
  for (std::size_t k = 1; k < names.size(); ++k) {
    const auto stride = static_cast<double>(scope_.find(names[k]).range->rows.size());
    cell = elementwise(program_, {.code = Opcode::TableCell, .number = stride}, cell, position(scope_.find(names[k])),
                       [stride](double major, double minor) { return major * stride + minor; });
  }
  const Truth truth = tables.reading.map([&](std::size_t reading) {
    const double* table = tables.distinct[reading].data();
    return program_.add_stateless({.code = Opcode::LookUp, .source = table}, {cell},
                                  [table](const Batch& batch, auto in, auto out) {
                                    std::transform(in[0], in[0] + batch.size, out[0],
                                                   [table](double at) { return table[static_cast<std::int64_t>(at)]; });
                                  });
  });
  return expr.is_quantifier() ? truth : builder_.atom(truth.fuzzy);
}

/// Empty if some combination is bad input. A guard may exclude that one, so only an actual instance may be refused.
Tables Compiler::tabulate(const Expr& expr, const Scope& variables) {
  Program program;
  Compiler compiler(context_, program, variables, logic_);
  compiler.depth_ = depth_;
  Truth truth = compiler.untabulated(expr);
  if (!expr.is_quantifier()) truth.classical = truth.fuzzy;  // Rounding needs no table.
  std::vector<Slot> slots;
  Tables tables;
  tables.reading = truth.map([&](Slot slot) -> std::size_t {
    if (std::find(slots.begin(), slots.end(), slot) == slots.end()) slots.push_back(slot);
    return std::find(slots.begin(), slots.end(), slot) - slots.begin();
  });
  const auto count = static_cast<std::size_t>(variables.instances);
  try {
    tables.distinct = evaluate_slots(context_.monitor, program, slots, all_combinations(variables, count), count);
  } catch (const InputError&) {
    return {};
  }
  return tables;
}

/// Where the operand's row stands in its range.
Slot Compiler::position(const Operand& operand) {
  const std::vector<double>& positions = context_.remember(context_.positions, {operand.range}, [&] {
    std::vector<double> by_row(operand.dataset().size());
    for (std::size_t i = 0; i < operand.range->rows.size(); ++i)
      by_row[operand.range->rows[i]] = static_cast<double>(i);
    return by_row;
  });
  return gather(program_, positions.data(), operand);
}

}  // namespace ceptor::eval
