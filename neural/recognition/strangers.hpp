// An individual of a class that was never enrolled is still taken for some class. What gives it away is that the class
// explains it worse than it explains its own members.
#pragma once

#include <Eigen/Core>
#include <span>

#include "neural/recognition/reading.hpp"

namespace ceptor {

/// The probability that an individual is of none of the classes. Only one far beyond all that was seen gets much.
double stranger_probability(const Reading& reading, std::span<const ClassRecord> records);

struct Strangers {
  Eigen::VectorXd fractions;  ///< Of each class's share.
  double share = 0;           ///< Of all individuals.
  /// The log-likelihood that they add, beyond what chance would. Members look stranger too if they were recorded under
  /// new conditions. `suspicion` makes no allowance for such drift, `evidence` a usual one, and `proof` that on top of
  /// what even the most familiar class in the set shows.
  /// The suspicion is scaled so that above 1 there may be strangers.
  double suspicion = 0, evidence = 0, proof = 0;
};

/// The strangers in a set, where many slightly strange individuals count as well as a few very strange ones.
/// `present` is 1 for the classes that the set seems to hold, and otherwise 0.
Strangers find_strangers(const ReadSet& set, const Eigen::VectorXd& present, std::span<const ClassRecord> records);

}  // namespace ceptor
