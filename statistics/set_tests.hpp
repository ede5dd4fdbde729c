// The tests of one set against the reference. Each says whether its null hypothesis is rejected.
#pragma once

#include <functional>
#include <optional>

#include "statistics/mixture.hpp"
#include "statistics/units.hpp"

namespace ceptor::statistics {

/// How many times as many units the set and the training data are imagined to have, to see what would settle a test.
struct Growth {
  double set = 1, training = 1;
};

using Test = std::function<bool(Growth)>;

/// If m units were of some kind, the m highest scores in the set would be at least as high as theirs. So a t-test of
/// those m against known units of the kind bounds their number, whatever else the set holds.
class AbsenceTest {
 public:
  /// Each of `kinds` must be ruled out. m units count as `effective(m)`.
  AbsenceTest(const Eigen::VectorXf& scores, std::vector<Sample> kinds, double level,
              std::function<double(double)> effective);

  /// Of "at least this share of the units are of one of the kinds".
  bool rejects(double share, Growth growth = {}) const;
  /// The greatest number of such units that is not rejected; empty if none is.
  std::optional<std::size_t> most_units() const;

 private:
  bool rejects_top(std::size_t top, double count, double training_growth) const;

  std::vector<double> sums_;  ///< Of the 0, 1, 2, ... highest scores.
  std::vector<Sample> kinds_;
  double level_;
  std::function<double(double)> effective_;
};

class SetTests {
 public:
  /// The reference must outlive this. `level` is 1 - confidence.
  SetTests(const Reference& reference, const Scores& individuals, double level);

  std::size_t unit_count() const { return best_.size(); }

  AbsenceTest absence(int k) const;
  /// Of "no unit is of class k", in a closed set.
  Test presence(int k) const;
  /// Whether the units that are taken for class k are not strangers that merely lie nearest to it.
  bool is_familiar(int k) const;

  /// Nothing is known of a class that was never enrolled, so each enrolled class, and each class of the background,
  /// plays the stranger in turn beside the classes that are `present`.
  AbsenceTest absence_of_strangers(const std::vector<int>& present) const;
  /// Of "every unit is of an enrolled class".
  Test presence_of_strangers() const;

  bool is_unlike_training() const;

 private:
  /// Units above a threshold: in the set, and as they would be under the null hypothesis.
  struct Counts {
    double hits, trials, known_hits, known_trials;

    double p(Growth growth) const;
  };

  double effective(double units) const;
  Counts counts_above(int k, double margin, const Eigen::VectorXd& shares) const;
  Counts novelties_above(double rank) const;

  const Reference& reference_;
  double level_;
  double cell_size_ = 1;
  Eigen::MatrixXf log_probabilities_, margins_, novelties_;
  std::vector<int> best_;
  mutable std::optional<Mixture> mixture_;
};

}  // namespace ceptor::statistics
