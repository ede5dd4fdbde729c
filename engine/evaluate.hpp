// `ceptor eval`: a formula's degree, each instance's degree, or how well those degrees rank a truth.
#pragma once

#include <span>
#include <string>
#include <variant>

#include "engine/inputs.hpp"
#include "logic/eval/query.hpp"

namespace ceptor {

struct Score {
  std::size_t instances = 0, positives = 0, predicted = 0;
  /// Each is missing where it would divide by zero.
  std::optional<double> average_precision, precision, recall;
};

/// `FORMULA` gives a Degree, and `BINDING: FORMULA` a Listing.
std::variant<Degree, Listing> evaluate(const Inputs& inputs, const std::string& query);

/// Of the degrees of `BINDING: FORMULA`, against a formula under the same binding that is true above 1/2.
Score evaluate_against(const Inputs& inputs, const std::string& query, const std::string& truth,
                       double threshold = 0.5);

/// Equal degrees share a rank. Degrees above the threshold count as predicted.
Score score(std::span<const double> degrees, std::span<const double> truths, double threshold);

}  // namespace ceptor
