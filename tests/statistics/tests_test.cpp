// The textbook tests, against published values and direct sums.
#include "statistics/tests.hpp"

#include <cmath>

#include "statistics/set_tests.hpp"
#include "support/random.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor::statistics {
namespace {

double choose(int n, int k) { return k == 0 ? 1 : choose(n - 1, k - 1) * n / k; }

TEST_CASE("the t-test has the tables' critical values") {
  const Sample sample{11, 5, 4, 10};
  const double error = 2 * std::sqrt(1.0 / 11 + 1.0 / 3);
  CHECK(p_below(sample, 5 - 1.812461 * error, 3) == Approx(0.05).epsilon(1e-5));
  CHECK(p_above(sample, 5 + 2.763769 * error, 3) == Approx(0.01).epsilon(1e-5));
  CHECK(p_below(Sample(), -1e9) == 1);
}

TEST_CASE("the beta-binomial tail is the hypergeometric one") {
  CHECK(fisher_p(4, 4, 0, 4) == Approx(1.0 / 70));  // The lady who tasted tea.
  for (int known = 0; known < 4; ++known) {
    for (int hits = 6; hits <= 12; ++hits) {
      double sum = 0;
      for (int x = hits; x <= std::min(12, hits + known); ++x) sum += choose(12, x) * choose(20, hits + known - x);
      CHECK(fisher_p(hits, 12, known, 20) == Approx(sum / choose(32, hits + known)));
    }
  }
  CHECK(binomial_p(9, 10, 0.5) == Approx(11.0 / 1024));
}

TEST_CASE("the intraclass correlation, and an exponential tail, are recovered from draws") {
  Random random(1, "clusters");
  std::vector<double> values, waits;
  std::vector<std::size_t> clusters;
  for (std::size_t cluster = 0; cluster < 3000; ++cluster) {
    const double shared = std::sqrt(0.3) * random.normal();
    for (std::size_t i = 0; i <= cluster % 5; ++i) {
      values.push_back(shared + std::sqrt(0.7) * random.normal());
      waits.push_back(-std::log(1 - random.uniform()));
      clusters.push_back(cluster);
    }
  }
  CHECK(intraclass_correlation(values, clusters) == Approx(0.3).margin(0.03));
  CHECK(mean_cluster_size(clusters) == Approx(55.0 / 15));
  CHECK(ExponentialTail::fit(waits).quantile(1e-4) == Approx(std::log(1e4)).margin(0.6));
}

TEST_CASE("the absence test errs at its level where the members are just the highest units") {
  Random random(1, "absence");
  constexpr int trials = 2000;
  int passed = 0;
  for (int trial = 0; trial < trials; ++trial) {
    std::vector<double> known(8);
    for (double& value : known) value = random.normal();
    Eigen::VectorXf set = Eigen::VectorXf::Constant(60, -50);
    for (float& value : set.head(3)) value = static_cast<float>(random.normal());
    const AbsenceTest test(set, {summarise(known)}, 0.05, [](double units) { return units; });
    passed += test.rejects(0.05) ? 1 : 0;
    REQUIRE(test.rejects(0.05) == (test.most_units() < 3U));
  }
  CHECK(passed == Approx(0.05 * trials).margin(30));
}

}  // namespace
}  // namespace ceptor::statistics
