#include "prover/exact/algebra.hpp"
#include "prover/solver/solver.hpp"
#include "tests/prover/helpers.hpp"

namespace ceptor::testing {
namespace {

using namespace prover;

bool z3_proves(const std::string& text) {
  return !falsify(law_of(text), ConceptorClass::Diagonal, Deadline(ample_seconds));
}

std::vector<std::string> shown(const ExactWeights& weights) {
  std::vector<std::string> texts;
  for (const ExactWeight& weight : weights) texts.push_back(weight.value.str());
  return texts;
}

}  // namespace

TEST_CASE("an | of 40 names equals the same names reversed, by rewriting alone") {
  std::string forwards = "A0", backwards = "A0";
  for (int i = 1; i < 40; ++i) {
    forwards += " | A" + std::to_string(i);
    backwards.insert(0, "A" + std::to_string(i) + " | ");
  }
  const Judgement judgement = judged(forwards + " = " + backwards);
  CHECK(judgement.method == "rewriting");
  CHECK(judgement.holds_for_matrices);
}

TEST_CASE("an irrational counterexample comes with its polynomial") {
  for (const ConceptorClass over : {ConceptorClass::Diagonal, ConceptorClass::Matrix}) {
    const ExactWeight root = judged("A | A != ~A", over).counterexample.value().valuation.weights.at("A").at(0);
    CHECK(root.value.convert_to<double>() == Approx(std::sqrt(2) - 1));
    CHECK(root.root_of == std::vector<Integer>{-1, 2, 1});
  }
  CHECK(judged("A | A != ~A or B <= C or C <= B", ConceptorClass::Matrix).is_refuted());
  CHECK(judged("A | A != ~A or B | B | B != ~B or A <= B").is_refuted());
  CHECK(judged("A | A != ~A or B | B | B != ~B or B <= A").is_proved());
}

TEST_CASE("a counterexample is small, and shows both sides") {
  const Counterexample counterexample = judged("A | A & B = A").counterexample.value();
  CHECK(shown(counterexample.valuation.weights.at("A")) == std::vector<std::string>{"1/2"});
  CHECK(shown(counterexample.atoms.at(0).left) == std::vector<std::string>{"3/5"});
  CHECK(shown(counterexample.atoms.at(0).right) == std::vector<std::string>{"1/2"});
  CHECK(judged("A <= B or B <= A").counterexample.value().valuation.dimension == 2);
  CHECK(judged("forall A, Unused: A = 0").counterexample.value().valuation.weights.contains("Unused"));
}

TEST_CASE("the encoding for Z3 falls into none of the traps at 0 and 1, or of dimension") {
  CHECK(z3_proves("A & B <= A"));
  CHECK(z3_proves("A = 1 -> ~(A | A) | B = B"));
  CHECK_FALSE(z3_proves("A = 1 -> A | A = 0"));
  CHECK_FALSE(z3_proves("A = 1 -> ~(A | A) | B = 0"));
  CHECK_FALSE(z3_proves("A | C = B | C -> A = B"));
  CHECK_FALSE(z3_proves("phi(A, 0) = 0"));
  CHECK_FALSE(z3_proves("A <= B or B <= A"));
  CHECK_FALSE(z3_proves("phi(A, 1.00000000000000000001) = A"));
}

TEST_CASE("the algebra tries the variables under a limit at 0 and 1") {
  const auto shows = [](const std::string& lower, const std::string& upper) {
    return holds_by_algebra(term_of(lower), term_of(upper), most_algebra_work, Deadline());
  };
  CHECK(shows("A & (B | C)", "A & B | A & C"));
  CHECK(shows("1", "phi(A, inf) | ~phi(A, inf)"));
  CHECK_FALSE(shows("phi(A, 0)", "0"));
  CHECK_FALSE(shows("B", "phi(A, inf)"));
  CHECK_FALSE(shows("A | B", "A"));
}

TEST_CASE("each class has its own laws") {
  const std::string exclusive_or = "(A | B) & ~(A & B) = A & ~B | ~A & B";
  CHECK(judged(exclusive_or).is_proved());
  CHECK_FALSE(judged(exclusive_or).holds_for_matrices);
  CHECK(judged(exclusive_or, ConceptorClass::Matrix).is_refuted());
  CHECK(judged("A & (A | B | B) = phi(A | A & B, sqrt(1/2))").holds_for_matrices);
  CHECK(judged("A & B | A & C | A & D | A & E | A & F <= phi(A, sqrt(5))").holds_for_matrices);
  CHECK(judged("A | A = A", ConceptorClass::Hard).is_proved());
  CHECK_FALSE(judged("A | A = A", ConceptorClass::Hard).holds_for_matrices);
  CHECK(judged("A <= B or B <= A", ConceptorClass::Hard).is_refuted());
}

TEST_CASE("quantifiers are decided in every dimension, or the answer says why not") {
  CHECK(judged("forall A: exists B: B = ~B").is_proved());
  CHECK(judged("forall A: exists B: B = ~B", ConceptorClass::Hard).is_refuted());
  CHECK(judged("(forall X: A <= X) -> A = 0").is_proved());
  CHECK(judged("forall A where A <= 0: A = 0").is_proved());
  CHECK(judged("forall A: A = 0 or (forall A: A != 0)").is_refuted());
  // True from two dimensions on, and in one dimension alone.
  CHECK(judged("exists A, B: not A <= B and not B <= A").counterexample.value().valuation.dimension == 1);
  CHECK(
      judged("forall A: (exists B: A | B = ~A) or (exists B: ~A | B = A)").counterexample.value().valuation.dimension ==
      2);
  // It fails from four dimensions on, which nothing less than a bound on the dimension may hide.
  CHECK_FALSE(
      judged("exists A, B, C: forall X: X = 0 or X = A or X = B or X = C or X = ~A or X = ~B or X = ~C or X = 1",
             ConceptorClass::Hard)
          .is_proved());
  CHECK_CONTAINS(judged("forall x, A: x in A -> x in A").reason, "only over hard");
}

TEST_CASE("a formula with too many clauses is still decided") {
  std::string choices = "0 != 0";
  for (int i = 0; i < 12; ++i) choices += " or A" + std::to_string(i) + " <= 1 and A" + std::to_string(i) + " >= 0";
  CHECK(judged(choices).is_proved());
}

TEST_CASE("running out of time gives unknown, with that reason") {
  const Judgement judgement = prove_law(law_of("A | A != ~A"), {ConceptorClass::Diagonal, 1e-9});
  CHECK_FALSE(judgement.is_decided());
  CHECK_CONTAINS(judgement.reason, "time ran out");
}

TEST_CASE("a random formula is decided, and no conceptors contradict its proof") {
  CHECK(holds_on_streams("formulas", [](Random& random) {
    const Expr law = law_of(random_formula(random, 2, 2));
    RC_LOG() << print(law);
    const ConceptorClass over = random.index(3) == 0 ? ConceptorClass::Hard : ConceptorClass::Diagonal;
    const Judgement judgement = prove_law(law, {over, ample_seconds});
    RC_ASSERT(judgement.reason == "");
    for (int i = 0; i < 60 && judgement.is_proved(); ++i) {
      RC_ASSERT(holds_at(opened(law), random_conceptors(random, over, 1 + i % 3)));
      if (judgement.holds_for_matrices)
        RC_ASSERT(holds_at(opened(law), random_conceptors(random, ConceptorClass::Matrix)));
    }
  }));
}

TEST_CASE("singular matrices have Jaeger's conjunction and limits") {
  const Rational half(1, 2), quarter(1, 4);
  const Valuation valuation{
      2, true, {{"C", {{half}, {0}, {0}, {0}}}, {"B", {{quarter}, {quarter}, {quarter}, {quarter}}}}};
  using Texts = std::vector<std::string>;
  CHECK(shown(value_at(term_of("C & B"), valuation)) == Texts{"0", "0", "0", "0"});
  CHECK(shown(value_at(term_of("B & B"), valuation)) == Texts{"1/6", "1/6", "1/6", "1/6"});
  CHECK(shown(value_at(term_of("phi(B, inf)"), valuation)) == Texts{"1/2", "1/2", "1/2", "1/2"});
  CHECK(shown(value_at(term_of("phi(~C, 0)"), valuation)) == Texts{"0", "0", "0", "1"});
}

}  // namespace ceptor::testing
