#pragma once

#include <set>
#include <string>

namespace ceptor::eval {

/// What a degree rests on that limits or qualifies its verdict.
struct Caveats {
  std::set<std::string> uncalibrated_spaces;  ///< `states` and `features` spaces, where 1/2 means nothing.
  std::set<std::string> faint_conceptors;     ///< Learned in an evidence space, with no weight above 1/2.
  std::set<std::string> trained_predicates;   ///< Asked about individuals that they were trained on.
  bool has_open_quantifier = false;

  void merge(const Caveats& other) {
    uncalibrated_spaces.insert(other.uncalibrated_spaces.begin(), other.uncalibrated_spaces.end());
    faint_conceptors.insert(other.faint_conceptors.begin(), other.faint_conceptors.end());
    trained_predicates.insert(other.trained_predicates.begin(), other.trained_predicates.end());
    has_open_quantifier = has_open_quantifier || other.has_open_quantifier;
  }
};

}  // namespace ceptor::eval
