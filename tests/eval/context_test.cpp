// What the formulas of one run share: their caches, and the request to stop.
#include <fmt/format.h>

#include "logic/eval/expr_ids.hpp"
#include "tests/eval/toy_grounding.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor {
namespace {

std::string numbered_rows(int count) {
  std::string table = "n,a,b\n";
  for (int i = 0; i < count; ++i) table += fmt::format("{},k{},k{}\n", i, i % 3, i % 4);
  return table;
}

const std::string learned_theory = R"(
  data d = "d.csv"
  relation r(d, d) = "r.csv"
  individual x = d["2"]
  predicate P = rwtn(x in d: x.n > 0)
  predicate R = rwtn(x, y in d: x.n > 0)
  predicate T = rwtn(x, y, z in d: x.n > 0)
)";

/// Neighbours differ in one thing that a key must hold.
const std::vector<std::string> near_twins{
    "forall[mean] y in d: R(x, y)",
    "forall[mean] y in d: R(y, x)",
    "forall[mean] x, y in d: R(y, x)",
    "forall[mean] x in d where P(x) or P(x): P(x)",
    "forall[mean] x in d where x.a < \"k1\": P(x)",
    "forall[mean] x in d where x.b < \"k1\": P(x)",
    "forall[mean] x in d where x.b < \"k2\": P(x)",
    "forall[mean] x, y in d where x.a = y.a: R(x, y)",
    "forall[mean] x, y in d where x.a = y.b: R(x, y)",
    "forall[mean] y, x in d where x.a = y.b: R(y, x)",
    "forall[mean] x, y in d where r(x, y): R(x, y)",
    "forall[mean] x, y in d where r(y, x): R(x, y)",
    "forall[mean] x, y in d where P(x) and P(y): R(x, y)",
    "forall[mean] x in d: exists[pmean 2] y in d: R(x, y) and P(y)",
    "forall[mean] x in d: exists[pmean 3] y in d: R(x, y) and P(y)",
    "forall[mean] x, z in d: P(x) and exists[pmean 3] y in d: R(x, y) and P(y)",
    "forall[mean] z, x in d: P(z) and exists[pmean 3] y in d: R(x, y) and P(y)",
    "P(x) and forall[mean] y in d: P(y) and P(y)",
};

TEST_CASE("an axiom has the same degree among near twins, in every logic, as it has alone") {
  std::string theory = learned_theory;
  for (const std::string_view logic : logic_names) {
    theory += fmt::format("logic {}\n", logic);
    for (const std::string& formula : near_twins) theory += fmt::format("axiom a{}: {}\n", theory.size(), formula);
  }
  testing::ToyGrounding grounding(theory, numbered_rows(12));
  grounding.relate("r", {{0, 0, 3, 7}, {1, 5, 4, 2}});
  const std::vector<const Statement*> axioms = testable_statements(grounding.theory());
  const std::vector<Finding> together = judge(grounding, axioms);
  REQUIRE(together.size() == 4 * near_twins.size());
  for (std::size_t i = 0; i < axioms.size(); ++i) {
    CAPTURE(i, together[i].formula);
    CHECK(together[i].degree.value() == Approx(judge(grounding, {axioms[i]}).front().degree.value()).epsilon(1e-12));
  }
}

TEST_CASE("two trees have the same id exactly if they are equal") {
  std::vector<Expr> parts;
  for (const std::string& formula : near_twins) {
    for_each_part(parse_expression(formula), [&](const Expr& part) { parts.push_back(part); });
  }
  ExprIds ids;
  int wrong = 0;
  for (const Expr& a : parts) {
    const ExprId id = ids(a);
    for (const Expr& b : parts) wrong += (id == ids(b)) != (a == b) ? 1 : 0;
  }
  CHECK(wrong == 0);
}

TEST_CASE("evaluation stops within a few batches of being asked, wherever the time goes") {
  const std::string formula =
      GENERATE("forall x, y, z in d: T(x, y, z)", "forall x in d: exists y, z in d: T(x, y, z)",
               "forall x in d where (exists y in d: forall z in d: T(x, y, z)): x.n > 0",
               "forall x, y, z in d where T(x, y, z) > 2: x.n > 0", "forall x, y, z in d: R(x, y) or z.n > 0");
  CAPTURE(formula);
  testing::ToyGrounding grounding(learned_theory + "axiom a: " + formula, numbered_rows(1000));
  std::stop_source source;
  grounding.on_evaluation = [&] { source.request_stop(); };
  CHECK_THROWS_AS(judge(grounding, testable_statements(grounding.theory()), {.stop = source.get_token()}), Cancelled);
  CHECK(grounding.evaluations < 500'000);
}

}  // namespace
}  // namespace ceptor
