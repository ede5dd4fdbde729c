// The point estimate of a set's strangers: individuals of a class that was never enrolled. Such an individual is still
// taken for some class, but ranks among that class's strangest members. The estimate gives a degree, and no verdict
// rests on it alone.
#pragma once

#include <span>

#include "neural/recognition/classification.hpp"

namespace ceptor::neural {

struct Strangers {
  Eigen::VectorXd fractions;  ///< Of each class's share.
  double share = 0;           ///< Of all individuals.
  double evidence = 0;        ///< The log-likelihood that they add, beyond what chance and new conditions would.
};

/// `present` is 1 for the classes that the set seems to hold, and otherwise 0.
Strangers find_strangers(const ClassifiedSet& set, const Eigen::VectorXd& present,
                         std::span<const ClassRecord> records);

/// The unit of a class's strangeness: from its members' median to their upper decile.
double strangeness_step(const ClassRecord& record);

}  // namespace ceptor::neural
