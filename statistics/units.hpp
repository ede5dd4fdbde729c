// Tests count independent units, not rows. Where each training group has one class, a group is a unit, and has the
// mean of its rows' scores. Otherwise rows are units, and the design effect says how many of them are worth one.
#pragma once

#include <Eigen/Core>
#include <vector>

#include "statistics/tests.hpp"

namespace ceptor::statistics {

/// What a recogniser makes of some individuals or units. Each matrix has a row for each class and a column for each.
struct Scores {
  Eigen::MatrixXf log_probabilities;
  Eigen::MatrixXf strangeness;      ///< How badly the class explains it.
  std::vector<std::size_t> groups;  ///< Numbered from 0; empty if they are independent.

  Eigen::Index size() const { return strangeness.cols(); }
  /// One column for each group.
  Scores by_group() const;
  /// The log-probability for each class, less that of the best other class.
  Eigen::MatrixXf margins() const;
  std::vector<int> best_classes() const;
};

/// The size of the average unit's cell: those of its group that have its class.
double cell_size(std::span<const std::size_t> groups, std::span<const int> classes);

/// How the units of known classes score when they are left out. Other sets are compared with this.
class Reference {
 public:
  /// `own_classes` has the class of each individual. Those past the scores' own classes are a background, which was
  /// never enrolled. With `groups_are_units`, each group has one class.
  Reference(const Scores& individuals, std::span<const int> own_classes, bool groups_are_units);

  int class_count() const { return static_cast<int>(margins_.rows()); }
  /// The enrolled classes, and then those of the background.
  int source_count() const { return static_cast<int>(sources_.size()); }
  bool groups_are_units() const { return groups_are_units_; }
  /// Of the margins of units in one cell.
  double correlation() const { return correlation_; }

  /// The units of a class, as columns.
  const std::vector<Eigen::Index>& members(int source) const { return sources_[source].members; }
  /// With a single group, nothing shows how a class varies.
  bool is_testable(int k) const { return sources_[k].groups >= 2; }
  double design_effect(int source) const { return sources_[source].design_effect; }
  double cell_size() const { return cell_size_; }

  const Eigen::MatrixXf& margins() const { return margins_; }
  /// Of the members of class j, for class k.
  const Sample& margin(int j, int k) const { return margin_samples_[k][j]; }
  double median_margin(int k) const { return sources_[k].median_margin; }

  /// Strangeness in standard deviations from the mean of each class's own members.
  Eigen::MatrixXf standardised(const Eigen::MatrixXf& strangeness) const;
  const Eigen::MatrixXf& novelties() const { return novelties_; }
  /// Of the members of a source, for class k.
  const Sample& novelty(int source, int k) const { return novelty_samples_[k][source]; }

  /// Of one value for each unit.
  Sample sample(int source, const Eigen::VectorXf& values) const;

 private:
  struct Source {
    std::vector<Eigen::Index> members;
    std::size_t groups = 0;
    double design_effect = 1;
    double median_margin = 0;
  };

  void measure_dependence(const std::vector<std::size_t>& groups, const std::vector<int>& classes);
  /// For each class k, a sample of each source's values. Members and non-members are moderated apart.
  std::vector<std::vector<Sample>> samples(const Eigen::MatrixXf& values, int sources) const;

  bool groups_are_units_;
  double correlation_ = 1, cell_size_ = 1;
  std::vector<Source> sources_;
  Eigen::MatrixXf margins_, novelties_;
  std::vector<Sample> own_strangeness_;
  std::vector<std::vector<Sample>> margin_samples_, novelty_samples_;
};

}  // namespace ceptor::statistics
