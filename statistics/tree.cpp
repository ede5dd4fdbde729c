#include "statistics/tree.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>

#include "support/parallel.hpp"

namespace ceptor::statistics {
namespace {

/// A support near 95% is then known to about 1%.
constexpr std::size_t resamplings = 400;

/// The sets below each merge, ascending.
std::vector<std::vector<std::size_t>> clades_of(const std::vector<Merge>& merges) {
  std::vector<std::vector<std::size_t>> nodes;
  for (std::size_t set = 0; set <= merges.size(); ++set) nodes.push_back({set});
  for (const Merge& merge : merges) {
    std::vector<std::size_t> both;
    std::ranges::merge(nodes[merge.left], nodes[merge.right], std::back_inserter(both));
    nodes.push_back(std::move(both));
  }
  nodes.erase(nodes.begin(), nodes.begin() + std::ssize(merges) + 1);
  return nodes;
}

// A unit that is drawn twice is still never set against itself.
Eigen::MatrixXd resampled_distances(std::span<const UnitSet> sets, Random& random) {
  Eigen::MatrixXd means(sets.front().vectors.rows(), sets.size());
  Eigen::VectorXd own_products(sets.size());
  for (Eigen::Index k = 0; const UnitSet& set : sets) {
    const auto n = static_cast<double>(set.size());
    Eigen::VectorXd times;
    do {
      times = Eigen::VectorXd::Zero(set.size());
      for (Eigen::Index i = 0; i < set.size(); ++i) ++times(static_cast<Eigen::Index>(random.index(set.size())));
    } while (times.maxCoeff() == n);
    means.col(k) = set.vectors * times / n;
    const double with_itself = set.vectors.colwise().squaredNorm().dot(times.cwiseAbs2());
    own_products(k) = (n * n * means.col(k).squaredNorm() - with_itself) / (n * n - times.squaredNorm());
    ++k;
  }
  Eigen::MatrixXd squared = -2 * means.transpose().lazyProduct(means);
  squared.colwise() += own_products;
  squared.rowwise() += own_products.transpose();
  // Ties at 0 would always be broken alike, and look like support.
  return squared.unaryExpr([](double value) { return value > 0 ? distance_degree(value) : value; });
}

}  // namespace

std::vector<Merge> average_linkage(Eigen::MatrixXd distances) {
  constexpr double gone = std::numeric_limits<double>::infinity();
  const auto count = static_cast<std::size_t>(distances.rows());
  std::vector<std::size_t> nodes(count);
  std::iota(nodes.begin(), nodes.end(), 0);
  std::vector<double> sizes(count, 1);
  std::vector<Merge> merges;
  distances.diagonal().setConstant(gone);
  while (merges.size() + 1 < count) {
    const double least = distances.minCoeff();
    const Eigen::Index at = std::find(distances.data(), distances.data() + distances.size(), least) - distances.data();
    const auto [a, b] = std::minmax({at / distances.rows(), at % distances.rows()});
    merges.push_back({nodes[a], nodes[b], least});
    const Eigen::VectorXd joined = (sizes[a] * distances.col(a) + sizes[b] * distances.col(b)) / (sizes[a] + sizes[b]);
    distances.col(a) = joined;
    distances.row(a) = joined;
    distances.col(b).setConstant(gone);
    distances.row(b).setConstant(gone);
    sizes[a] += sizes[b];
    nodes[a] = count + merges.size() - 1;
  }
  return merges;
}

std::vector<Merge> bootstrapped_tree(std::span<const UnitSet> sets, const Eigen::MatrixXd& distances,
                                     std::uint64_t seed) {
  std::vector<Merge> merges = average_linkage(distances);
  std::map<std::vector<std::size_t>, std::size_t> positions;
  for (const std::vector<std::size_t>& clade : clades_of(merges)) positions.emplace(clade, positions.size());
  std::vector<std::vector<std::size_t>> found(resamplings);
  for_each_index(resamplings, [&](std::size_t i) {
    Random random(seed, "resampling " + std::to_string(i));
    for (const std::vector<std::size_t>& clade : clades_of(average_linkage(resampled_distances(sets, random)))) {
      if (const auto known = positions.find(clade); known != positions.end()) found[i].push_back(known->second);
    }
  });
  std::vector<double> counts(merges.size());
  for (const std::vector<std::size_t>& some : found) {
    for (const std::size_t position : some) ++counts[position];
  }
  for (std::size_t i = 0; i < merges.size(); ++i) merges[i].support = counts[i] / resamplings;
  return merges;
}

}  // namespace ceptor::statistics
