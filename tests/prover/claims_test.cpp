#include "prover/claims/claims.hpp"

#include "logic/syntax/numbers.hpp"
#include "prover/claims/crisp_truth.hpp"
#include "prover/claims/graded.hpp"
#include "tests/prover/helpers.hpp"

namespace ceptor::testing {
namespace {

using Names = std::vector<std::string>;

Judgement claimed(const std::string& axioms, const std::string& claim, ConceptorClass over = ConceptorClass::Diagonal) {
  const Theory theory = theory_of("conceptor A, B, C, D\n" + axioms);
  return prove_claim(theory, resolve_formula(parse_expression(claim), theory), {over, ample_seconds});
}

Judgement claimed_to(const std::string& axioms, const std::string& claim, const std::string& bound) {
  const Theory theory = theory_of("conceptor A, B, C, D\n" + axioms);
  const GradedFormula graded{resolve_formula(parse_expression(claim), theory), exact_number(bound),
                             theory.last_logic()};
  return prove_graded_claim(theory, graded, ample_seconds);
}

std::string exact_degree(const Judgement& judgement) {
  const BestDegree best = judgement.degree.value();
  return best.low == best.high ? best.low.str() : "inexact";
}

std::optional<bool> truth_at(const std::string& formula, const Valuation& valuation) {
  const Expr resolved = resolve_formula(parse_expression(formula), theory_of("conceptor A, B, C"));
  return crisp_truth(resolved, valuation, ample_seconds).is_true;
}

}  // namespace

TEST_CASE("a crisp claim names the axioms that it needs, and no others") {
  const std::string axioms = "axiom ac: A <= C\naxiom bc: B <= C\naxiom da: D <= A\naxiom idle: B <= 1";
  for (const ConceptorClass over : {ConceptorClass::Diagonal, ConceptorClass::Matrix, ConceptorClass::Hard}) {
    const Judgement chain = claimed(axioms, "D <= C", over);
    CHECK(chain.uses == Names{"ac", "da"});
    CHECK(chain.is_minimal);
    CHECK_FALSE(chain.is_vacuous);
    CHECK(claimed(axioms, "C <= A", over).is_refuted());
    CHECK(claimed(axioms, "A | B <= C", over).is_proved() == (over == ConceptorClass::Hard));
    CHECK(claimed(axioms, "A & B <= A", over).uses.empty());
  }
  CHECK(claimed("axiom none: A = 0\naxiom some: A != 0", "B <= C").is_vacuous);
}

TEST_CASE("definitions are unfolded, and a variable does not capture the names in them") {
  CHECK(claimed("conceptor E = A | B\naxiom ec: E <= C", "A <= C").uses == Names{"ec"});
  CHECK(claimed("conceptor E = A | B", "forall A: A <= E").is_refuted());
  CHECK(claimed_to("conceptor E = A | B", "forall A: A <= E", "2/3").is_refuted());
}

TEST_CASE("axioms that are left out are listed, and those that might matter forbid a refutation") {
  const Judgement weak = claimed("axiom weak >= 0.5: A <= B", "A <= B");
  CHECK(weak.is_refuted());
  CHECK(weak.left_out.at(0).name == "weak");
  const std::string members = "axiom members: forall x: x in A -> x in B\naxiom bc: B <= C";
  CHECK_CONTAINS(claimed(members, "A <= B").reason, "'members' had to be left out");
  CHECK(claimed(members, "B & A <= C").is_proved());
  const Judgement graded = claimed_to(members, "B <= C", "0.9");
  CHECK_FALSE(graded.is_decided());
  CHECK(graded.degree.value().low == Rational(1, 2));
  CHECK(graded.degree.value().high == 1);
}

TEST_CASE("the best degree of a chain is the known one") {
  const std::string axioms = "axiom ab >= 0.8: A <= B\naxiom bc >= 0.8: B <= C\naxiom idle >= 0.9: D <= A";
  const Judgement reached = claimed_to(axioms, "A <= C", "15/19");
  CHECK(reached.uses == Names{"ab", "bc"});
  CHECK(exact_degree(reached) == "15/19");
  const Judgement missed = claimed_to(axioms, "A <= C", "0.79");
  CHECK(missed.counterexample.value().degree.value() < Rational(79, 100));
  CHECK(exact_degree(missed) == "15/19");
  CHECK(exact_degree(claimed_to("axiom ab >= 0.9: A <= B\naxiom bc >= 0.75: B <= C", "A <= C", "1/2")) == "26/35");
}

TEST_CASE("a law's best degree follows its logic, in every dimension") {
  const auto best = [](const std::string& law, Logic logic) {
    return exact_degree(prove_graded_law({law_of(law), 0, logic}, ample_seconds));
  };
  const std::string twice = "A <= A and B <= B";
  CHECK(best("A <= A", Logic::Conceptor) == "2/3");
  CHECK(best(twice, Logic::Conceptor) == "1/2");
  CHECK(best(twice, Logic::Lukasiewicz) == "1/3");
  CHECK(best(twice, Logic::Product) == "4/9");
  CHECK(best(twice, Logic::Goedel) == "2/3");
  CHECK(best("A <= B or B <= A", Logic::Goedel) == "0");
  CHECK(best("A <= B => A <= B", Logic::Product) == "1");
}

TEST_CASE("Z3's degrees are those of the exact evaluator") {
  CHECK(holds_on_streams("degrees", [](Random& random) {
    const auto number = [&] { return std::to_string(random.index(7)) + "/6"; };
    const auto connective = [&] {
      return std::string(one_of(std::array{" and ", " or ", " -> ", " => ", " <-> "}, random));
    };
    std::string text = "(" + number();
    text += connective();
    text += number() + ")";
    text += connective();
    text +=
        random.index(2) == 0 ? number() : one_of(std::array{"0 < 1", "1 > 1", "0 != 1", "1 = 0", "not 0 >= 1"}, random);
    GradedFormula graded{law_of(text), 0, static_cast<Logic>(random.index(4))};
    RC_LOG() << text;
    graded.bound = prover::degree_at(graded, {});
    RC_ASSERT(decide_graded({{}, graded}, ample_seconds).is_proved());
    graded.bound += Rational(1, 1000);
    if (graded.bound <= 1) RC_ASSERT(decide_graded({{}, graded}, ample_seconds).is_refuted());
  }));
}

TEST_CASE("graded axioms are consistent, or have a minimal conflict") {
  const std::string axioms =
      "conceptor A, B, C\naxiom ab >= 0.8: A <= B\naxiom bc >= 0.8: B <= C\naxiom idle: C <= 1\n";
  CHECK(graded_consistency(theory_of(axioms + "axiom gap >= 0.2: not A <= C"), ample_seconds).is_consistent == true);
  const GradedConsistency broken =
      graded_consistency(theory_of(axioms + "axiom gap >= 0.3: not A <= C"), ample_seconds);
  CHECK(broken.is_consistent == false);
  CHECK(broken.conflict == Names{"ab", "bc", "gap"});
  const std::string incomparable = "conceptor A, B\naxiom ab >= 1: not A <= B\naxiom ba >= 1: not B <= A";
  CHECK(graded_consistency(theory_of(incomparable), ample_seconds).is_consistent == true);
}

TEST_CASE("crisp truth at given weights reads the order itself, in their dimension") {
  const auto tenths = [](const std::vector<int>& values) {
    ExactWeights weights;
    for (const int value : values) weights.push_back({Rational(value, 10)});
    return weights;
  };
  const Valuation pair{2, false, {{"A", tenths({9, 2})}, {"B", tenths({8, 3})}, {"C", tenths({0, 10})}}};
  CHECK(truth_at("A <= B", pair) == false);
  CHECK(truth_at("exists C: A & B | C = B", pair) == true);
  CHECK(truth_at("exists X: A | X = B", pair) == false);
  CHECK(truth_at("forall X: X <= A or A <= X", pair) == false);
  CHECK(truth_at("exists X: 0 < X and X < C", pair) == true);
  CHECK(truth_at("forall X: exists Y: X < Y or X = 1", pair) == true);
  CHECK(truth_at("similar(A, B) or A & B <= A", pair) == true);
  CHECK(truth_at("similar(A, B) and A & B <= A", pair) == std::nullopt);
  CHECK(truth_at("forall X: X <= A or A <= X", {1, false, {{"A", tenths({5})}}}) == true);

  Valuation wide{120, false, {{"A", tenths(std::vector<int>(120, 3))}, {"B", tenths(std::vector<int>(120, 3))}}};
  CHECK(truth_at("exists X: A < X and X < B", wide) == false);
  wide.weights["B"].back().value = Rational(0.3000001);
  CHECK(truth_at("exists X: A < X and X < B", wide) == true);
}

}  // namespace ceptor::testing
