// Ranges, unions, definitions and windows: against the naive evaluator, and on more rows than a scan could bear.
#include <fmt/format.h>

#include "logic/eval/planner/peaks.hpp"
#include "tests/eval/agreement.hpp"

namespace ceptor {
namespace {

using Texts = std::vector<std::string>;

const std::string frames_signature = R"(
  data d = "d.csv"
  data e = d where k > 0
  relation r(d, d) = "r.csv"
  predicate P(x) = x.p
  predicate Q(x) = x.q
  predicate U = rwtn(x in d)
  predicate Same(x, y) = x.g = y.g
  predicate Inverse(x, y) = r(y, x)
  predicate Soon(y, x) = Same(y, x) and x.t > y.t and x.t <= y.t + 3
  predicate Tied(x, y) = r(x, y) and P(y)
  predicate Weighted(x, y) = r(x, y) * y.q
  predicate Shared(x, y) = exists z in d where r(x, z): r(y, z)
)";

/// Shuffled, with gaps and ties. Sums of quarters are exact, so no rounding separates the two evaluators.
std::string random_frames(Random& random, std::size_t rows) {
  std::string table = "g,h,k,t,v,p,q\n";
  for (std::size_t row = 0; row < rows; ++row) {
    table += fmt::format("g{},g{},{},{},{},{},{}\n", random.index(2), random.index(4), random.index(4),
                         random.index(rows + 1), (static_cast<double>(random.index(17)) - 8) / 4,
                         random.uniform(0.01, 0.99), random.uniform(0.4, 0.99));
  }
  return table;
}

const Texts pair_conditions{"y.t = x.t + 1",
                            "x.t - y.t = 2",
                            "y.v = x.v - 0.25",
                            "2 * y.t = x.t",
                            "y.t = x.k + 1",
                            "abs(x.t - y.t) <= 2",
                            "1 > abs(y.v - x.v)",
                            "abs(x.t - y.t) = 1",
                            "abs(x.t - y.t) > 2",
                            "y.t > x.t",
                            "x.v >= y.v",
                            "not y.t < x.t",
                            "y.t > x.t and y.t <= x.t + 3",
                            "y.t > x.t and y.t < x.t",
                            "y.t > x.t and y.v < x.v",
                            "y.k <= x.t and y.t >= x.k",
                            "-y.v / 2 < x.v",
                            "-2 * y.v <= x.k",
                            "y.v * x.v < 1",
                            "y.t - y.k < x.t",
                            "max(y.t, 3) <= x.t",
                            "y.t != x.t + 1",
                            "x != y",
                            "x.g = y.g",
                            "x.h != y.h",
                            "(x.g = y.g or x.h = y.h)",
                            "(y.t = x.t + 1 or y.t = x.t - 1)",
                            "(r(x, y) or r(y, x) or x = y)",
                            "(r(x, y) or x.h = y.h and (y.t = x.t + 1 or x.k = y.k))",
                            "(x.h = y.h or y.k > 2)",
                            "not (x.h != y.h or x.t >= y.t)",
                            "(r(x, y) <-> r(y, x))",
                            "not (r(x, y) <-> x.h = y.h)",
                            "not r(x, y)",
                            "Same(y, x)",
                            "Inverse(x, y)",
                            "Soon(x, y)",
                            "not Soon(y, x)",
                            "Tied(x, y)",
                            "Weighted(y, x)",
                            "Shared(y, x)",
                            "y.k > 1",
                            "Q(y)",
                            "(forall z in d where z.g = x.g and z.t > x.t: z.t >= y.t)"};

/// A formula from a pattern, in which each [a|b] is a choice and each C one of the conditions on x and y.
std::string drawn_from(const std::string& pattern, Random& random) {
  std::string text;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == 'C') {
      text += pair_conditions[random.index(pair_conditions.size())];
    } else if (pattern[i] == 'A') {
      text += Texts{"", "", "[mean]", "[hmean]", "[pmean 2]", "[75%]"}[random.index(6)];
    } else if (pattern[i] != '[') {
      text += pattern[i];
    } else {
      Texts choices{""};
      while (pattern[++i] != ']')
        pattern[i] == '|' ? void(choices.emplace_back()) : choices.back().push_back(pattern[i]);
      text += drawn_from(choices[random.index(choices.size())], random);
    }
  }
  return text;
}

void compare_patterns(const Texts& patterns, std::size_t most_rows, int axioms_per_table) {
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    Random random(seed, patterns[0]);
    const std::size_t rows = 1 + (most_rows - 1) * (1 + seed / 4) / 4 - random.index(2);
    std::string theory = frames_signature + fmt::format("logic {}\n", logic_names[seed % 4]);
    for (int i = 0; i < axioms_per_table; ++i)
      theory += fmt::format("axiom a{}: {}\n", i, drawn_from(patterns[i % patterns.size()], random));
    testing::ToyGrounding grounding(theory, random_frames(random, rows));
    std::vector<std::vector<Row>> links(2);
    for (std::size_t i = 0; i < 4 * rows; ++i) links[i % 2].push_back(random.index(rows));
    grounding.relate("r", links);
    const std::vector<Finding> findings = grounding.findings();
    const std::vector<const Statement*> axioms = testable_statements(grounding.theory());
    INFO("seed " << seed);
    for (std::size_t i = 0; i < axioms.size(); ++i) testing::compare_with_naive(grounding, *axioms[i], findings[i]);
  }
}

TEST_CASE("joins in guards and bodies agree with the naive evaluator") {
  compare_patterns({"[forall|exists]A x in d, y in [d|e] where C[| and C]: P(x) -> U(y)",
                    "[forall|exists]A x, y in d[| where C]: C [->|and|or|<->|=>] C",
                    "forallA x, y in d[| where C]: [P(x)|P(x) and Q(y)|P(y) or Q(x)|C] -> [not |]C",
                    "[forall|exists]A x, y in d: [P(x)|C] -> (C -> U(y))",
                    "[forall|exists]A x, y in d: [not |]C [or|and] [not |]C [or|and] P(y)"},
                   11, 30);
  compare_patterns({"forallA x, y, w in d where C and [w.t = y.t + 1|w.t < x.t|Soon(w, y)|Shared(w, x)]: C -> P(w)"}, 6,
                   4);
}

TEST_CASE("joins and windows under nested quantifiers agree with the naive evaluator") {
  compare_patterns(
      {"forallA x in d: [forall|exists]A y in [d|e] where C[| and C]: [P(y)|not U(y)|Q(y) -> P(y)]",
       "forallA x in d: [forall|exists]A y in d: C [and|->] [P(y)|P(y) and Q(x) and U(y)|C]",
       "forallA x in d: [forall|exists] y in d where [y.t > x.t|x.g = y.g and y != x|abs(x.t - y.t) < 4|C]: "
       "[P(x) -> P(y)|P(y) => Q(x)|y.v >= x.v|P(y) > P(x)|P(y) <-> Q(x)|P(y) and (Q(x) or U(y))|P(x)|y.v = x.v]",
       "forallA x in d: [forall|exists]A y in d where y.t > x.t: [forall|exists]A w in d where w.t > y.t: P(w)"},
      10, 24);
}

TEST_CASE("joins over time, as in next and until, agree with the naive evaluator") {
  compare_patterns(
      {"forallA x in d: exists y in [d|e] where y.g = x.g and y.t [>|>=] x.t[| and y.t <= x.t + 4| and y != x]: "
       "P(y) and [|U(x) and ](forall z in [d|e] where z.g = [x|y].g and z.t [>|>=] x.t and z.t [<|<=] y.t: Q(z))",
       "forallA x in d: exists y in [d|e] where [y.t <= x.t|y.t < x.t - 1|abs(y.t - x.t) < 5]: "
       "(forall z in [d|e] where z.t [<|<=] x.t and [z.t > y.t|y.t <= z.t]: [Q(z)|Q(z) or P(z)|z.k > 0]) and U(y)",
       "forallA x in d: exists y in d where y.t >= x.t[| + 2| - 2]: [P(y)|P(y) and Q(y)] and "
       "(forall z in d where [|z.h = x.h and ]z.t >= x.t and z.t < y.t[| + 1| and z.t < x.t + 3]: [Q(z)|Q(z) or P(x)])",
       "forallA x in d: [forall|exists] y in d where y.g = x.g and y.t > x.t and "
       "[(forall z in d where z.g = x.g and z.t > x.t: z.t >= y.t)|"
       "(not exists z in d where z.g = y.g and z.t > x.t: z.t < y.t)]: [P(y)|P(x) -> P(y)|abs(y.v - x.v) < 1]"},
      11, 12);
}

TEST_CASE("joins with means over long windows agree with the naive evaluator") {
  Random random(1, "means");
  testing::ToyGrounding grounding(frames_signature + R"(
    axiom a: forall[mean] x in e where x.t < 9: forall[mean] y in d where y.t > x.t: Q(y) -> P(y)
    axiom b: forall[mean] x in e where x.t < 9: forall[hmean] y in d where y != x: P(y)
    axiom c: forall[mean] x in e where x.t < 9: exists[pmean 3] y in d where abs(y.t - 20 * x.t) < 70: P(y))",
                                  random_frames(random, 300));
  const std::vector<Finding> findings = grounding.findings();
  for (std::size_t i = 0; i < findings.size(); ++i)
    testing::compare_with_naive(grounding, *testable_statements(grounding.theory())[i], findings[i]);
}

TEST_CASE("joins: the best stop of any stretch is the one that a walk finds") {
  Random random(1, "stops");
  for (int trial = 0; trial < 40; ++trial) {
    const auto logic = static_cast<Logic>(trial % 4);
    std::vector<double> goals(1 + random.index(200)), tolls(goals.size());
    for (std::size_t j = 0; j < goals.size(); ++j) {  // Rising goals and falling tolls are the hard case.
      const double along = static_cast<double>(j) / static_cast<double>(goals.size());
      goals[j] = 0.7 * along + random.uniform(0, 0.3);
      tolls[j] = 1 - 0.7 * along - random.uniform(0, 0.1);
    }
    const eval::BestStops stops(logic, goals, tolls);
    for (int query = 0; query < 20; ++query) {
      const auto first = static_cast<std::uint32_t>(random.index(goals.size()));
      const auto last = static_cast<std::uint32_t>(first + 1 + random.index(goals.size() - first));
      const double before = random.uniform(0.5, 1);
      std::vector<double> degrees;
      for (double toll = before; first + degrees.size() < last;) {
        toll = std::min(toll, tolls[first + degrees.size()]);
        degrees.push_back(conjunction(logic, goals[first + degrees.size()], toll));
      }
      CHECK(degrees.at(stops.best({first, last}, before).position - first) ==
            Approx(*std::max_element(degrees.begin(), degrees.end())).margin(1e-14));
    }
  }
}

TEST_CASE("joins leave only a few instances for each row to evaluate") {
  constexpr std::size_t rows = 2000;
  std::string table = "t,g,h,k,p\n";
  for (std::size_t i = 0; i < rows; ++i) table += fmt::format("{},{},{},1,0.{}\n", i, i / 4, i % 500, i % 9 + 1);
  testing::ToyGrounding grounding(R"(
    data d = "d.csv"
    relation r(d, d) = "r.csv"
    predicate P(x) = x.p
    predicate L = rwtn(x, y in d)
    predicate Same(x, y) = x.g = y.g)",
                                  table);
  grounding.relate("r", {{0, 1, 2}, {1, 0, 7}});
  // L counts the instances, since it is about both variables.
  for (const std::string formula :
       {"x, y in d where y.t = x.t + 1: L(x, y)", "x, y in d where abs(x.t - y.t) <= 2: L(x, y)",
        "x, y in d: Same(x, y) or x.h = y.h -> L(x, y)", "x, y in d: P(x) -> (r(x, y) -> L(x, y))",
        "x, y in d: (r(x, y) <-> r(y, x)) or L(x, y)", "x, y in d: P(x) and P(y) -> x.g != y.g or L(x, y)",
        "x, y in d where y.t >= x.t and y.g <= x.g: L(x, y)",
        "x in d: exists y in d: y.t > x.t and y.t < x.t + 4 and L(x, y)"}) {
    INFO(formula);
    grounding.evaluations = 0;
    CHECK(grounding.finding("forall " + formula).counts->instances > 0);
    CHECK(grounding.evaluations > 0);
    CHECK(grounding.evaluations <= 8 * rows);
  }
}

TEST_CASE("joins on decimals, huge whole numbers and times find what a scan finds") {
  std::string table = "tenths,huge,day,g\n";
  Random random(1, "exact");
  for (int row = 0; row < 150; ++row) {
    const std::size_t step = random.index(25);
    table += fmt::format("{}.{},{},2024-02-{:02},{}\n", step / 10, step % 10, (std::uint64_t{1} << 60U) + step,
                         step + 1, random.index(2));
  }
  testing::ToyGrounding grounding(R"(data d = "d.csv")", table);
  for (const std::string condition :
       {"y.tenths = x.tenths + 0.1", "abs(y.tenths - x.tenths) <= 0.3", "abs(y.tenths - x.tenths) < 0.3",
        "y.tenths * 3 = x.tenths", "y.huge = x.huge + 1", "y.huge > x.huge", "abs(x.huge - y.huge) <= 2",
        "y.day > x.day", "y.day >= x.day and y.huge <= x.huge", "y.huge < x.huge + 2 and y.tenths > x.tenths"}) {
    INFO(condition);
    // No index sees into the `abs` of a formula.
    const auto scanned = grounding.finding("forall x, y in d where abs(" + condition + ") > 0: x.g = y.g").counts;
    const auto joined = grounding.finding("forall x, y in d where " + condition + ": x.g = y.g").counts;
    CHECK(scanned->instances > 0);
    CHECK(joined->instances == scanned->instances);
    CHECK(joined->failing == scanned->failing);
  }
}

TEST_CASE("joins refuse a bad cell only where a scan would") {
  testing::ToyGrounding grounding(R"(
    data d = "d.csv"
    predicate P(x) = x.p
    predicate Ratio(x, y) = 1 / (x.v - y.v) > 0)",
                                  "t,v,p,m\n1,1,7,1\n2,2,0.2,NA\n3,2,0.9,3\n");
  // The first row has no degree, but it comes after no other.
  CHECK(grounding.finding("forall x in d where x.t < 3: exists y in d where y.t > x.t: P(y)").degree == Approx(0.9));
  CHECK_THROWS_AS(grounding.finding("forall x in d: exists y in d where y.t >= x.t: P(y)"), InputError);
  CHECK(grounding.finding("forall x, y in d where Ratio(x, y) and x.v != y.v: x.t > y.t").counts->instances == 2);
  CHECK_THROWS_AS(grounding.finding("forall x, y in d where y.m = x.m + 2: x.t < y.t"), InputError);
  CHECK(grounding.finding(R"(forall x, y in d where x.m != "NA" and y.m != "NA" and y.m = x.m + 2: x.t < y.t)")
            .counts->instances == 1);
}

}  // namespace
}  // namespace ceptor
