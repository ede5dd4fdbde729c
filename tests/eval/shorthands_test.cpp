#include <fmt/format.h>

#include <algorithm>

#include "logic/eval/query.hpp"
#include "logic/theory/counting.hpp"
#include "tests/eval/toy_grounding.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor {
namespace {

using testing::error_of;
using testing::ToyGrounding;

std::vector<double> degrees_by_row(ToyGrounding& grounding, const std::string& formula) {
  const Expr all = resolve_formula(parse_expression("forall x in d: " + formula), grounding.theory());
  return list_instances(grounding, all, {all.body()}, grounding.theory().last_logic(), {}).degrees[0];
}

TEST_CASE("shorthands: a count has the degree that sorting gives, in few steps") {
  Random random(1, "counts");
  for (const std::size_t size : {1, 2, 3, 4, 5, 6, 7, 8, 9, 13, 22, 500}) {
    std::vector<double> degrees(size);
    for (double& degree : degrees) degree = random.uniform();
    std::vector<double> sorted = degrees;
    std::ranges::sort(sorted, std::greater());
    const auto at_least = [&](std::size_t n) { return n == 0 ? 1 : n > size ? 0 : sorted[n - 1]; };
    for (std::size_t n = 0; n <= size + 2; n += size < 100 ? 1 : 125) {
      std::size_t steps = 0;
      const auto degree = [&](Comparison comparison) {
        const auto connect = [&](Op op, double a, double b) {
          return ++steps, op == Op::And ? std::min(a, b) : std::max(a, b);
        };
        const Expr atom{.op = Op::Count, .args = {leaf(Op::Number, std::to_string(n))}, .comparison = comparison};
        return count_degree(
            atom, degrees, connect, [](double a) { return 1 - a; }, [] { return 1.0; });
      };
      CHECK(degree(Comparison::GreaterEqual) == at_least(n));
      CHECK(steps <= 40 * size);
      CHECK(degree(Comparison::LessEqual) == 1 - at_least(n + 1));
      CHECK(degree(Comparison::Equal) == std::min(at_least(n), 1 - at_least(n + 1)));
    }
  }
}

const std::string family_theory =
    "data d = \"d.csv\"\npredicates Is = columns(d, \"s_*\")\npredicate IsHelper(x) = 1\n";
const std::string family_table = "s_a,s_b,s_c\n0.7,0.2,0.1\n0.8,0.6,0.1\n0.3,0.3,0.4\n";

TEST_CASE("shorthands: a family is counted and summed alike in every logic") {
  for (const std::string_view logic : logic_names) {
    ToyGrounding grounding(family_theory + fmt::format("logic {}", logic), family_table);
    CHECK(degrees_by_row(grounding, "exactly 1 of \"Is*\"(x)") == std::vector{0.7, 1 - 0.6, 0.4});
    CHECK(degrees_by_row(grounding, "at least 2 of (\"s_*\"(x), x.s_a > 0.75)") == std::vector{0.2, 0.8, 0.3});
    CHECK(degrees_by_row(grounding, "sum(\"*\"(x)) = 1") == std::vector<double>{1, 0, 1});
    CHECK(degrees_by_row(grounding, "max(\"*\"(x)) > sum(\"*s*a\"(x))") == std::vector<double>{0, 0, 1});
  }
  const Finding finding = ToyGrounding(family_theory, family_table).finding("forall x in d: at most 1 of \"Is*\"(x)");
  CHECK(finding.reason == "1 of 3 instances fails");
  CHECK(finding.witnesses.at(0).parts.at(0).text == "at most 1 of \"Is*\"(x)");
  CHECK(finding.witnesses.at(0).parts.at(0).cells == "2 above 1/2; Isa(x) is 0.8 and Isb(x) is 0.6");
  const Finding sum = ToyGrounding(family_theory, family_table).finding("forall x in d: abs(sum(\"*\"(x)) - 1) < 0.1");
  CHECK_CONTAINS(sum.witnesses.at(0).parts.at(0).cells, "sum(\"*\"(x)) is 1.5");
}

TEST_CASE("shorthands: a pattern must fit something, and keep its meaning") {
  const auto refusal = [](const std::string& more) {
    return error_of([&] { ToyGrounding(family_theory + more, family_table); });
  };
  CHECK_CONTAINS(refusal("axiom a: forall x in d: exactly 1 of \"Has*\"(x)"), "fits none");
  CHECK_CONTAINS(refusal("axiom a: forall x in d: \"Is*\"(x)"), "several predicates");
  CHECK_CONTAINS(refusal("axiom a: forall x in d: sum(\"*\"(x)) = 1\npredicates = columns(d, \"s_*\")"),
                 "declare it before");
}

TEST_CASE("shorthands: next, eventually, always and until follow each group in its order") {
  // In order of t, clip u is p, p, q, nothing, and clip v is p, p.
  ToyGrounding grounding("data d = \"d.csv\"\npredicate Soon(y) = eventually y in d by t within clip for 2: y.q = 1",
                         "clip,t,p,q\nu,5,0,1\nv,2,1,0\nu,1,1,0\nu,9,0,0\nv,3,1,0\nu,4,1,0\n");
  const auto rows = [&](const std::string& formula) {
    std::string bits;
    for (const double degree : degrees_by_row(grounding, formula)) bits += degree == 1 ? '1' : '0';
    return bits;
  };
  CHECK(rows("next x by t within clip: x.p = 1") == "011110");
  CHECK(rows("next x by t within clip: next x by t within clip: x.q = 1") == "111110");
  CHECK(rows("eventually x by t within clip: x.q = 1") == "101001");
  CHECK(rows("eventually x by t: x.q = 1") == "111011");
  CHECK(rows("always x by t within clip: x.p = 1") == "010010");
  CHECK(rows("always x by t within clip: x.p = 1 until x.q = 1") == "101001");
  CHECK(rows("always x by t within clip: x.t != 4 until x.q = 1") == "100000");
  CHECK(rows("Soon(x)") == "100001");
  CHECK(rows("eventually x by t within clip: exists y in d: y.t = x.t + 4") == "101001");
}

}  // namespace
}  // namespace ceptor
