#include "logic/eval/windows/window.hpp"

#include <algorithm>
#include <numeric>

#include "logic/eval/planner/access.hpp"
#include "logic/eval/planner/peaks.hpp"

namespace ceptor::eval {
namespace {

/// The numbers in the order of the window's rows, once for each distinct reading.
std::vector<std::vector<double>> values_in_window(Context& context, const Binding& binding, const Window& window,
                                                  const Expr& part) {
  if (part.is_formula()) {
    auto readings = tabulate_rows(context, window.range, window.rows(), part, binding.logic).distinct;
    // A reading that only rounds the degree has its extremes in the same rows.
    const auto rounds_the_first = [&](const std::vector<double>& reading) {
      return std::ranges::equal(reading, readings[0], {}, {}, rounded_degree);
    };
    readings.erase(std::remove_if(readings.begin() + 1, readings.end(), rounds_the_first), readings.end());
    return readings;
  }
  const Subset& range = *window.range.individuals;
  const std::uint32_t* ranks = context.cells.ranks(range.dataset->column(part.text, part.place), range);
  std::vector<double> values(range.rows.size());
  std::transform(window.rows().begin(), window.rows().end(), values.begin(), [&](Row row) { return ranks[row]; });
  return {std::move(values)};
}

}  // namespace

Seeker Window::seeker() const {
  std::vector<int> outer(outer_variables);
  std::iota(outer.begin(), outer.end(), 0);
  return {lookup, variable, std::move(outer), variable + 1};
}

void Window::cut(Span found, const Batch& outer, std::size_t instance, std::vector<Span>& pieces) const {
  pieces.assign(1, found);
  for (const Operand& hole : holes) {
    const std::uint32_t position = lookup.sorted->positions[hole.row(outer, instance)];
    const auto piece = std::find_if(pieces.begin(), pieces.end(),
                                    [&](Span span) { return span.first <= position && position < span.last; });
    if (piece != pieces.end()) pieces.push_back({position + 1, std::exchange(piece->last, position)});
  }
  std::erase_if(pieces, [](Span span) { return span.empty(); });
}

std::optional<Window> window_of(Context& context, const Binding& binding, const JoinPlan& plan) {
  const JoinLoop& loop = plan.loops.front();
  if (plan.loops.size() > 1 || loop.lookups.size() > 1 || binding.fuzzy) return std::nullopt;
  if (!loop.lookups.empty() && loop.lookups[0].sorted == nullptr) return std::nullopt;
  BoundVariables bound(context, binding.scope, binding.first);
  std::vector<Operand> holes;
  std::vector<Expr> tests;
  for (const Expr& filter : loop.filtered) {
    if (may_fail(filter)) return std::nullopt;
    if (filter.op != Op::Identity || !is_negated_join(filter)) {
      tests.push_back(filter);
      continue;
    }
    const Operand a = bound.operand_of(filter.args[0]), b = bound.operand_of(filter.args[1]);
    if (bound.has(a) == bound.has(b) || !a.dataset().has_same_individuals(b.dataset())) return std::nullopt;
    holes.push_back(bound.has(a) ? a : b);
  }
  return Window{{binding.own()[0].name, loop.bound.range},
                loop.bound.variable,
                binding.first,
                loop.lookups.empty() ? lookup_in(context, *loop.bound.range, {}, nullptr) : loop.lookups[0],
                std::move(holes),
                std::move(tests)};
}

bool is_worth_a_tree(const Window& window, const Binding& binding) {
  constexpr std::size_t sample_size = 64, few_rows = 16;
  if (window.rows().size() <= batch_capacity) return true;
  Random random(0, "windows");
  Batch outer(binding.first);
  outer.size = sample_size;
  for (const Scope::Entry& entry : binding.scope.entries) {
    const auto& [range, variable] = entry.operand;
    if (range->rows.empty()) return false;
    if (variable == Operand::fixed || variable >= binding.first) continue;
    std::generate_n(outer.rows[variable].begin(), sample_size,
                    [&, &rows = range->rows] { return rows[random.index(rows.size())]; });
  }
  std::size_t found = 0;
  for (Seeker seeker = window.seeker(); const Span span : seeker.seek(outer)) found += span.size();
  return found > few_rows * sample_size;
}

std::function<Shortlist()> extreme_rows(Context& context, const Binding& binding, const Window& window,
                                        const Expr& body, bool is_universal) {
  // A row that fails a test counts as one whose degree is neutral.
  std::vector<Expr> operands{body};
  for (const Expr& test : window.tests) operands.push_back(is_universal ? negated_literal(test) : test);
  const std::optional<Dependence> dependence =
      sole_dependence(chain(is_universal ? Op::Or : Op::And, std::move(operands)), window.range.name);
  if (!dependence) return {};
  const auto readings = std::make_shared<std::vector<Peaks>>();
  if (dependence->direction != Direction::Flat) {
    const bool wants_least = (dependence->direction == Direction::Rising) == is_universal;
    for (std::vector<double>& values : values_in_window(context, binding, window, dependence->part)) {
      if (wants_least) std::transform(values.begin(), values.end(), values.begin(), std::negate());
      readings->emplace_back(std::move(values));
    }
  }
  return [readings, window]() -> Shortlist {
    return [readings, window](const Batch& parents, std::span<const Span> found, const CandidateSink& sink) {
      std::vector<Span> pieces;
      std::vector<Row> chosen;
      for (std::size_t parent = 0; parent < parents.size; ++parent) {
        window.cut(found[parent], parents, parent, pieces);
        chosen.clear();
        for (const Span piece : pieces) {
          if (readings->empty()) chosen.push_back(window.rows()[piece.first]);
          for (const Peaks& peaks : *readings) chosen.push_back(window.rows()[peaks.highest(piece)]);
        }
        chosen.erase(std::unique(chosen.begin(), chosen.end()), chosen.end());
        sink(parent, chosen);
      }
    };
  };
}

}  // namespace ceptor::eval
