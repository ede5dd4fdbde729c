#include "logic/theory/lowering.hpp"

#include <unordered_set>

#include "logic/syntax/parser.hpp"
#include "logic/syntax/printer.hpp"
#include "logic/theory/theory.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor {
namespace {

Expr resolved(const std::string& text) {
  const Theory theory = resolve_theory(parse_statements("data d\nconceptor A, B\npredicate P(x) = x.p", "t.cpt"));
  return resolve_formula(parse_expression(text), theory);
}

TEST_CASE("a lowered order agrees with the order of sets") {
  for (unsigned a = 0; a < 4; ++a) {
    for (unsigned b = 0; b < 4; ++b) {
      const bool is_below = (a & b) == a, is_above = (a & b) == b;
      const auto holds = [&](const char* text) { return order_holds(resolved(text), is_below, is_above); };
      CHECK(holds("A <= B") == is_below);
      CHECK(holds("A >= B") == is_above);
      CHECK(holds("A < B") == (is_below && a != b));
      CHECK(holds("A > B") == (is_above && a != b));
      CHECK(holds("A = B") == (a == b));
      CHECK(holds("A != B") == (a != b));
    }
  }
}

TEST_CASE("the inclusions of an order atom carry their polarity") {
  const auto inclusions = [](const std::string& text) {
    const Expr atom = resolved(text);
    std::string all;
    for (const Inclusion& one : lower_order(atom).inclusions()) {
      all += (one.polarity == Polarity::Positive ? "+" : "-") + print(one.lower) + print(one.upper);
    }
    return all;
  };
  CHECK(inclusions("A >= B") == "+BA");
  CHECK(inclusions("A > B") == "+BA-AB");
  CHECK(inclusions("A = B") == "+AB+BA");
  CHECK(inclusions("A != B") == "-AB-BA");
}

TEST_CASE("each operand has its polarity") {
  const auto signs = [](const std::string& text) {
    const Expr formula = resolved(text);
    std::string all;
    for (std::size_t i = 0; i < formula.args.size(); ++i) all += "-?+"[static_cast<int>(polarity(formula, i)) + 1];
    return all;
  };
  CHECK(signs("A < B") == "-+");
  CHECK(signs("A >= B") == "+-");
  CHECK(signs("A = B") == "??");
  CHECK(signs("A <= B => B <= A") == "-+");
  CHECK(signs("A <= B <-> B <= A") == "??");
  CHECK(signs("forall x in d where P(x): P(x)") == "+-");
  CHECK(signs("exists x in d where P(x): P(x)") == "++");
  CHECK(signs("forall[mean] x in d where P(x): P(x)") == "+?");
}

TEST_CASE("trees hash by their structure, wherever they were written") {
  const std::unordered_set<Expr> trees{resolved("A <= B"), resolved("  (A)<=B"), resolved("B >= A"), resolved("A < B")};
  CHECK(trees.size() == 3);
  CHECK(std::hash<Expr>()(resolved("A <= B")) != std::hash<Expr>()(resolved("B <= A")));
}

}  // namespace
}  // namespace ceptor
