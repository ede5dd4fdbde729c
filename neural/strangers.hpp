// An individual of a class that was never enrolled is still taken for some class. What gives it away is that the class
// explains it worse than it explains its own members.
#pragma once

#include <Eigen/Core>
#include <span>

#include "neural/reading.hpp"

namespace ceptor {

/// The probability that an individual is of none of the classes. Only one far beyond all that was seen gets much.
double stranger_probability(const Reading& reading, std::span<const ClassRecord> records);

struct Strangers {
  Eigen::VectorXd fractions;  ///< Of the individuals that are taken for each class.
  double evidence = 0;        ///< The log-likelihood that they add, beyond what chance would.
};

/// The strangers in a set, where many slightly strange individuals count as well as a few very strange ones.
Strangers find_strangers(std::span<const Reading* const> readings, std::span<const ClassRecord> records);

}  // namespace ceptor
