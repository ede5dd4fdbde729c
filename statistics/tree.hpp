// A tree of sets by average linkage (UPGMA), with Felsenstein's bootstrap support for each branch.
#pragma once

#include <span>

#include "statistics/comparison.hpp"

namespace ceptor::statistics {

/// Joins two nodes. Those below the number of sets are the sets, and the rest are the earlier merges in order.
struct Merge {
  std::size_t left = 0, right = 0;
  double distance = 0;  ///< The mean over the pairs that it joins.
  double support = 1;   ///< The share of resamplings of the groups whose tree has a node of the same sets.
};

/// Of a symmetric matrix, lowest merge first.
std::vector<Merge> average_linkage(Eigen::MatrixXd distances);

/// `distances` are the sets' degrees of `distance`.
std::vector<Merge> bootstrapped_tree(std::span<const UnitSet> sets, const Eigen::MatrixXd& distances,
                                     std::uint64_t seed);

}  // namespace ceptor::statistics
