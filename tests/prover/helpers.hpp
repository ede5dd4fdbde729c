// Statements from text, and random terms, formulas and conceptors.
#pragma once

#include <rapidcheck.h>

#include <array>
#include <string>

#include "logic/syntax/parser.hpp"
#include "logic/syntax/printer.hpp"
#include "logic/theory/theory.hpp"
#include "prover/claims/laws.hpp"
#include "prover/core/formula.hpp"
#include "prover/exact/evaluation.hpp"
#include "support/random.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor::testing {

/// Enough on any machine; no test waits for it.
inline constexpr double ample_seconds = 120;

inline Expr law_of(const std::string& text) { return resolve_law(parse_expression(text)); }
inline Expr term_of(const std::string& text) { return resolve_term(parse_expression(text)); }
inline Theory theory_of(const std::string& text) { return resolve_theory(parse_statements(text, "t.cpt")); }

inline Judgement judged(const std::string& text, ConceptorClass over = ConceptorClass::Diagonal) {
  return prove_law(law_of(text), {over, ample_seconds});
}

/// Runs `property` on streams of random numbers.
template <class Property>
bool holds_on_streams(const std::string& name, const Property& property) {
  return rc::check(name, [&] {
    Random random(*rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()), name);
    property(random);
  });
}

template <class T, std::size_t Size>
const T& one_of(const std::array<T, Size>& choices, Random& random) {
  return choices[random.index(Size)];
}

/// In the names A, B and C.
inline std::string random_term(Random& random, int depth) {
  if (depth == 0 || random.index(8) == 0)
    return one_of(std::array{"A", "B", "C", "A", "B", "A", "B", "C", "0", "1"}, random);
  const std::string first = random_term(random, depth - 1);
  const auto kind = random.index(6);
  if (kind == 0) return "~" + first;
  if (kind == 1) {
    return "phi(" + first + ", " + one_of(std::array{"2", "1/2", "sqrt(2)", "sqrt(1/2)", "1", "0", "inf"}, random) +
           ")";
  }
  return "(" + first + (kind < 4 ? " & " : " | ") + random_term(random, depth - 1) + ")";
}

inline std::string random_formula(Random& random, int depth, int term_depth) {
  if (depth == 0 || random.index(4) == 0) {
    std::string atom = random_term(random, term_depth);
    atom += one_of(std::array{" <= ", " <= ", " >= ", " = ", " != ", " < ", " > "}, random);
    return "(" + atom + random_term(random, term_depth) + ")";
  }
  std::string first = random_formula(random, depth - 1, term_depth);
  if (random.index(6) == 0) return "(not " + first + ")";
  first += one_of(std::array{" and ", " or ", " or ", " -> ", " => ", " <-> "}, random);
  return "(" + first + random_formula(random, depth - 1, term_depth) + ")";
}

/// With many weights 0 and 1, ties, and singular matrices.
inline Valuation random_conceptors(Random& random, ConceptorClass over, std::size_t dimension = 2) {
  const auto weight = [&] {
    return over == ConceptorClass::Hard ? Rational(random.index(2))
                                        : Rational(one_of(std::array{0, 0, 1, 2, 3, 4, 5, 6, 6}, random), 6);
  };
  Valuation valuation{dimension, over == ConceptorClass::Matrix};
  for (const char* name : {"A", "B", "C"}) {
    ExactWeights& weights = valuation.weights[name];
    for (std::size_t i = 0; i < dimension; ++i) weights.push_back({weight()});
    if (!valuation.is_matrix) continue;
    // The two eigenvalues, along (1, t) and across it.
    const Rational t = static_cast<int>(random.index(4)) - 1, p = weights[0].value, q = weights[1].value,
                   length = 1 + t * t;
    weights = {{(p + q * t * t) / length}, {(p - q) * t / length}, {(p - q) * t / length}, {(p * t * t + q) / length}};
  }
  return valuation;
}

}  // namespace ceptor::testing
