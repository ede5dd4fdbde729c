#include <fmt/format.h>

#include "tests/eval/toy_grounding.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor {
namespace {

using testing::error_of;
using testing::ToyGrounding;

const std::string scores_theory = "data d = \"d.csv\"\npredicate P(x) = x.p\npredicate Q(x) = x.q\n";

TEST_CASE("a guard that matches nothing leaves the axiom unchecked, and a NaN is an error") {
  ToyGrounding grounding(scores_theory, "p,q\n0.9,0\n0.8,NaN\n");
  CHECK(grounding.finding("forall x in d where x.p > 1: P(x)").verdict == Verdict::Unchecked);
  CHECK(grounding.finding("exists x in d where x.p > 1: P(x)").verdict == Verdict::Unchecked);
  CHECK_CONTAINS(error_of([&] { grounding.finding("forall x in d where x.q > 0.5: P(x)"); }), "d.csv:3");
  CHECK_CONTAINS(error_of([&] { grounding.finding("forall x in d where 0 / (x.p - 0.8) > 1: P(x)"); }),
                 "d.csv:3: for x = '2', a divisor is zero");
  CHECK(grounding.finding("forall x in d where x.q != \"NaN\": not Q(x)").verdict == Verdict::Holds);
}

TEST_CASE("a witness comes with its file, its line and each operand's value") {
  const Finding finding = ToyGrounding(scores_theory, "p,q\n1,1\n0.8,0.5\n").finding("forall x in d: P(x) and Q(x)");
  CHECK(*finding.degree == Approx(4.0 / 9));
  CHECK(finding.verdict == Verdict::Violated);
  CHECK(finding.reason == "1 of 2 instances fails");
  REQUIRE(finding.witnesses.size() == 1);
  const Witness& witness = finding.witnesses[0];
  CHECK(witness.binding[0].file == "d.csv");
  CHECK(witness.binding[0].line == 3);
  CHECK(witness.parts.at(1).text == "P(x)");
  CHECK(witness.parts.at(1).degree == 0.8);
  CHECK(witness.parts.at(2).degree == 0.5);
}

TEST_CASE("an implication and its classical twin agree, and show what went in") {
  for (const std::string formula : {"0.5 -> 0.5", "not (0.5 and not 0.5)"}) {
    const Finding finding = ToyGrounding("").finding(formula, "0.9");
    CHECK(*finding.degree == Approx(2.0 / 3));
    CHECK(finding.parts.back().text == "0.5");
    CHECK(finding.parts.back().degree == 0.5);
  }
}

TEST_CASE("A <= A misses a high bound where weights are near 1/2, and the report says so") {
  const Finding finding = ToyGrounding("conceptor A = [0.5, 0.99]").finding("A <= A", "0.9");
  CHECK(finding.verdict == Verdict::Violated);
  CHECK(finding.details.back() == "A reaches only 0.667 against itself");
}

TEST_CASE("without a bound both readings must agree") {
  ToyGrounding grounding("conceptor A = [0.6]\nconceptor B = [0.3]\nconceptor Unheard");
  CHECK(grounding.finding("A <= B").verdict == Verdict::Undecided);
  CHECK(grounding.finding("A <= B", "0.5").verdict == Verdict::Holds);
  CHECK(grounding.finding("0.9 and 0.9 and 0.9 and 0.9 and 0.9 and 0.9 and 0.9 and 0.9 and 0.9 and 0.9").verdict ==
        Verdict::Undecided);
  CHECK(grounding.finding("not not 0.1", "0.1").verdict == Verdict::Holds);
  CHECK(grounding.finding("0.5").verdict == Verdict::Violated);
  CHECK(grounding.finding("A <= Unheard").verdict == Verdict::Unchecked);
  CHECK(*grounding.finding("0 & 0 <= 0 and 1 <= 1 | 1").degree == 1);
}

TEST_CASE("a score outside [0, 1] is refused with its line") {
  ToyGrounding grounding(scores_theory, "p,q\n1.0000001,0.5\n0.5,1.2\n");
  CHECK(*grounding.finding("exists x in d: P(x)").degree == 1);
  CHECK_CONTAINS(error_of([&] { grounding.finding("forall x in d: Q(x)"); }), "d.csv:3: for '2', 'Q' is 1.2");
}

const std::string evidence_theory =
    "data d = \"d.csv\"\nspace s = evidence(d by label)\nconceptor A = learn(d)\nconceptor B = learn(d)\n";

TEST_CASE("an inclusion names the classes at fault, and wide bounds leave it undecided") {
  ToyGrounding grounding(evidence_theory);
  const Eigen::Vector3d both(0.99, 0.99, 0), first(0.99, 0.01, 0), unknown(0.99, 0, 0.99), faint(0.2, 0.1, 0);
  grounding.learn("A", both, both, both);
  grounding.learn("B", first, first, first);
  CHECK(grounding.finding("A <= B").reason == "label '2' is not in B");
  CHECK(grounding.finding("A & B <= 0").reason == "label '1' is in both A and B");
  grounding.learn("B", first, first, both);
  CHECK(grounding.finding("A <= B").verdict == Verdict::Undecided);
  CHECK(grounding.finding("not A <= B").verdict == Verdict::Undecided);
  CHECK(grounding.finding("B <= A").verdict == Verdict::Holds);
  grounding.learn("B", unknown, unknown, unknown);
  CHECK(grounding.finding("B <= A").reason == "something never enrolled is not in A");
  grounding.learn("A", unknown, unknown, unknown);
  CHECK(grounding.finding("B <= A").verdict == Verdict::Undecided);
  grounding.learn("B", faint, faint, faint);
  CHECK(grounding.finding("B <= A").verdict == Verdict::Undecided);
}

TEST_CASE("bounds enclose the degree for any weights within their bounds") {
  Random random(1, "bounds");
  std::string table = "p1,p2,p3\n";
  for (int row = 0; row < 12; ++row) {
    const double share = random.uniform();
    table += fmt::format("{},{},0\n", share, 1 - share);
  }
  const auto between = [&](const Eigen::VectorXd& low, const Eigen::VectorXd& high) -> Eigen::VectorXd {
    return low.binaryExpr(high, [&](double a, double b) { return random.uniform(a, b); });
  };
  const Eigen::Vector3d a_low(0.6, 0.1, 0), a_high(0.95, 0.6, 0.1), b_low(0.2, 0.55, 0), b_high(0.5, 0.9, 0.2);
  for (const std::string formula :
       {"phi(A, 2) & ~B < A | B", "A != B <-> similar(A, ~B)", "forall x in d where x in A: x in B",
        "exists x in d where x in A: x in B", "forall[mean] x in d where x in A: x in B => x in A",
        "forall[60%] x in d: x in A -> x in B",
        "forall[pmean 2] x in d: exists[hmean] y in d where y in B: (x in A) / (y in B) - (y in A) > 0.4",
        "forall x: x in A -> x in B"}) {
    INFO(formula);
    ToyGrounding grounding(evidence_theory, table);
    grounding.learn("A", between(a_low, a_high), a_low, a_high);
    grounding.learn("B", between(b_low, b_high), b_low, b_high);
    const Interval bounds = grounding.finding(formula).bounds;
    for (int check = 0; check < 20; ++check) {
      const Eigen::VectorXd a = between(a_low, a_high), b = between(b_low, b_high);
      grounding.learn("A", a, a, a);
      grounding.learn("B", b, b, b);
      const Interval actual = grounding.finding(formula).bounds;
      CHECK(actual.high >= bounds.low - 1e-12);
      CHECK(actual.low <= bounds.high + 1e-12);
    }
  }
}

TEST_CASE("an individual's unknown class need not be the one that a conceptor holds") {
  ToyGrounding grounding(evidence_theory, "p1,p2,p3\n1,0,0\n0,0,1\n");
  const Eigen::Vector3d unknown(0.99, 0, 0.99);
  grounding.learn("A", unknown, unknown, unknown);
  grounding.learn("B", unknown, unknown, unknown);
  CHECK(grounding.finding("forall x in d: x in A").verdict == Verdict::Undecided);
  CHECK(grounding.finding("forall x in d: x in A -> x in B").verdict == Verdict::Undecided);
  CHECK(grounding.finding("forall x in d where x.p3 = 1: not x in A").verdict == Verdict::Undecided);
  CHECK(grounding.finding("forall x in d where x.p3 = 0: x in A").verdict == Verdict::Holds);
}

}  // namespace
}  // namespace ceptor
