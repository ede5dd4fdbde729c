
#include "logic/eval/query.hpp"
#include "tests/eval/toy_grounding.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor {
namespace {

using testing::ToyGrounding;

const std::string two_conceptors =
    "data d = \"d.csv\"\nconceptor C = [0.9, 0.3]\nconceptor D = [0.4, 0.8]\npredicate P(x) = 1\n";

void check_encloses(const Finding& finding, double degree, double width) {
  INFO(finding.formula << " lies in [" << finding.bounds.low << ", " << finding.bounds.high << "], and is " << degree);
  CHECK(finding.bounds.low <= degree + 1e-9);
  CHECK(finding.bounds.high >= degree - 1e-3);
  CHECK(finding.bounds.width() <= width);
}

/// The least of f over a grid on [0,1]².
template <class Function>
double least_on_grid(const Function& f) {
  double least = 1;
  for (int i = 0; i <= 300; ++i) {
    for (int j = 0; j <= 300; ++j) least = std::min(least, f(i / 300.0, j / 300.0));
  }
  return least;
}

double slide_implies(double a, double b) { return a == 0 || b == 1 ? 1 : 1 - 1 / (1 + (1 - a) / a + b / (1 - b)); }

TEST_CASE("bounds over all individuals enclose a search on a grid") {
  ToyGrounding grounding(two_conceptors);
  const auto c = [](double s, double t) { return (0.9 * s + 0.3 * t) / 2; };
  const auto d = [](double s, double t) { return (0.4 * s + 0.8 * t) / 2; };
  check_encloses(grounding.finding("forall x: x in C -> x in D"),
                 least_on_grid([&](double s, double t) { return slide_implies(c(s, t), d(s, t)); }), 0.002);
  check_encloses(grounding.finding("forall x where x in D: not x in C or x in C"),
                 least_on_grid([&](double s, double t) { return d(s, t) > 0.5 ? slide_implies(c(s, t), c(s, t)) : 1; }),
                 0.002);
  check_encloses(grounding.finding("exists x: x in C"), 0.6, 0.002);
  check_encloses(grounding.finding("forall x, y: x in C -> y in D"), 0.4, 0.002);
  check_encloses(grounding.finding("forall x, X: x in X -> x in X"), 2.0 / 3, 0.02);
}

TEST_CASE("bounds over all conceptors enclose a search on a grid") {
  ToyGrounding grounding(two_conceptors);
  check_encloses(grounding.finding("forall X: X <= X"), 2.0 / 3, 0.002);
  check_encloses(grounding.finding("exists X: C <= X"), 1, 0);
  check_encloses(grounding.finding("forall X, Y: X & Y <= X"), 2.0 / 3, 0.002);
  check_encloses(grounding.finding("forall X: X <= C -> X <= D"), least_on_grid([](double a, double b) {
                   return slide_implies(std::min(slide_implies(a, 0.9), slide_implies(b, 0.3)),
                                        std::min(slide_implies(a, 0.4), slide_implies(b, 0.8)));
                 }),
                 0.002);
  check_encloses(grounding.finding("forall X: exists Y: X = Y"), 2.0 / 3, 0.01);
  check_encloses(grounding.finding("exists X: forall Y: X = Y"), 0.5, 0.01);
}

TEST_CASE("in an evidence space the individuals are unit vectors") {
  ToyGrounding grounding("data d = \"d.csv\"\nspace s = evidence(d by label)\nconceptor A = learn(d)");
  const Eigen::Vector3d weights(0.9, 0.7, 0.2);
  grounding.learn("A", weights, weights, weights);
  check_encloses(grounding.finding("forall x: x in A"), 0.2, 0.002);
  check_encloses(grounding.finding("exists x: x in A"), 0.9, 0.002);
}

TEST_CASE("a conceptor variable goes to an end of its range under a comparison too") {
  ToyGrounding grounding("conceptor C = [0.8, 0.6]");
  // The inclusion is least at X = 1, where it is C's least weight.
  check_encloses(grounding.finding("forall X: (X <= C) > 0.55"), 1, 0);
  check_encloses(grounding.finding("forall X: (X <= C) > 0.65"), 0, 0);
  check_encloses(grounding.finding("exists X: 1 - (X <= C) >= 0.35"), 1, 0);
}

TEST_CASE("what can't be bounded or tested says so") {
  ToyGrounding grounding(two_conceptors);
  CHECK(grounding.finding("forall x: P(x)").verdict == Verdict::Unchecked);
  CHECK(grounding.finding("forall x where x in C & D: x in 0").verdict == Verdict::Unchecked);
  CHECK(grounding.finding("forall X: similar(X, C)").verdict == Verdict::Undecided);
}

TEST_CASE("a guard that has only bounds lists nothing") {
  ToyGrounding grounding(two_conceptors);
  const Expr formula =
      resolve_formula(parse_expression("forall x in d where (forall X: X <= 0 and P(x)): P(x)"), grounding.theory());
  CHECK_CONTAINS(testing::error_of([&] { list_instances(grounding, formula, {formula.body()}, Logic::Goedel); }),
                 "has bounds");
}

}  // namespace
}  // namespace ceptor
