#include "logic/syntax/parser.hpp"
#include "logic/syntax/printer.hpp"
#include "logic/theory/theory.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor {
namespace {

TEST_CASE("phrases print as they are written") {
  for (const std::string text :
       {"axiom a: at least 2 of (P(x), \"Q*\"(x)) and exactly 1 of \"*\"(x) with severity: warning",
        "claim a: at most 0 of (P(x)) -> sum(\"Q*\"(x)) <= 1 with spelling: exact",
        "axiom a: (next x in d by t within a, b: P(x)) or eventually x by t for 5: P(x)",
        "axiom a: always x by t: (always x by t: P(x)) until Q(x)", "axiom a: x.a in {true, 1} or x.b in {\"true\"}",
        "data s = d where not missing(a) and max(a, b) > 1", "import \"o.ttl\" with over: d, severity: warning"}) {
    CHECK(print(parse_statements(text, "t.cpt").at(0)) == text);
  }
}

TEST_CASE("the words of phrases remain names") {
  const Theory theory = resolve_theory(parse_statements(R"(data d = "d.csv"
      conceptor true, at, next, until
      predicate sum(of) = of.least
      predicate missing(always) = always.for
      axiom exactly: forall eventually in d: eventually in true -> sum(eventually) > missing(eventually)
      axiom within: at <= next | until and true = at)",
                                                        "t.cpt"));
  const Expr& first = theory.declaration(theory.assertions, "exactly").as<Assertion>()->formula;
  CHECK(first.body().args[1].args[0].op == Op::Predicate);
  CHECK(first.body().args[1].args[1].op == Op::Predicate);
  CHECK(theory.statements.back().as<Assertion>()->formula.args[1].op == Op::Order);
}

TEST_CASE("a date is one word, and a subtraction has spaces") {
  CHECK(parse_expression("2023-01-31T10:00:00.5+02:00").op == Op::Text);
  CHECK(parse_expression("2023 - 01 - 31").op == Op::Subtract);
  CHECK(parse_expression("x.ms/1000/60/60").op == Op::Divide);
}

TEST_CASE("a severity belongs to what is checked") {
  CHECK(parse_statements("axiom a: 1 with severity: warning", "t.cpt")[0].severity == Severity::Warning);
  CHECK_CONTAINS(testing::error_of([] { parse_statements("axiom a: 1 with severity: low", "t.cpt"); }),
                 "error or warning");
  CHECK_CONTAINS(
      testing::error_of([] { resolve_theory(parse_statements("law a: 1 with severity: warning", "t.cpt")); }),
      "no options");
}

}  // namespace
}  // namespace ceptor
