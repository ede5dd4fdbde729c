#include "model/feature_checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "support/text.hpp"

namespace ceptor::model {
namespace {

constexpr std::size_t most_named_features = 3;
/// Enough individuals for a median, or to see that a column counts them.
constexpr std::size_t profiled_individuals = 2000;
/// Ten measurements are in order once in 1.8 million times.
constexpr std::size_t least_counted = 10;

Eigen::Map<const Eigen::MatrixXd> matrix_of(const Frames& frames) {
  return {frames.values.data(), static_cast<Eigen::Index>(frames.channels), static_cast<Eigen::Index>(frames.length())};
}

/// A column for each of some evenly spaced individuals. Values are quartered, so that no sum or difference overflows.
Eigen::MatrixXd quartered_means(std::span<const Frames> individuals) {
  const std::size_t count = std::min(individuals.size(), profiled_individuals);
  Eigen::MatrixXd means(individuals.front().channels, count);
  for (std::size_t i = 0; i < count; ++i) {
    const auto values = matrix_of(individuals[i * individuals.size() / count]);
    means.col(static_cast<Eigen::Index>(i)) = (values / (4.0 * static_cast<double>(values.cols()))).rowwise().sum();
  }
  return means;
}

Eigen::VectorXd row_medians(const Eigen::MatrixXd& values) {
  Eigen::VectorXd medians(values.rows());
  for (Eigen::Index row = 0; row < values.rows(); ++row) {
    std::vector<double> own(values.row(row).begin(), values.row(row).end());
    const auto middle = own.begin() + std::ssize(own) / 2;
    std::ranges::nth_element(own, middle);
    medians(row) = *middle;
  }
  return medians;
}

/// In order, and mostly different.
bool is_running(std::vector<double> values) {
  const std::size_t count = values.size();
  if (count < least_counted || !(std::ranges::is_sorted(values) || std::ranges::is_sorted(values, std::greater()))) {
    return false;
  }
  return 2 * static_cast<std::size_t>(std::unique(values.begin(), values.end()) - values.begin()) > count;
}

/// Whole numbers in any order that are either Unix times of 2001 to 2033, in seconds or finer, or too close together
/// to be all different by chance: n draws from a range of r are so with the probability exp(-n² / 2r).
bool is_numbering(std::vector<double> values) {
  constexpr double least_surprise = 14;  // Once in a million.
  if (values.size() < least_counted || !std::ranges::all_of(values, [](double v) { return v == std::floor(v); }))
    return false;
  std::ranges::sort(values);
  for (const double unit : {1.0, 1e3, 1e6, 1e9}) {
    if (values.front() >= 1e9 * unit && values.back() < 2e9 * unit && values.front() < values.back()) return true;
  }
  const auto count = static_cast<double>(values.size());
  return std::ranges::adjacent_find(values) == values.end() &&
         count * count / (2 * (values.back() - values.front())) > least_surprise;
}

}  // namespace

void ClassProfiles::add(const neural::Examples& examples) {
  const Eigen::Index known = medians.cols();
  std::vector<std::vector<Frames>> members(1 + std::ranges::max(examples.classes));
  for (std::size_t i = 0; i < examples.classes.size(); ++i)
    members[examples.classes[i]].push_back(examples.individuals[i]);
  const auto channels = static_cast<Eigen::Index>(examples.individuals.front().channels);
  if (known == 0) spreads = Eigen::VectorXd::Zero(channels);
  for (Eigen::Index k = known; k < std::ssize(members); ++k) {
    if (members[k].empty()) continue;
    const Eigen::MatrixXd means = quartered_means(members[k]);
    const Eigen::VectorXd median = row_medians(means);
    medians.conservativeResize(channels, medians.cols() + 1);
    medians.rightCols(1) = median;
    const Eigen::VectorXd spread =
        ((means.colwise() - median).cwiseAbs() / static_cast<double>(means.cols())).rowwise().sum();
    spreads += (spread - spreads) / static_cast<double>(medians.cols());
  }
}

std::vector<std::string> ClassProfiles::furthest(std::span<const Frames> individuals,
                                                 std::span<const std::string> names) const {
  if (medians.size() == 0) return {};
  const Eigen::VectorXd typical = row_medians(quartered_means(individuals));
  const Eigen::ArrayXd gaps = (medians.colwise() - typical).cwiseAbs().rowwise().minCoeff();
  const Eigen::ArrayXd distances = (spreads.array() > 0).select(gaps / spreads.array(), 0);
  std::vector<Eigen::Index> order(names.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](Eigen::Index at) { return distances(at); });
  std::vector<std::string> named;
  for (const Eigen::Index at : order) {
    if (named.size() == most_named_features || 2 * distances(at) <= distances(order.front())) break;
    named.push_back(fmt::format("{} (about {:.4g}, against {:.4g} to {:.4g} in training)", shorten(names[at]),
                                4 * typical(at), 4 * medians.row(at).minCoeff(), 4 * medians.row(at).maxCoeff()));
  }
  return named;
}

std::vector<std::string> counter_features(std::span<const Frames> individuals, std::span<const std::string> names) {
  std::vector<std::string> found;
  for (std::size_t channel = 0; channel < names.size(); ++channel) {
    const auto runs_within = [&](const Frames& frames) {
      const auto row = matrix_of(frames).row(static_cast<Eigen::Index>(channel));
      return is_running({row.begin(), row.end()});
    };
    std::vector<double> firsts;
    for (const Frames& frames : individuals.first(std::min(individuals.size(), profiled_individuals))) {
      firsts.push_back(frames.values[channel]);
    }
    if (is_running(firsts) || is_numbering(firsts) || std::ranges::all_of(individuals, runs_within)) {
      found.push_back(names[channel]);
    }
  }
  return found;
}

}  // namespace ceptor::model
