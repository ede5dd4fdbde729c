#include "logic/algebra/accumulator.hpp"

#include <rapidcheck.h>

#include "logic/algebra/connectives.hpp"
#include "support/random.hpp"
#include "support/rational.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor {
namespace {

using Kind = Aggregator::Kind;

Accumulator universal(Aggregator aggregator, const std::vector<double>& degrees, double threshold = 0.5) {
  Accumulator accumulator(aggregator, true, Accumulator::Reading::Fuzzy, threshold);
  accumulator.add(degrees, std::vector(degrees.size(), 1.0).data());
  return accumulator;
}

TEST_CASE("means at their singular points") {
  CHECK(universal({Kind::HarmonicMean}, {0, 0.5}).result() == 0);
  CHECK(universal({Kind::HarmonicMean}, {-0.0, 0.0}).result() == 0);
  CHECK(universal({Kind::PowerMean, 2}, {1, 1}).result() == 1);
  CHECK(universal({Kind::PowerMean, 1000}, {0.999, 0.999}).result() == Approx(0.999).epsilon(1e-12));
  CHECK(universal({Kind::Mean}, {}).result() == 1);
}

TEST_CASE("ten billion degrees lose no accuracy") {
  for (const Aggregator aggregator : {Aggregator{Kind::Mean}, {Kind::HarmonicMean}, {Kind::PowerMean, 2}}) {
    const Accumulator batch = universal(aggregator, std::vector(1000, 0.1));
    Accumulator task = universal(aggregator, {}), all = task;
    for (int i = 0; i < 40'000; ++i) task.merge(batch);
    for (int i = 0; i < 250; ++i) all.merge(task);
    CHECK(all.result() == Approx(0.1).epsilon(1e-12));
  }
  Accumulator one_failure = universal({Kind::Mean}, {0});
  one_failure.add_neutral(9'999'999'999);
  CHECK(1 - one_failure.result() == Approx(1e-10).epsilon(1e-5));
}

TEST_CASE("a sum has the same bits however it is divided, and is as near the exact sum as a double can be") {
  Random random(1, "sum");
  for (const double spread : {0.0, 30.0, 200.0, 1000.0}) {
    for (const double centre : {-1060.0, -60.0, 0.0}) {
      std::vector<double> terms(500);
      Rational exact = 0;
      for (double& term : terms)
        exact += Rational(term = std::exp2(centre + random.uniform(-1, 1) * spread) * random.uniform());
      ReproducibleSum whole, merged;
      whole.add(terms);
      std::ranges::sort(terms);
      for (std::size_t start = 0; start < terms.size(); start += 5) {
        ReproducibleSum part;
        part.add(terms[start], 0, 1);
        part.add(std::span(terms).subspan(start + 1, 4));
        merged.merge(part);
      }
      CHECK(whole.value() == merged.value());
      CHECK((abs(Rational(static_cast<double>(whole.value())) - exact) <= exact * Rational(0x1p-52)));
    }
  }
}

TEST_CASE("a share of many degrees is exact to 1e-4, and never on the wrong side of the threshold") {
  Random random(1, "share");
  std::vector<double> degrees(10'000);
  std::generate(degrees.begin(), degrees.end(), [&] { return random.uniform(); });
  const std::vector<double> first(degrees.begin(), degrees.begin() + 3000),
      second(degrees.begin() + 3000, degrees.end());
  std::sort(degrees.begin(), degrees.end(), std::greater());
  const double exact = degrees[9989];
  for (const double threshold : {exact, exact + 1e-9, 0.5}) {
    Accumulator share = universal({Kind::Share, 99.9}, first, threshold);
    share.merge(universal({Kind::Share, 99.9}, second, threshold));
    CHECK(share.result() == Approx(exact).margin(1e-4));
    CHECK((share.result() >= threshold) == (exact >= threshold));
  }
}

TEST_CASE("in exact arithmetic each logic is a De Morgan triplet with its residuum") {
  CHECK(rc::check([] {
    const auto degree = [] { return Rational(*rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, 8)), 7); };
    const Rational a = degree(), b = degree(), c = degree();
    for (const Logic logic : {Logic::Conceptor, Logic::Lukasiewicz, Logic::Product, Logic::Goedel}) {
      const bool is_dual = disjunction(logic, a, b) == negation(conjunction(logic, negation(a), negation(b)));
      const bool is_associative =
          conjunction(logic, a, conjunction(logic, b, c)) == conjunction(logic, conjunction(logic, c, a), b);
      const bool is_adjoint = (conjunction(logic, a, c) <= b) == (c <= residuum(logic, a, b));
      RC_ASSERT(is_dual && is_associative && is_adjoint);
    }
  }));
}

}  // namespace
}  // namespace ceptor
