// Segment trees over a sequence of degrees, which answer for any stretch of it without reading the stretch.
#pragma once

#include <array>

#include "logic/algebra/connectives.hpp"
#include "logic/eval/planner/index.hpp"

namespace ceptor::eval {

/// Visits, from left to right, the O(log n) nodes that make up a span. Node k has the children 2k and 2k + 1, and
/// position i is the node `leaves + i`.
template <class Visit>
void for_each_cover(std::size_t leaves, Span span, const Visit& visit) {
  std::array<std::size_t, 32> on_the_right;
  std::size_t waiting = 0;
  for (std::size_t left = leaves + span.first, right = leaves + span.last; left < right; left /= 2, right /= 2) {
    if (left % 2 == 1) visit(left++);
    if (right % 2 == 1) on_the_right[waiting++] = --right;
  }
  while (waiting > 0) visit(on_the_right[--waiting]);
}

/// Where the greatest number of a stretch is, in O(log n).
class Peaks {
 public:
  explicit Peaks(std::vector<double> numbers);

  double operator[](std::uint32_t position) const { return numbers_[position]; }
  /// The span must not be empty.
  std::uint32_t highest(Span span) const;

 private:
  std::uint32_t higher(std::uint32_t a, std::uint32_t b) const { return numbers_[b] > numbers_[a] ? b : a; }

  std::vector<double> numbers_;
  std::vector<std::uint32_t> tree_;
};

/// Where `goal[j] and min(toll[first], ..., toll[j])` is greatest, in O(log² n). This is the degree of `until`. A plain
/// recurrence finds it only where `and` is the minimum and the stretch has no end.
class BestStops {
 public:
  struct Stop {
    double degree = -1;
    std::uint32_t position = 0;
  };

  BestStops(Logic logic, const std::vector<double>& goals, const std::vector<double>& tolls);

  /// `toll` is the least one before the span. For an empty span, the degree is -1.
  Stop best(Span span, double toll) const;
  Stop at(std::uint32_t position, double toll) const { return {conjunction(logic_, goals_[position], toll), position}; }

  static Stop better(const Stop& a, const Stop& b) { return b.degree > a.degree ? b : a; }

 private:
  struct Node {
    double least_toll = 1;
    std::uint32_t top = 0;  ///< Where the greatest goal is.
    Stop right = {};        ///< The best in the right child, after the tolls of the left one.
  };

  Stop best_within(std::size_t node, double toll) const;

  Logic logic_;
  std::vector<double> goals_;  ///< Padded to a power of two.
  std::vector<Node> tree_;
};

}  // namespace ceptor::eval
