// `ceptor classify`: recognises data in an evidence space, and counts the errors where the data has labels.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "engine/inputs.hpp"

namespace ceptor {

struct ClassifyReport {
  struct Individual {
    std::string id;
    std::string label;  ///< Empty where the data gives none.
    std::string taken_for;
    double probability = 0;  ///< Of that class, if it is of any.
    double stranger = 0;     ///< The probability that it is of none.
  };

  /// By the slides' three kinds of evidence, and by the probabilities that all else uses.
  struct Errors {
    std::size_t positive = 0, negative = 0, combined = 0, calibrated = 0;
  };

  std::string space, data;
  std::vector<std::string> classes;
  std::vector<Individual> individuals;
  std::size_t labelled = 0;
  std::size_t left_out = 0;  ///< How many are training individuals, and were recognised as if they were not.
  Errors errors;
  /// The classes, and then the data's other labels, whose individuals all count as errors.
  std::vector<std::string> labels;
  /// confusion[a][b] counts the individuals with label a that were taken for class b.
  std::vector<std::vector<std::size_t>> confusion;
  std::vector<std::string> notes;
};

/// `space` may be empty where the theory has one evidence space.
ClassifyReport classify(const Inputs& inputs, const std::string& data, const std::string& space = {});

}  // namespace ceptor
