// What training reached, as plain values.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ceptor {

struct TrainingSummary {
  /// A constraint, or the positive or negative facts of a predicate.
  struct Clause {
    std::string name;
    bool is_constraint = false;
    double satisfaction = 0;      ///< In the recipe's logic and with its mean, without noise or smoothing.
    std::uint64_t instances = 0;  ///< How many it was measured on.

    template <class Archive>
    void store(Archive& archive) {
      archive(name, is_constraint, satisfaction, instances);
    }
  };

  std::vector<Clause> clauses;
  double satisfaction = 1;       ///< The recipe's mean of the clauses'.
  std::uint64_t parameters = 0;  ///< How many numbers were learned.
  std::vector<std::string> warnings;

  template <class Archive>
  void store(Archive& archive) {
    archive(clauses, satisfaction, parameters, warnings);
  }
};

}  // namespace ceptor
