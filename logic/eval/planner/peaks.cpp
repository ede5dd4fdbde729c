#include "logic/eval/planner/peaks.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace ceptor::eval {

Peaks::Peaks(std::vector<double> numbers) : numbers_(std::move(numbers)), tree_(2 * numbers_.size()) {
  std::iota(tree_.begin() + std::ssize(numbers_), tree_.end(), 0);
  for (std::size_t node = numbers_.size(); node-- > 1;) tree_[node] = higher(tree_[2 * node], tree_[2 * node + 1]);
}

std::uint32_t Peaks::highest(Span span) const {
  std::uint32_t best = span.first;
  for_each_cover(numbers_.size(), span, [&](std::size_t node) { best = higher(best, tree_[node]); });
  return best;
}

BestStops::BestStops(Logic logic, const std::vector<double>& goals, const std::vector<double>& tolls)
    : logic_(logic), goals_(goals), tree_(2 * std::bit_ceil(goals.size())) {
  const std::size_t leaves = tree_.size() / 2;
  goals_.resize(leaves);
  for (std::uint32_t j = 0; j < leaves; ++j) tree_[leaves + j] = {j < tolls.size() ? tolls[j] : 1, j};
  for (std::size_t node = leaves; node-- > 1;) {
    const Node &left = tree_[2 * node], &right = tree_[2 * node + 1];
    tree_[node] = {lesser(left.least_toll, right.least_toll),
                   goals_[right.top] > goals_[left.top] ? right.top : left.top,
                   best_within(2 * node + 1, left.least_toll)};
  }
}

BestStops::Stop BestStops::best(Span span, double toll) const {
  Stop found;
  for_each_cover(goals_.size(), span, [&](std::size_t node) {
    if (at(tree_[node].top, toll).degree > found.degree) found = better(found, best_within(node, toll));
    toll = lesser(toll, tree_[node].least_toll);
  });
  return found;
}

/// If the left child has no lower toll, its best is its greatest goal. If it has, `toll` doesn't matter to the right
/// child, whose best is stored. Either way only one child needs searching.
BestStops::Stop BestStops::best_within(std::size_t node, double toll) const {
  Stop found;
  while (node < goals_.size() && tree_[node].least_toll < toll) {
    const Node& left = tree_[2 * node];
    const bool is_left_free = left.least_toll >= toll;
    found = better(found, is_left_free ? at(left.top, toll) : tree_[node].right);
    node = 2 * node + (is_left_free ? 1 : 0);
  }
  return better(found, at(tree_[node].top, lesser(toll, tree_[node].least_toll)));
}

}  // namespace ceptor::eval
