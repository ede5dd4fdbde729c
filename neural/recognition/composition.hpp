// Which classes a set of individuals is made of, and with that its diagonal conceptor in an evidence space.
#pragma once

#include <optional>
#include <span>

#include "neural/recognition/classification.hpp"
#include "statistics/assessment.hpp"

namespace ceptor::neural {

class Recogniser;

/// The point estimate. Each vector has an entry for each class, and a last one for "none of these".
struct Shares {
  Eigen::VectorXd shares;
  Eigen::VectorXd evidence;  ///< The log-likelihood that is lost without the class.

  /// The odds are α² times the share, but at most a tenth of the evidence: a class counts if there is enough of it, and
  /// if the individuals can't be explained without it.
  Eigen::VectorXd odds(double squared_aperture) const;

  template <class Archive>
  void store(Archive& archive) {
    archive(shares, evidence);
  }
  bool is_consistent() const;
};

/// A class counts from 0.5% of the data, or from a twentieth of an equal share if that is less.
double default_squared_aperture(std::size_t classes);

struct Composition {
  double count = 0;
  bool is_enrolled = true;  ///< Whether all its individuals are training individuals.
  Shares value;
  /// What is shown. Empty if that was never worked out, as in a model of format 1.
  std::optional<statistics::Assessment> assessment;

  /// There is at least one individual.
  static Composition of(const ClassifiedSet& set, const Recogniser& recogniser, double squared_aperture,
                        const statistics::Promise& promise);

  /// With coordinates for classes that were enrolled later. Unless its individuals' classes were known, any of them
  /// may be of those, and this returns false.
  bool extend(std::size_t classes);
  /// Joins other individuals, without a look at either.
  void add(const Composition& other);

  template <class Archive>
  void store(Archive& archive) {
    archive(count, is_enrolled, value);
    if (archive.format() > 1) return archive(assessment);
    Shares low, high;  // Bounds that promised nothing.
    archive(low, high);
  }
  bool is_consistent() const;
};

}  // namespace ceptor::neural
