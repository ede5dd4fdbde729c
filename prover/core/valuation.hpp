// Exact values for the names in a formula.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/rational.hpp"

namespace ceptor {

struct ExactWeight {
  Rational value;                ///< Within 1e-40 of the root, if there is one.
  std::vector<Integer> root_of;  ///< For an irrational weight, its polynomial from the constant term up.

  bool is_rational() const { return root_of.empty(); }
};

/// One for each component, or a matrix row by row.
using ExactWeights = std::vector<ExactWeight>;

struct Valuation {
  std::size_t dimension = 1;
  bool is_matrix = false;
  std::map<std::string, ExactWeights> weights;

  bool is_rational() const {
    return std::all_of(weights.begin(), weights.end(), [](const auto& named) {
      return std::all_of(named.second.begin(), named.second.end(), [](const auto& w) { return w.is_rational(); });
    });
  }
};

struct CrispTruth {
  std::optional<bool> is_true;
  std::string reason;  ///< Why it is not known.
};

}  // namespace ceptor
