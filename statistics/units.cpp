#include "statistics/units.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ceptor::statistics {
namespace {

std::vector<std::size_t> cells_of(std::span<const std::size_t> groups, std::span<const int> classes) {
  std::vector<std::size_t> keys(groups.size());
  for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = classes[i] * groups.size() + groups[i];
  return numbered(keys);
}

}  // namespace

Scores Scores::by_group() const {
  if (groups.empty()) return *this;
  const auto count = static_cast<Eigen::Index>(1 + std::ranges::max(groups));
  const auto means = [&](const Eigen::MatrixXf& values) {
    Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(values.rows(), count);
    Eigen::VectorXd sizes = Eigen::VectorXd::Zero(count);
    for (Eigen::Index i = 0; i < size(); ++i) {
      sums.col(groups[i]) += values.col(i).cast<double>();
      ++sizes(groups[i]);
    }
    return Eigen::MatrixXf((sums * sizes.cwiseInverse().asDiagonal()).cast<float>());
  };
  return {means(log_probabilities), means(strangeness), {}};
}

Eigen::MatrixXf Scores::margins() const {
  Eigen::MatrixXf result = log_probabilities;
  for (Eigen::Index i = 0; i < size(); ++i) {
    Eigen::Index best = 0;
    result.col(i).array() -= result.col(i).maxCoeff(&best);
    result(best, i) = std::numeric_limits<float>::lowest();
    result(best, i) = -result.col(i).maxCoeff();
  }
  return result;
}

std::vector<int> Scores::best_classes() const {
  std::vector<int> best(size());
  for (Eigen::Index i = 0; i < size(); ++i) log_probabilities.col(i).maxCoeff(&best[i]);
  return best;
}

double cell_size(std::span<const std::size_t> groups, std::span<const int> classes) {
  return mean_cluster_size(cells_of(groups, classes));
}

Reference::Reference(const Scores& individuals, std::span<const int> own_classes, bool groups_are_units)
    : groups_are_units_(groups_are_units), sources_(individuals.strangeness.rows()) {
  const Scores units = groups_are_units ? individuals.by_group() : individuals;
  std::vector<int> classes(units.size());
  for (std::size_t i = 0; i < own_classes.size(); ++i) {
    classes[groups_are_units ? individuals.groups[i] : i] = own_classes[i];
  }
  for (Eigen::Index i = 0; i < units.size(); ++i) {
    if (classes[i] >= source_count()) sources_.resize(classes[i] + 1);
    sources_[classes[i]].members.push_back(i);
    ++sources_[classes[i]].groups;
  }
  margins_ = units.margins();
  if (!units.groups.empty()) measure_dependence(units.groups, classes);

  for (int k = 0; k < class_count(); ++k) {
    own_strangeness_.push_back(sample(k, units.strangeness.row(k)));
    std::vector<float> own;
    for (const Eigen::Index i : members(k)) own.push_back(margins_(k, i));
    std::ranges::sort(own);
    if (!own.empty()) sources_[k].median_margin = own[(own.size() - 1) / 2];
  }
  moderate_variances(own_strangeness_);
  novelties_ = standardised(units.strangeness);
  margin_samples_ = samples(margins_, class_count());
  novelty_samples_ = samples(novelties_, source_count());
}

void Reference::measure_dependence(const std::vector<std::size_t>& groups, const std::vector<int>& classes) {
  const std::vector<std::size_t> cells = cells_of(groups, classes);
  std::vector<double> deviations;
  std::vector<std::size_t> their_cells;
  for (int k = 0; k < class_count(); ++k) {
    const double mean = sample(k, margins_.row(k)).mean;
    for (const Eigen::Index i : members(k)) {
      deviations.push_back(margins_(k, i) - mean);
      their_cells.push_back(cells[i]);
    }
  }
  if (deviations.empty()) return;
  their_cells = numbered(their_cells);
  correlation_ = intraclass_correlation(deviations, their_cells);
  cell_size_ = mean_cluster_size(their_cells);
  for (Source& source : sources_) {
    std::vector<std::size_t> own;
    for (const Eigen::Index i : source.members) own.push_back(cells[i]);
    own = numbered(own);
    source.groups = own.empty() ? 0 : 1 + std::ranges::max(own);
    source.design_effect = statistics::design_effect(mean_cluster_size(own), correlation_);
  }
}

Sample Reference::sample(int source, const Eigen::VectorXf& values) const {
  std::vector<double> own;
  own.reserve(members(source).size());
  for (const Eigen::Index i : members(source)) own.push_back(values(i));
  return summarise(own, design_effect(source));
}

std::vector<std::vector<Sample>> Reference::samples(const Eigen::MatrixXf& values, int sources) const {
  std::vector<std::vector<Sample>> all(class_count());
  std::vector<Sample> own;
  for (int k = 0; k < class_count(); ++k) {
    const Eigen::VectorXf row = values.row(k);
    for (int j = 0; j < sources; ++j) all[k].push_back(j == k ? Sample() : sample(j, row));
    moderate_variances(all[k]);
    own.push_back(is_testable(k) ? sample(k, row) : Sample());
  }
  moderate_variances(own);
  for (int k = 0; k < class_count(); ++k) all[k][k] = own[k];
  return all;
}

Eigen::MatrixXf Reference::standardised(const Eigen::MatrixXf& strangeness) const {
  Eigen::ArrayXf means(class_count()), deviations(class_count());
  for (int k = 0; k < class_count(); ++k) {
    means(k) = static_cast<float>(own_strangeness_[k].mean);
    deviations(k) = static_cast<float>(own_strangeness_[k].deviation());
  }
  return (strangeness.array().colwise() - means).colwise() / deviations;
}

}  // namespace ceptor::statistics
