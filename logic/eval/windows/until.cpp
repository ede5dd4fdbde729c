// `exists y in a window of x: B(y) and forall z from x up to y: A(z)`, and its mirror image, `since`.
// y is a stop and B its goal; z is a step and A its toll. Both are sorted by one column, within the same groups.
#include <algorithm>

#include "logic/eval/planner/access.hpp"
#include "logic/eval/planner/peaks.hpp"
#include "logic/eval/windows/window.hpp"

namespace ceptor::eval {
namespace {

/// The inner quantifier's instances.
struct Steps {
  Window window;  ///< As x bounds it.
  bool is_backward;
  bool includes_stop;  ///< Whether the steps that tie with y count too.
};

/// As `z.t < y.t`, with z on the left, if it compares two cells of the column.
std::optional<Comparison> comparison_with_stop(BoundVariables& names, const Expr& conjunct, const Column* order,
                                               const std::string& step, const std::string& stop) {
  if (conjunct.op != Op::Compare || is_equality(conjunct.comparison)) return std::nullopt;
  const auto is_cell = [&](std::size_t side, const std::string& owner) {
    const Expr& cell = conjunct.args[side];
    return cell.op == Op::Column && mentions(cell, owner) && &names.column(cell) == order;
  };
  if (is_cell(0, step) && is_cell(1, stop)) return conjunct.comparison;
  if (!is_cell(0, stop) || !is_cell(1, step)) return std::nullopt;
  switch (conjunct.comparison) {
    case Comparison::Less: return Comparison::Greater;
    case Comparison::LessEqual: return Comparison::GreaterEqual;
    case Comparison::Greater: return Comparison::Less;
    default: return Comparison::LessEqual;
  }
}

std::optional<Steps> steps_of(Context& context, const Binding& outer, const Window& stops, const Expr& inner) {
  const std::string &step = inner.variables[0].name, &stop = stops.range.name;
  Binding binding = make_binding(context, outer.scope, inner, outer.logic);
  BoundVariables names(context, binding.scope, binding.first);
  const auto has_stop = [&](const Expr& conjunct) { return !is_join(conjunct) && mentions(conjunct, stop); };
  if (step == stop || std::count_if(binding.crisp.begin(), binding.crisp.end(), has_stop) != 1) return std::nullopt;
  const auto end = std::find_if(binding.crisp.begin(), binding.crisp.end(), has_stop);
  const std::optional<Comparison> comparison = comparison_with_stop(names, *end, stops.lookup.order, step, stop);
  if (!comparison) return std::nullopt;
  const bool is_backward = comparison == Comparison::Greater || comparison == Comparison::GreaterEqual;
  binding.crisp.erase(end);

  std::optional<Window> window = window_of(context, binding, make_plan(context, binding));
  if (!window || !window->holes.empty() || !window->tests.empty()) return std::nullopt;
  window->outer_variables = stops.outer_variables;
  Lookup& lookup = window->lookup;
  if (lookup.order != stops.lookup.order || lookup.sorted->codes != stops.lookup.sorted->codes) return std::nullopt;
  for (std::size_t k = 0; k < lookup.key.size(); ++k) {
    const bool is_by_stop =
        lookup.key[k].operand.variable == stops.variable && lookup.key[k].codes == lookup.sorted->codes[k];
    if (is_by_stop) lookup.key[k] = stops.lookup.key[k];
  }
  const auto is_start = [&](const Lookup::Limit& limit) { return limit.is_lower != is_backward; };
  if (lookup.key != stops.lookup.key || !std::all_of(lookup.limits.begin(), lookup.limits.end(), is_start))
    return std::nullopt;
  return Steps{std::move(*window), is_backward,
               comparison == Comparison::LessEqual || comparison == Comparison::GreaterEqual};
}

/// Positions here count in the direction of travel.
class Until {
 public:
  /// `ranks` must cover the stops and the steps.
  Until(Window stops, Steps steps, const std::uint32_t* ranks) : stops_(std::move(stops)), steps_(std::move(steps)) {
    find_ends(ranks);
  }

  void add_reading(Logic logic, std::vector<double> goals, std::vector<double> tolls) {
    if (steps_.is_backward) {
      std::reverse(goals.begin(), goals.end());
      std::reverse(tolls.begin(), tolls.end());
    }
    std::transform(tolls.begin(), tolls.end(), tolls.begin(), std::negate());
    Peaks negated_tolls(std::move(tolls));
    std::vector<double> tolls_since_last(goals.size(), 1);
    for (std::size_t j = 1; j < goals.size(); ++j)
      tolls_since_last[j] = least_toll(negated_tolls, {ends_[j - 1], ends_[j]});
    readings_.push_back({BestStops(logic, goals, tolls_since_last), Peaks(goals), std::move(negated_tolls)});
  }

  Seeker step_seeker() const { return steps_.window.seeker(); }

  void choose(Span stops, Span steps, std::vector<Row>& chosen) const {
    stops = oriented(stops, stops_);
    // Without any step, the start lies beyond all ends.
    const std::uint32_t start = steps.empty() ? UINT32_MAX : oriented(steps, steps_.window).first;
    const auto first_paid = static_cast<std::uint32_t>(
        std::upper_bound(ends_.begin() + stops.first, ends_.begin() + stops.last, start) - ends_.begin());
    for (const Reading& reading : readings_) {
      BestStops::Stop best;
      if (first_paid > stops.first) best = reading.stops.at(reading.goals.highest({stops.first, first_paid}), 1);
      if (first_paid < stops.last) {
        const double toll = least_toll(reading.negated_tolls, {start, ends_[first_paid]});
        best = BestStops::better(best, reading.stops.at(first_paid, toll));
        best = BestStops::better(best, reading.stops.best({first_paid + 1, stops.last}, toll));
      }
      chosen.push_back(stops_.rows()[oriented({best.position, best.position + 1}, stops_).first]);
    }
  }

 private:
  struct Reading {
    BestStops stops;
    Peaks goals, negated_tolls;
  };

  static double least_toll(const Peaks& negated, Span span) {
    return span.empty() ? 1 : -negated[negated.highest(span)];
  }

  /// From positions in the index to those of travel, and back.
  Span oriented(Span span, const Window& window) const {
    const auto size = static_cast<std::uint32_t>(window.rows().size());
    return steps_.is_backward ? Span{size - span.last, size - span.first} : span;
  }

  void find_ends(const std::uint32_t* ranks) {
    const bool splits_after_ties = steps_.includes_stop != steps_.is_backward;
    const SortedRows& sorted = *steps_.window.lookup.sorted;
    for (const Row stop : stops_.rows()) {
      const Span group = sorted.group_of(stop);
      const Rows rows = sorted.index.rows(group);
      const auto split = std::partition_point(
          rows.begin(), rows.end(), [&](Row step) { return ranks[step] < ranks[stop] + (splits_after_ties ? 1 : 0); });
      const auto position = static_cast<std::uint32_t>(group.first + (split - rows.begin()));
      ends_.push_back(oriented({position, position}, steps_.window).first);
    }
    if (steps_.is_backward) std::reverse(ends_.begin(), ends_.end());
  }

  Window stops_;
  Steps steps_;
  Index::Numbers ends_;  ///< For each stop, the first step of its group that it doesn't need.
  std::vector<Reading> readings_;
};

bool is_about_at_most(const Expr& formula, const std::string& variable) {
  const std::vector<std::string> names = free_variables(formula);
  return names.empty() || names == std::vector{variable};
}

}  // namespace

std::function<Shortlist()> until_rows(Context& context, const Binding& binding, const Window& window,
                                      const Expr& body) {
  std::vector<Expr> goal, others;
  for (const Expr* part : conjuncts(body))
    (is_about_at_most(*part, window.range.name) ? goal : others).push_back(*part);
  // Conjuncts that don't mention y are the same for all stops.
  std::erase_if(others, [&](const Expr& part) { return !mentions(part, window.range.name); });
  if (others.size() != 1 || window.lookup.order == nullptr || !window.tests.empty()) return {};
  const Expr& inner = others[0];
  if (inner.op != Op::Forall || inner.aggregator.is_soft() || inner.variables.size() != 1 || is_open(inner) ||
      !is_about_at_most(inner.body(), inner.variables[0].name)) {
    return {};
  }
  const std::optional<Steps> steps = steps_of(context, binding, window, inner);
  if (!steps) return {};
  const Subset &stop_range = *window.range.individuals, &step_range = *steps->window.range.individuals;
  const Subset& both = context.remember(context.unions, {&stop_range, &step_range}, [&] {
    Subset all{stop_range.dataset};
    std::ranges::set_union(stop_range.rows, step_range.rows, std::back_inserter(all.rows));
    return all;
  });
  const Subset& ranked = both.rows.size() == stop_range.rows.size() ? stop_range : both;

  const Tables goals = tabulate_rows(context, window.range, window.rows(), chain(Op::And, goal), binding.logic);
  const Tables tolls = tabulate_rows(context, steps->window.range, steps->window.rows(), inner.body(), binding.logic);
  const auto until = std::make_shared<Until>(window, *steps, context.cells.ranks(*window.lookup.order, ranked));
  std::set<std::pair<std::size_t, std::size_t>> readings;
  for (std::size_t k = 0; k < goals.reading.all().size(); ++k)
    readings.emplace(goals.reading.all()[k], tolls.reading.all()[k]);
  for (const auto& [of_goal, of_toll] : readings)
    until->add_reading(binding.logic, goals.distinct[of_goal], tolls.distinct[of_toll]);

  return [until, window]() -> Shortlist {
    return [until, window, seeker = std::make_shared<Seeker>(until->step_seeker())](
               const Batch& parents, std::span<const Span> found, const CandidateSink& sink) {
      const std::span<const Span> step_spans = seeker->seek(parents);
      std::vector<Span> pieces;
      std::vector<Row> chosen;
      for (std::size_t parent = 0; parent < parents.size; ++parent) {
        window.cut(found[parent], parents, parent, pieces);
        chosen.clear();
        for (const Span piece : pieces) until->choose(piece, step_spans[parent], chosen);
        chosen.erase(std::unique(chosen.begin(), chosen.end()), chosen.end());
        sink(parent, chosen);
      }
    };
  };
}

}  // namespace ceptor::eval
