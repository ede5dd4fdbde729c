// Over hard conceptors, quantifiers can be enumerated. That tests the bound on the dimension, and the reading of a
// quantifier one component at a time, which diagonal conceptors rest on too.
#include "prover/claims/crisp_truth.hpp"
#include "tests/prover/helpers.hpp"

namespace ceptor::testing {
namespace {

/// Each set is the bits of a number.
struct SetModel {
  unsigned all;
  std::map<std::string, unsigned> sets;

  unsigned value(const Expr& term) const {
    switch (term.op) {
      case Op::Zero: return 0;
      case Op::One: return all;
      case Op::Complement: return all & ~value(term.args[0]);
      case Op::Phi: return value(term.args[0]);
      case Op::Meet: return value(term.args[0]) & value(term.args[1]);
      case Op::Join: return value(term.args[0]) | value(term.args[1]);
      default: return sets.at(term.text);
    }
  }

  bool has(const Expr& formula, std::size_t variable = 0) const {
    if (formula.is_quantifier()) {
      if (variable == formula.variables.size()) return has(formula.body());
      const bool deciding = formula.op == Op::Exists;
      SetModel next = *this;
      for (unsigned set = 0; set <= all; ++set) {
        next.sets[formula.variables[variable].name] = set;
        if (next.has(formula, variable + 1) == deciding) return deciding;
      }
      return !deciding;
    }
    const std::vector<Expr>& args = formula.args;
    switch (formula.op) {
      case Op::Not: return !has(args[0]);
      case Op::And: return has(args[0]) && has(args[1]);
      case Op::Or: return has(args[0]) || has(args[1]);
      case Op::Iff: return has(args[0]) == has(args[1]);
      case Op::Order: break;
      default: return !has(args[0]) || has(args[1]);
    }
    const unsigned left = value(args[0]), right = value(args[1]);
    const bool below = (left & ~right) == 0, above = (right & ~left) == 0;
    const std::array by_comparison{left == right, left != right, below && !above, below, above && !below, above};
    return by_comparison[static_cast<std::size_t>(formula.comparison)];
  }
};

std::string random_quantified(Random& random, int depth) {
  if (depth == 0) return random_formula(random, 1, 1);
  std::string text = one_of(std::array{"(exists ", "(exists ", "(forall "}, random);
  text += one_of(std::array{"A: ", "B: ", "C: "}, random);
  text += random_quantified(random, depth - 1) + ")";
  if (random.index(2) == 0) return text;
  text += one_of(std::array{" and ", " or ", " or ", " -> "}, random);
  return "(" + text + random_formula(random, 0, 1) + ")";
}

}  // namespace

TEST_CASE("quantified laws over hard conceptors agree with enumeration") {
  CHECK(holds_on_streams("quantified laws", [](Random& random) {
    const Expr law = law_of(random_quantified(random, 1 + static_cast<int>(random.index(2))));
    RC_LOG() << print(law);
    const Judgement judgement = prove_law(law, {ConceptorClass::Hard, ample_seconds});
    if (judgement.is_refuted()) {
      RC_ASSERT_FALSE((SetModel{(1U << judgement.counterexample->valuation.dimension) - 1}.has(law)));
      return;
    }
    RC_ASSERT(judgement.is_proved() || contains(judgement.reason, "alternating"));
    for (const unsigned all : {1, 3, 7}) RC_ASSERT(SetModel{all}.has(law));
  }));
}

TEST_CASE("the crisp truth of quantifiers agrees with enumeration") {
  const Theory theory = theory_of("conceptor A, B, C");
  CHECK(holds_on_streams("crisp truth", [&](Random& random) {
    const std::string text = random_quantified(random, 1 + static_cast<int>(random.index(2)));
    const Expr formula = resolve_formula(parse_expression(text), theory);
    RC_LOG() << text;
    const Valuation valuation = random_conceptors(random, ConceptorClass::Hard, 1 + random.index(4));
    SetModel model{(1U << valuation.dimension) - 1};
    for (const auto& named : valuation.weights) {
      unsigned& set = model.sets[named.first];
      for (const ExactWeight& weight : named.second) set = 2 * set + (weight.value == 1 ? 1 : 0);
    }
    RC_ASSERT(crisp_truth(formula, valuation, ample_seconds, ConceptorClass::Hard).is_true.value() ==
              model.has(formula));
  }));
}

}  // namespace ceptor::testing
