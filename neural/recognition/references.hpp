// From readings to the arrays that the tests take.
#pragma once

#include <optional>

#include "neural/recognition/class_sample.hpp"
#include "statistics/units.hpp"

namespace ceptor::neural {

/// Of the distinct individuals of a set.
statistics::Scores scores_of(const ClassifiedSet& set);

class References {
 public:
  References() = default;
  References(std::span<const ClassSample> classes, std::span<const ClassSample> background, bool has_groups);

  /// For a set with or without groups of its own. Null if no individual's group is known.
  const statistics::Reference* choose(bool for_groups) const {
    return for_groups && by_groups_ ? &*by_groups_ : by_rows_ ? &*by_rows_ : nullptr;
  }

 private:
  std::optional<statistics::Reference> by_rows_, by_groups_;
};

}  // namespace ceptor::neural
