#include "statistics/comparison.hpp"

#include <algorithm>
#include <array>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>
#include <limits>
#include <numeric>
#include <unordered_map>

#include "statistics/tests.hpp"

namespace ceptor::statistics {
namespace {

constexpr Eigen::Index absent = -1;
/// What counts as b's own range, and that quantile of the normal distribution.
constexpr double inner_share = 0.95, inner_z = 1.6448536;
/// The permutations are so many that this many may exceed a distance that is just significant. The test keeps its
/// level with any number, and more would add little power.
constexpr double exceedances_at_level = 20;

/// A group's column in each of two sets.
struct GroupColumns {
  Eigen::Index a = absent, b = absent;

  bool is_shared() const { return a != absent && b != absent; }
};

std::vector<GroupColumns> match_groups(const UnitSet& a, const UnitSet& b) {
  std::vector<GroupColumns> groups;
  std::unordered_map<std::uint64_t, std::size_t> positions;
  for (Eigen::Index i = 0; i < a.size(); ++i) {
    positions[a.groups[i]] = groups.size();
    groups.push_back({.a = i});
  }
  for (Eigen::Index i = 0; i < b.size(); ++i) {
    const auto shared = positions.find(b.groups[i]);
    (shared == positions.end() ? groups.emplace_back() : groups[shared->second]).b = i;
  }
  return groups;
}

struct SetSums {
  Eigen::VectorXd sum;
  double squares = 0, count = 0;

  explicit SetSums(const Eigen::MatrixXd& vectors)
      : sum(vectors.rowwise().sum()), squares(vectors.squaredNorm()), count(static_cast<double>(vectors.cols())) {}

  void add(const Eigen::Ref<const Eigen::VectorXd>& vector, double times) {
    sum += times * vector;
    squares += times * vector.squaredNorm();
    count += times;
  }
  double mean_product() const { return (sum.squaredNorm() - squares) / (count * (count - 1)); }
};

/// All that the distance needs, so that a group can be taken out or moved in one step.
struct PairSums {
  SetSums a, b;
  double shared_products = 0, shared = 0;

  PairSums(const UnitSet& first, const UnitSet& second, const std::vector<GroupColumns>& groups)
      : a(first.vectors), b(second.vectors) {
    for (const GroupColumns& group : groups) {
      if (!group.is_shared()) continue;
      shared_products += first.vectors.col(group.a).dot(second.vectors.col(group.b));
      ++shared;
    }
  }

  PairSums without(const UnitSet& first, const UnitSet& second, const GroupColumns& group) const {
    PairSums rest = *this;
    if (group.a != absent) rest.a.add(first.vectors.col(group.a), -1);
    if (group.b != absent) rest.b.add(second.vectors.col(group.b), -1);
    if (!group.is_shared()) return rest;
    rest.shared_products -= first.vectors.col(group.a).dot(second.vectors.col(group.b));
    --rest.shared;
    return rest;
  }

  double squared_distance() const {
    return a.mean_product() + b.mean_product() -
           2 * (a.sum.dot(b.sum) - shared_products) / (a.count * b.count - shared);
  }
};

Sample row_sample(const Eigen::MatrixXd& values, Eigen::Index row) {
  return summarise(std::vector<double>(values.row(row).begin(), values.row(row).end()));
}

}  // namespace

double distance_degree(double squared) { return 1 - 1 / (1 + std::max(0.0, squared)); }

// The jackknife is stratified: groups of a alone, of b alone and of both are drawn apart.
Estimate distance(const UnitSet& a, const UnitSet& b, double confidence) {
  const std::vector<GroupColumns> groups = match_groups(a, b);
  const PairSums all(a, b, groups);
  std::array<std::vector<double>, 3> strata;
  for (const GroupColumns& group : groups) {
    strata[group.is_shared() ? 2 : group.a != absent ? 0 : 1].push_back(all.without(a, b, group).squared_distance());
  }
  double variance = 0;
  for (const std::vector<double>& values : strata) {
    const Sample sample = summarise(values);
    if (sample.count > 0) variance += sample.variance * sample.freedom * sample.freedom / sample.count;
  }
  const double squared = all.squared_distance();
  const double reach =
      t_quantile(static_cast<double>(std::min(a.size(), b.size()) - 1), (1 + confidence) / 2) * std::sqrt(variance);
  return {distance_degree(squared), distance_degree(squared - reach), distance_degree(std::max(0.0, squared) + reach)};
}

// A group that is in both sets swaps its two units or not. The others are dealt out again.
bool are_distinct(const UnitSet& a, const UnitSet& b, double confidence, Random& random) {
  std::vector<GroupColumns> groups = match_groups(a, b);
  const PairSums observed(a, b, groups);
  const std::span paired(std::stable_partition(groups.begin(), groups.end(), std::not_fn(&GroupColumns::is_shared)),
                         groups.end());
  const auto unpaired = groups.size() - paired.size(), drawn = static_cast<std::size_t>(a.size()) - paired.size();
  PairSums nothing_in_a = observed;
  for (Eigen::Index i = 0; i < a.size(); ++i) {
    nothing_in_a.a.add(a.vectors.col(i), -1);
    nothing_in_a.b.add(a.vectors.col(i), 1);
  }
  const double least =
      observed.squared_distance() - 1e-9 * (observed.a.squares + observed.b.squares) / std::ssize(groups);
  double exceedances = 1;  // The sets as they are.
  for (auto left = static_cast<std::size_t>(std::ceil(exceedances_at_level / (1 - confidence) - 1e-6)); left > 1;
       --left) {
    PairSums dealt = nothing_in_a;
    const auto deal_to_a = [&](const GroupColumns& group, bool takes_a) {
      dealt.a.add(takes_a ? a.vectors.col(group.a) : b.vectors.col(group.b), 1);
    };
    for (std::size_t i = 0; i < drawn; ++i) {
      std::swap(groups[i], groups[i + random.index(unpaired - i)]);
      deal_to_a(groups[i], groups[i].a != absent);
    }
    for (const GroupColumns& group : paired) deal_to_a(group, random.index(2) == 0);
    dealt.b.sum -= dealt.a.sum;
    dealt.b.squares -= dealt.a.squares;
    dealt.b.count -= dealt.a.count;
    if (dealt.squared_distance() >= least && ++exceedances > exceedances_at_level) return false;
  }
  return true;
}

Estimate within(const UnitSet& a, const UnitSet& b, double confidence) {
  const std::vector<GroupColumns> groups = match_groups(a, b);
  const PairSums all(a, b, groups);
  std::vector<double> own, theirs;
  for (const GroupColumns& group : groups) {
    const PairSums rest = all.without(a, b, group);
    const Eigen::VectorXd centre = rest.b.sum / rest.b.count,
                          towards_a = (rest.a.sum / rest.a.count - centre).normalized();
    if (group.a != absent) own.push_back(towards_a.dot(a.vectors.col(group.a) - centre));
    if (group.b != absent) theirs.push_back(towards_a.dot(b.vectors.col(group.b) - centre));
  }
  std::ranges::sort(theirs);
  const auto n = static_cast<double>(own.size());
  const auto inside = [&](double limit) {
    return static_cast<double>(std::ranges::count_if(own, [&](double score) { return score <= limit; }));
  };
  const auto rank = static_cast<std::size_t>(std::ceil(inner_share * static_cast<double>(theirs.size() + 1) - 1e-9));
  const double limit = theirs[std::min(rank, theirs.size()) - 1];
  // The scores are sums of many features, so about normal. Then that quantile is the mean plus z deviations.
  const Sample sample = summarise(theirs);
  const double level = (1 - confidence) / 4;  // Each end, for each of the two errors.
  const double expected = sample.mean + inner_z * sample.deviation();
  const double reach = t_quantile(sample.freedom, 1 - level) * sample.deviation() *
                       std::sqrt(1 / sample.count + inner_z * inner_z / (2 * sample.freedom));
  const double least = inside(std::min(limit, expected - reach)), most = inside(std::max(limit, expected + reach));
  return {inside(limit) / n, least == 0 ? 0 : boost::math::ibeta_inv(least, n - least + 1, level),
          most == n ? 1 : boost::math::ibeta_inv(most + 1, n - most, 1 - level)};
}

std::vector<Difference> differences(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b, double confidence) {
  std::vector<Difference> found;
  for (Eigen::Index row = 0; row < a.rows(); ++row) {
    const Sample first = row_sample(a, row), second = row_sample(b, row);
    if (welch_p(first, second) > (1 - confidence) / static_cast<double>(a.rows())) continue;
    found.push_back(
        {row, (first.mean - second.mean) / std::hypot(first.deviation(), second.deviation()) * std::sqrt(2)});
  }
  std::ranges::stable_sort(found, std::greater(), [](const Difference& one) { return std::abs(one.effect); });
  return found;
}

}  // namespace ceptor::statistics
