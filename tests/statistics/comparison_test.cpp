// Comparing sets of groups: against the defining sums, and by the rates at which tests and bounds err.
#include "statistics/comparison.hpp"

#include "statistics/tree.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor::statistics {
namespace {

/// Unit normal in three dimensions, moved along the first.
UnitSet normal_units(int count, double shift, std::uint64_t first_group, Random& random) {
  UnitSet set{Eigen::MatrixXd::NullaryExpr(3, count, [&] { return random.normal(); })};
  set.vectors.row(0).array() += shift;
  for (int i = 0; i < count; ++i) set.groups.push_back(first_group + i);
  return set;
}

double naive_mean_product(const UnitSet& a, const UnitSet& b) {
  double sum = 0, count = 0;
  for (Eigen::Index i = 0; i < a.size(); ++i) {
    for (Eigen::Index j = 0; j < b.size(); ++j) {
      if (a.groups[i] == b.groups[j]) continue;
      sum += a.vectors.col(i).dot(b.vectors.col(j));
      ++count;
    }
  }
  return sum / count;
}

TEST_CASE("the distance sets no group against itself, also where two sets share some") {
  Random random(1, "distance");
  const UnitSet a = normal_units(7, 0, 0, random), b = normal_units(9, 2, 4, random);
  const double squared = naive_mean_product(a, a) + naive_mean_product(b, b) - 2 * naive_mean_product(a, b);
  CHECK(distance(a, b, 0.95).value == Approx(squared / (1 + squared)));
  CHECK(distance(a, a, 0.95).high == Approx(0).margin(1e-9));
  CHECK_FALSE(are_distinct(a, a, 0.95, random));
}

TEST_CASE("the bounds of a distance, and of lying within, miss the truth no more often than stated") {
  Random random(1, "coverage");
  constexpr int trials = 200;
  for (const auto& [shift, inside] : {std::pair(0.0, 0.95), std::pair(0.5, 0.874), std::pair(2.0, 0.361)}) {
    int misses = 0, inner_misses = 0;
    for (int trial = 0; trial < trials; ++trial) {
      const UnitSet a = normal_units(12, shift, 0, random), b = normal_units(20, 0, 100, random);
      const Estimate far = distance(a, b, 0.95), share = within(a, b, 0.95);
      const double truth = distance_degree(shift * shift);
      misses += truth < far.low || truth > far.high ? 1 : 0;
      inner_misses += inside < share.low || inside > share.high ? 1 : 0;
    }
    CHECK(misses <= 0.07 * trials);
    CHECK(inner_misses <= 0.07 * trials);
  }
}

TEST_CASE("sets of one population are distinct at the level, and distant ones always") {
  Random random(1, "permutations");
  int alike = 0;
  for (int trial = 0; trial < 150; ++trial) {
    alike +=
        are_distinct(normal_units(6, 0, 0, random), normal_units(6, 0, trial % 2 == 0 ? 3 : 100, random), 0.8, random)
            ? 1
            : 0;
  }
  CHECK(alike == Approx(30).margin(12));
  const UnitSet a = normal_units(15, 0, 0, random), b = normal_units(15, 3, 100, random);
  CHECK(are_distinct(a, b, 0.95, random));
  const std::vector<Difference> apart = differences(a.vectors, b.vectors, 0.95);
  REQUIRE(apart.size() == 1);
  CHECK(apart[0].row == 0);
  CHECK(apart[0].effect == Approx(-3).margin(1));
}

TEST_CASE("average linkage joins the nearest, and only real branches are supported") {
  const std::vector<Merge> merges =
      average_linkage(Eigen::Matrix4d{{0, 2, 6, 10}, {2, 0, 4, 9}, {6, 4, 0, 11}, {10, 9, 11, 0}});
  CHECK(std::tuple(merges[0].left, merges[0].right, merges[0].distance) == std::tuple(0U, 1U, 2.0));
  CHECK(std::tuple(merges[1].left, merges[1].right, merges[1].distance) == std::tuple(4U, 2U, 5.0));
  CHECK(merges[2].distance == 10);

  Random random(1, "tree");
  std::vector<UnitSet> sets;
  sets.reserve(4);
  for (int k = 0; k < 4; ++k) sets.push_back(normal_units(12, k == 3 ? 4 : 0, 100 * k, random));
  const auto between = [&](Eigen::Index a, Eigen::Index b) { return distance(sets[a], sets[b], 0.95).value; };
  const std::vector<Merge> tree = bootstrapped_tree(sets, Eigen::MatrixXd::NullaryExpr(4, 4, between), 1);
  CHECK(tree[0].support < 0.9);
  CHECK(tree[1].support == 1);
}

}  // namespace
}  // namespace ceptor::statistics
