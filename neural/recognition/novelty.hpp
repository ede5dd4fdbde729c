// How far one individual lies outside the class that it is taken for, from 0 to 1.
#pragma once

#include <span>

#include "neural/recognition/classification.hpp"

namespace ceptor::neural {

/// How many members may be called strangers. A `forall` fails on one, so that must be rare even in a large set.
inline constexpr double false_alarm_rate = 1e-4;

/// A logistic curve over the strangeness for one class.
struct NoveltyCurve {
  double midpoint = 0, slope = 1;

  double at(double strangeness) const;

  template <class Archive>
  void store(Archive& archive) {
    archive(midpoint, slope);
  }
};

/// The curve r / (r + p), where p is the chance that a member is as strange, by an exponential tail that is fitted to
/// all classes' members, and r is the false alarm rate.
std::vector<NoveltyCurve> fit_novelty(std::span<const ClassRecord> records);

/// The curves that a model of format 1 implies, so that its degrees stay as they were.
std::vector<NoveltyCurve> format1_novelty(std::span<const ClassRecord> records);

}  // namespace ceptor::neural
