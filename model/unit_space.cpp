#include "model/unit_space.hpp"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "neural/linear_algebra.hpp"
#include "support/parallel.hpp"

namespace ceptor::model {
namespace {

/// α² is the units for each dimension, since the correlation is no better known than that, but at most this. Then a
/// direction with under a quarter of the mean variance, which is mostly noise, is hardly stretched.
constexpr double greatest_squared_aperture = 4;

}  // namespace

Eigen::VectorXd channel_means(const Frames& frames) {
  const auto length = static_cast<Eigen::Index>(frames.length());
  const Eigen::Map<const Eigen::MatrixXd> values(frames.values.data(), static_cast<Eigen::Index>(frames.channels),
                                                 length);
  return (values / static_cast<double>(length)).rowwise().sum();
}

statistics::UnitSet units_of(const Subset& individuals, std::span<const Frames> frames, const CodeFunction& code,
                             const Monitor& monitor) {
  const Dataset& dataset = *individuals.dataset;
  const std::vector<std::string> names = dataset.group_names(individuals.rows);
  std::unordered_set<std::uint64_t> seen;
  std::map<std::uint64_t, std::size_t> positions;
  std::vector<std::vector<std::size_t>> members;
  statistics::UnitSet units;
  for (std::size_t i = 0; i < individuals.rows.size(); ++i) {
    const std::uint64_t print = fingerprint(frames[i]);
    const std::uint64_t group = names.empty() ? print : hash_of(names[i]);
    if (!seen.insert(names.empty() ? print : hash_of(names[i], print)).second) continue;
    const auto [entry, is_new] = positions.try_emplace(group, members.size());
    if (is_new) {
      members.emplace_back();
      units.groups.push_back(group);
    }
    members[entry->second].push_back(i);
  }
  if (members.empty()) return units;
  units.vectors = Eigen::MatrixXd::Zero(code(frames[0]).size(), std::ssize(members));
  for_each_index(members.size(), monitor, "coding groups", [&](std::size_t unit) {
    for (const std::size_t i : members[unit]) {
      units.vectors.col(static_cast<Eigen::Index>(unit)) += code(frames[i]) / static_cast<double>(members[unit].size());
    }
  });
  return units;
}

// Each row is first divided by its greatest value, so that no square overflows.
UnitSpace::UnitSpace(const Eigen::MatrixXd& all) : magnitudes_(all.cwiseAbs().rowwise().maxCoeff().cwiseMax(1e-300)) {
  constexpr double rounding = 1e-12;
  const auto count = static_cast<double>(all.cols());
  const Eigen::MatrixXd scaled = all.array().colwise() / magnitudes_.array();
  means_ = scaled.rowwise().mean();
  const Eigen::ArrayXd deviations = (scaled.colwise() - means_).rowwise().norm() / std::sqrt(count);
  factors_ = (deviations > rounding).select(deviations.inverse(), 0);
  const double squared_aperture = std::min(greatest_squared_aperture, count / static_cast<double>(all.rows()));
  Eigen::MatrixXd odds = squared_aperture / count * neural::outer_products(standardised(all));
  odds.diagonal().array() += 1;
  cholesky_ = neural::cholesky_factor(odds);
}

Eigen::MatrixXd UnitSpace::standardised(const Eigen::MatrixXd& codes) const {
  constexpr double farthest = 1e100;
  const Eigen::ArrayXXd scaled = (codes.array().colwise() / magnitudes_.array()).min(farthest).max(-farthest);
  return (scaled.colwise() - means_.array()).colwise() * factors_.array();
}

Eigen::MatrixXd UnitSpace::embedded(const Eigen::MatrixXd& codes) const {
  return cholesky_.triangularView<Eigen::Lower>().solve(standardised(codes));
}

}  // namespace ceptor::model
