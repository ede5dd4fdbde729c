#include <fmt/format.h>

#include "dataset/readers/read.hpp"
#include "logic/eval/cell_values.hpp"
#include "logic/eval/support.hpp"
#include "tests/eval/naive.hpp"
#include "tests/eval/toy_grounding.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor {
namespace {

using testing::error_of;
using testing::ToyGrounding;

const std::string data_theory = "data d = \"d.csv\"\n";

/// Each formula is true of every row, and its negation of none.
void check_all(ToyGrounding& grounding, std::initializer_list<std::string> formulas) {
  for (const std::string& formula : formulas) {
    INFO(formula);
    CHECK(grounding.finding("forall x in d: " + formula).degree == 1);
    CHECK(grounding.finding("exists x in d: not (" + formula + ")").degree == 0);
  }
}

void check_all(const std::string& table, std::initializer_list<std::string> formulas, const std::string& theory = "") {
  ToyGrounding grounding(data_theory + theory, table);
  check_all(grounding, formulas);
}

std::string refusal(const std::string& table, const std::string& formula) {
  return error_of([&] { ToyGrounding(data_theory, table).finding("forall x in d: " + formula); });
}

std::vector<Row> rows_where(const std::string& table, const std::string& condition) {
  return ToyGrounding(data_theory + "data s = d where " + condition, table).data({"s"}).rows;
}

TEST_CASE("values: columns compare by number, by text or by value") {
  check_all("p,q,name,code,flag,upper\n1.0,1,b,007,True,TRUE\n",
            {"x.p = 1", "x.p = x.q", "x.p <= x.q", "x.p != \"1\"", "x.name > \"a\"", "\"c\" > x.name",
             "x.name in {a, b}", "x.p in {2, 1}", "abs(-x.p - 1) = 2", "min(x.p, 0.5, 2) * 2 = x.q", "x.code = 7",
             "x.flag = x.upper", "x.flag = x.q", "x.flag = true", "false != x.flag", "x.q in {true}",
             "x.flag in {true, maybe}", "true", "not false"});
  check_all("a,b\n007,7\n7,7.5\nx,y\n", {"x.a != x.b"});
  check_all("a,b\n-0.0,0\n1e3,1000\nx,x\n2023-01-01,2023-01-01T00:00:00Z\n", {"x.a = x.b"});
  CHECK(rows_where("a\nTrue\nfalse\n", "a = true") == std::vector<Row>{0});
  CHECK(rows_where("true,pred\nu,v\nv,v\n", "true = pred") == std::vector<Row>{1});
}

TEST_CASE("values: whole numbers are exact at any size") {
  check_all(
      "a,b\n72057594037927937,72057594037927938\n-72057594037927938,-72057594037927937\n"
      "18446744073709551614,18446744073709551615\n9007199254740992.0,9007199254740993\n1,2\n",
      {"x.a != x.b", "x.a < x.b", "x.b - x.a = 1", "x.a + 1 = x.b", "max(x.a, x.b) > x.a", "abs(x.a - x.b) = 1",
       "-x.a > -x.b", "x.a + 0.5 < x.b", "1 / (x.b - x.a) = 1", "(x.a + x.b) / 2 > x.a", "Gap(x) = 0.25",
       "x.a != 72057594037927938", "not x.a in {72057594037927936, -72057594037927937}"},
      "predicate Gap(x) = (x.b - x.a) / 4");
  check_all("a\n3037000500\n", {"(x.a + 1) * (x.a - 1) < x.a * x.a", "x.a * x.a = 9223372037000250000"});
  CHECK(rows_where("n\n72057594037927937\n72057594037927938\n", "n > 72057594037927937") == std::vector<Row>{1});
}

TEST_CASE("values: arithmetic forgives its rounding, and nothing more") {
  check_all("a,b,c\n0.7,0.2,0.1\n0.33,0.56,0.11\n",
            {"x.a + x.b + x.c = 1", "sum(x.a, x.b, x.c) >= 1", "1 - x.a - x.b - x.c = 0", "Total(x) = 1",
             "-x.a - x.b = x.c - 1", "x.a + x.b + x.c < 1.00000000000001", "x.a * 1e-30 > 0",
             "min(x.a * 1e20, 1e-9) > 0", "(not A(x)) = x.b + x.c"},
            "predicate Total(x) = x.a + x.b + x.c\npredicate A(x) = x.a");
  check_all("a,b\n0.3,0.30000000000000004\n",
            {"x.a < x.b", "x.a != x.b", "x.b > 0.3", "max(x.a, x.b) > x.a", "x.a + 0.1 - 0.1 = x.b"});
  check_all("t\n1700000000000000\n", {"x.t + 0.1 > x.t", "1 / 3 = 0.3333333333333333", "1e-20 + 1e-30 > 1e-20"});
  check_all("a,b\n0.7,0.6\n", {"(A(x) and B(x)) = 0.3"},
            "logic lukasiewicz\npredicate A(x) = x.a\npredicate B(x) = x.b");
  CHECK_CONTAINS(refusal("a\n0.1\n", "1 / (x.a + 0.2 - 0.3) > 0"), "a divisor is zero");
  ToyGrounding steps(data_theory, "t,ok\n0.2,1\n0.3,0\n0.5,1\n0.6,1\n");
  CHECK(steps.finding("forall x, y in d where y.t = x.t + 0.1: y.ok = 1").reason == "1 of 2 instances fails");
}

TEST_CASE("values: arithmetic on short decimals compares as exact fractions do") {
  Random random(1, "decimals");
  std::string table = "a,b,c,e,below,exact,above\n";
  for (int row = 0; row < 300; ++row) {
    const auto draw = [&] { return static_cast<std::int64_t>(random.index(20001)) - 10000; };
    const std::int64_t a = draw(), b = draw(), c = draw(), e = draw(), result = (a - b) * c + 100 * e;
    table += fmt::format("{}e-2,{}e-2,{}e-2,{}e-2,{}9999e-8,{}e-4,{}0001e-8\n", a, b, c, e, std::abs(result) + 6,
                         result, std::abs(result) + 7);
  }
  check_all(table, {"(x.a - x.b) * x.c + x.e = x.exact", "abs((x.a - x.b) * x.c + x.e) + 0.0007 > x.below",
                    "abs((x.a - x.b) * x.c + x.e) + 0.0007 < x.above"});
}

TEST_CASE("values: a float is the decimal that it prints as") {
  Table table;
  table.add("s", std::vector<float>{0.1F});
  table.add("r", std::vector<float>{0.9F});
  table.add("d", std::vector<double>{0.1});
  table.add("n", std::vector<std::int64_t>{72057594037927937});
  ToyGrounding grounding(data_theory + "predicate S(x) = x.s", table_dataset(table, "d", {}, {}));
  check_all(grounding, {"x.s <= 0.1", "x.s = 0.1", "x.r >= 0.9", "x.s < 0.100000001", "x.s > 0.099999999999",
                        "x.s in {0.1}", "S(x) = 0.1", "-x.s = -0.1", "x.s = x.d", "x.s <= x.d", "max(x.s, 0.05) = x.d",
                        "x.s + x.r = 1", "x.s + x.r < 1.000001", "x.n != 72057594037927936"});
}

TEST_CASE("values: dates and times compare as times") {
  check_all(
      "a,b,same\n2023-01-31,2023-02-01,2023-01-31T02:00+02:00\n"
      "2023-03-01T10:00:00+02:00,2023-03-01 09:00:00,2023-03-01 08:00\n"
      "2023-03-01 10:00:00.000000001,2023-03-01 10:00:00.000000002,2023-03-01T10:00:00.000000001Z\n",
      {"x.a < x.b", "x.a != x.b", "x.a = x.same", "x.a >= x.same", "x.a >= 2023-01-31", "2023-1-30 < x.a",
       "x.a < \"2023-03-01T11:00\"", "x.a < 2023-03-01T05:00:00.000000002-05:00", "max(x.a, x.b) > x.same",
       "min(x.a, x.b) = x.same", "max(x.a, x.b) > 2023-01-31"});
  CHECK(rows_where("day\n2023-01-01 00:00:00\n2023-01-02\n", "day in {2023-01-01}") == std::vector<Row>{0});
  CHECK_CONTAINS(refusal("day\n20220105\n", "x.day >= 2023-01-01"),
                 "d.csv:2: column 'day' has '20220105', which is not a time");
  CHECK_CONTAINS(refusal("day\n1/1/2023\n", "x.day != 2023-01-01"), "ISO 8601");
  CHECK_CONTAINS(refusal("day\n2023-01-01\n", "x.day != \"1/1/2023\""), "ISO 8601");
  CHECK_CONTAINS(refusal("a,b\n2/1/2022,12/1/2023\n", "x.a < x.b"), "ISO 8601");
  CHECK_CONTAINS(refusal("day\n2023-01-01\n", "x.day > 2022"), "a time and not a number");
  CHECK_CONTAINS(refusal("day\n20220105\n", "x.day >= 12/1/2023"), "ISO 8601");
  CHECK_CONTAINS(refusal("day\n2023-01-01\n", "x.day >= 2023-02-30"), "no such day");
}

TEST_CASE("values: text is ordered only where its letters don't mislead") {
  for (const auto& [cell, text] : {std::pair("2/1/2022", "12/1/2023"),
                                   {"02.01.2024", "12.01.2023"},
                                   {"Feb 3 2023", "Jan 5 2023"},
                                   {"9:30", "10:00"},
                                   {"9", "10"},
                                   {"2023/9/1", "2023/10/1"}}) {
    CHECK_CONTAINS(refusal(fmt::format("a\n{}\n", cell), fmt::format("x.a < \"{}\"", text)), "letter by letter");
  }
  check_all("day,clock,code\n2023-02-15,09:30,C50.1\n",
            {"x.day >= \"2023-02\"", "x.clock < \"10:00\"", "x.code < \"D48\""});
}

TEST_CASE("values: any mark stands for all missing cells") {
  const std::string table = "id,s,n\n1,ok,1\n2,,NaN\n3,NULL,2\n";
  CHECK(rows_where(table, "s != \"NA\"") == std::vector<Row>{0});
  CHECK(rows_where(table, "missing(s)") == std::vector<Row>{1, 2});
  CHECK(rows_where(table, "not missing(n) and n > 1") == std::vector<Row>{2});
  CHECK(rows_where(table, "n in {1, \"NA\"}") == std::vector<Row>{0, 1});
  check_all(table, {"x.s in {ok, \"\"}", "missing(x.s) <-> x.id > 1"});
  ToyGrounding grounding(data_theory, table);
  for (const std::string formula :
       {"forall x in d: not missing(x.n) -> x.n > 0", "forall x in d: missing(x.n) or not x.n > 5",
        "forall[90%] x in d: not missing(x.n) and x.n > 1 -> x.id = 3", "exists x in d: not missing(x.n) and x.n = 2",
        "forall x in d: x.id = 2 -> missing(x.n)"}) {
    INFO(formula);
    CHECK(grounding.finding(formula).verdict == Verdict::Holds);
  }
  CHECK(grounding.finding("forall x in d: missing(x.n) or x.n > 1").counts->failing == 1);
  CHECK_CONTAINS(refusal(table, "x.s = \"ok\""), "d.csv:3");
}

TEST_CASE("values: ranks follow the exact order") {
  const Subset all = whole(parse_dataset("n\n72057594037927938\n0.5\n72057594037927937\n0.50\n", "d.csv"));
  eval::CellValues cells;
  const std::uint32_t* ranks = cells.ranks(all.dataset->column("n", {}), all);
  CHECK(std::vector(ranks, ranks + 4) == std::vector<std::uint32_t>{2, 0, 1, 0});
}

TEST_CASE("values: near spellings that would change a verdict leave it undecided") {
  const std::string table = "label,guess,s\ncat,cat,0.9\nCat,cat,0.1\ntraffic_light,dog,0.1\ntraffic light,dog,0.9\n";
  const std::string theory = data_theory +
                             "data cats = d where label = \"cat\"\ndata kept = cats where s > 0\n"
                             "predicate Cat(x) = x.label = \"cat\"\n";
  ToyGrounding grounding(theory, table);
  for (const std::string formula :
       {"forall x in d where x.label = \"cat\": x.s > 0.5", "forall x in kept: x.s > 0.5",
        "forall x in d: Cat(x) -> x.s > 0.5", "forall x in d where x.label in {\"traffic light\"}: x.s > 0.5",
        "forall x in d: x.label = x.guess -> x.s > 0.5", "forall x, y in d where x.label = y.label: x.s = y.s"}) {
    INFO(formula);
    const Finding finding = grounding.finding(formula);
    CHECK(finding.verdict == Verdict::Undecided);
    CHECK_CONTAINS(finding.reason, "taken as one");
  }
  CHECK(eval::loose_key("Caf\u00C9.") == eval::loose_key("cafe\u0301"));
  CHECK(eval::loose_key("A-") != eval::loose_key("A"));
  CHECK(grounding.finding("forall x in cats: x.s > 0").verdict == Verdict::Holds);
  CHECK(grounding.finding("forall x in d where x.guess = \"dog\": x.label != \"cat\"").verdict == Verdict::Holds);
  CHECK(
      ToyGrounding(theory + "axiom a: forall x in cats: x.s > 0.5 with spelling: exact", table).findings()[0].verdict ==
      Verdict::Holds);
}

TEST_CASE("values: finding a rule's antecedent changes none of its degrees") {
  Random random(1, "antecedents");
  const std::function<std::string(int)> formula = [&](int depth) -> std::string {
    const std::array atoms{"P(x)", "Q(x)", "R(x)", "S(x)", "x.a != 1", "x.a != 2"};
    const std::array connectives{"and", "or", "or", "->", "->", "=>"};
    if (depth == 0) return atoms[random.index(atoms.size())];
    if (random.index(3) == 0) return "not " + formula(depth - 1);
    const std::string left = formula(static_cast<int>(random.index(depth))), right = formula(depth - 1);
    return fmt::format("({} {} {})", left, connectives[random.index(connectives.size())], right);
  };
  ToyGrounding grounding(
      data_theory + "predicate P(x) = 0.2\npredicate Q(x) = 0.45\npredicate R(x) = 0.6\npredicate S(x) = 0.9",
      "a\n1\n");
  for (int trial = 0; trial < 400; ++trial) {
    const auto logic = static_cast<Logic>(trial % 4);
    const Expr rule = resolve_formula(parse_expression("forall[mean] x in d: " + formula(3)), grounding.theory());
    INFO(print(rule));
    testing::NaiveEvaluator naive(grounding, logic);
    const auto before = naive.instances(rule)[0].body;
    const auto after = naive.instances(eval::with_antecedents(rule, grounding.theory(), logic))[0].body;
    CHECK(after.degree == Approx(before.degree).margin(1e-12));
    CHECK(after.is_true == before.is_true);
  }
}

TEST_CASE("values: equal rules get equal support") {
  std::string table = "a,b,c\n0.95,0.05,0.9\n0.95,0.95,0.9\n0.95,0.95,0.1\n";
  for (int row = 0; row < 97; ++row) table += "0.02,0.02,0.9\n";
  ToyGrounding grounding(data_theory +
                             "predicate A(x) = x.a\npredicate B(x) = x.b\npredicate C(x) = x.c\n"
                             "predicate Rule(z) = not A(z) or B(z)",
                         table);
  const auto same = [&](const std::string& rule, std::initializer_list<std::string> others) {
    const Finding expected = grounding.finding("forall[95%] x in d: " + rule);
    CHECK(expected.verdict == Verdict::Violated);
    for (const std::string& other : others) {
      INFO(other);
      const Finding found = grounding.finding("forall[95%] x in d: " + other);
      CHECK(found.counts->support == expected.counts->support);
      CHECK(found.verdict == expected.verdict);
      CHECK(*found.degree == Approx(*expected.degree));
    }
  };
  same("A(x) -> B(x)", {"not A(x) or B(x)", "B(x) or not A(x)", "not (A(x) and not B(x))", "not B(x) -> not A(x)",
                        "Rule(x)", "(A(x) -> B(x)) and (B(x) -> true)"});
  same("A(x) and C(x) -> B(x)", {"A(x) -> C(x) -> B(x)", "B(x) or not (A(x) and C(x))", "A(x) -> not C(x) or B(x)"});
  same("A(x) -> not B(x)", {"not (A(x) and B(x))", "not A(x) or not B(x)"});
  same("x.a = 0.95 -> B(x)", {"x.a != 0.95 or B(x)"});
  CHECK(grounding.finding("forall[95%] x in d: not not (A(x) -> B(x))").verdict == Verdict::Holds);  // 99 of 100.
  CHECK(grounding.finding("forall x in d where x.a < 0.5: not A(x) or B(x)").verdict == Verdict::Unchecked);
  CHECK(grounding.finding("forall x in d where x.a < 0.5: not (A(x) and B(x))").verdict == Verdict::Holds);
}

}  // namespace
}  // namespace ceptor
