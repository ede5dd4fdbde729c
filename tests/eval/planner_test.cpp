#include <fmt/format.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "tests/eval/agreement.hpp"

namespace ceptor {
namespace {

using testing::compare_with_naive;
using testing::ToyGrounding;

const std::string toy_signature = R"(
  data d = "d.csv"
  data e = d where n > 1
  relation r(d, d) = "r.csv"
  relation t(d, d, d) = "t.csv"
  predicate P(x) = x.p
  predicate Q(x, y) = x.q * y.p
  predicate U = rwtn(x in d)
  predicate L = rwtn(x, y in d)
)";

std::string random_table(Random& random, std::size_t rows) {
  std::string table = "g,h,n,p,q\n";
  for (std::size_t row = 0; row < rows; ++row) {
    table += fmt::format("g{},g{},{},{},{}\n", random.index(3), random.index(4), random.index(5),
                         random.uniform(0.01, 0.99), random.uniform(0.3, 0.99));
  }
  return table;
}

std::vector<std::vector<Row>> random_tuples(Random& random, std::size_t arity, std::size_t rows) {
  std::set<std::vector<Row>> tuples;
  for (std::size_t i = 0; i < rows * arity * arity; ++i) {
    std::vector<Row> tuple(arity);
    std::generate(tuple.begin(), tuple.end(), [&] { return random.index(rows); });
    tuples.insert(tuple);
  }
  std::vector<std::vector<Row>> columns(arity);
  for (const auto& tuple : tuples) {
    for (std::size_t k = 0; k < arity; ++k) columns[k].push_back(tuple[k]);
  }
  return columns;
}

class RandomFormulas {
 public:
  explicit RandomFormulas(Random& random) : random_(random) {}

  std::string quantifier(int depth) {
    const std::vector<std::string> outer = scope_;
    std::vector<std::string> fresh{"x", "y", "z", "w"};
    std::string binding;
    for (std::size_t count = 1 + random_.index(outer.empty() ? 3 : 2); count > 0; --count) {
      const auto name = fresh.begin() + static_cast<std::ptrdiff_t>(random_.index(fresh.size()));
      binding += *name + pick({" in d", " in d", " in d", " in e"}) + (count > 1 ? ", " : "");
      scope_.push_back(*name);
      fresh.erase(name);
    }
    for (std::size_t count = random_.index(3), i = 0; i < count; ++i) {
      binding += (i == 0 ? " where " : " and ") + (random_.index(4) == 0 ? formula(1) : crisp_atom());
    }
    const std::string body =
        random_.index(3) == 0 ? crisp_atom() + pick({" -> ", " and ", " => "}) + formula(depth) : formula(depth);
    scope_ = outer;
    return pick({"forall", "exists"}) + pick({"", "", "", "[mean]", "[hmean]", "[pmean 2]", "[pmean 3.5]", "[75%]"}) +
           " " + binding + ": " + body;
  }

 private:
  std::string pick(const std::vector<std::string>& choices) { return choices[random_.index(choices.size())]; }

  std::string filled(const std::string& pattern) {
    std::string text;
    for (const char letter : pattern) text += letter == '_' ? pick(scope_) : std::string(1, letter);
    return text;
  }

  std::string crisp_atom() {
    return filled(pick({"r(_, _)", "r(_, _)", "t(_, _, _)", "_ = _", "_ != _", "_.g = _.g", "_.g = _.h", "_.h != _.h",
                        "_.n < _.n", "_.n >= 2", "_.g != \"g1\"", "not r(_, _)"}));
  }

  std::string graded_atom() { return filled(pick({"P(_)", "U(_)", "Q(_, _)", "L(_, _)", "L(_, _)"})); }

  std::string formula(int depth) {
    const std::size_t kind = random_.index(depth == 0 ? 3 : 10);
    if (kind < 3) return kind == 0 ? crisp_atom() : graded_atom();
    if (kind == 3) return "not " + formula(depth - 1);
    if (kind == 4 && scope_.size() < 4) return "(" + quantifier(depth - 1) + ")";
    // The residuum jumps where its operands are equal, so those are atoms, which both evaluators get exactly.
    if (kind == 5) return "(" + graded_atom() + " => " + graded_atom() + ")";
    const std::string left = formula(depth - 1);
    return "(" + left + pick({" and ", " or ", " -> ", " -> ", " <-> "}) + formula(depth - 1) + ")";
  }

  Random& random_;
  std::vector<std::string> scope_;
};

TEST_CASE("the planner agrees with the naive evaluator on random formulas, guards and aggregators") {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    Random random(seed, "planner");
    const std::size_t rows = 1 + seed % 6;
    std::string theory = toy_signature + fmt::format("logic {}\n", logic_names[seed / 6]);
    for (int i = 0; i < 40; ++i) theory += fmt::format("axiom a{}: {}\n", i, RandomFormulas(random).quantifier(2));
    ToyGrounding grounding(theory, random_table(random, rows));
    grounding.relate("r", random_tuples(random, 2, rows));
    grounding.relate("t", random_tuples(random, 3, rows));
    const std::vector<Finding> findings = grounding.findings();
    const std::vector<const Statement*> axioms = testable_statements(grounding.theory());
    for (std::size_t i = 0; i < axioms.size(); ++i) compare_with_naive(grounding, *axioms[i], findings[i]);
  }
}

TEST_CASE("instances that span batches and tasks are each counted once, alike on any number of threads") {
  Random random(1, "many");
  ToyGrounding grounding(toy_signature + R"(
    axiom mirrored: forall[mean] x, y in d: L(x, y) -> not L(y, x)
    axiom joined: forall[hmean] x, y in d where x.g = y.g and x != y: L(x, y) or P(y)
    axiom indexed: forall[pmean 2] x, y in d where x != y: r(x, y) -> U(y)
    axiom nested: forall x in d: exists[mean] y in d where x.n < y.n: Q(x, y))",
                         random_table(random, 70));
  grounding.relate("r", random_tuples(random, 2, 70));
  const auto on_threads = [&](int threads) {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    return tbb::task_arena(threads).execute([&] { return grounding.findings(); });
  };
  const std::vector<Finding> one = on_threads(1), four = on_threads(4);
  for (std::size_t i = 0; i < one.size(); ++i) {
    compare_with_naive(grounding, *testable_statements(grounding.theory())[i], one[i]);
    CHECK(one[i].degree == four[i].degree);
    CHECK(one[i].witnesses.at(2).binding.back().id == four[i].witnesses.at(2).binding.back().id);
  }
}

TEST_CASE("a learned atom is computed once for each pair, however often it is used") {
  Random random(1, "once");
  const std::string table = random_table(random, 100);
  for (const std::string axioms :
       {"axiom a >= 0: forall x, y in d: L(x, y) -> L(y, x)\naxiom b >= 0: forall u, v in d: L(u, v) or P(v)",
        "axiom a >= 0: forall x, y, z in d: L(x, y) and L(y, z) -> L(x, z)"}) {
    ToyGrounding grounding(toy_signature + axioms, table);
    CHECK(grounding.findings()[0].verdict == Verdict::Holds);
    CHECK(grounding.evaluations <= 100 * 101);
  }
}

TEST_CASE("a relation in an antecedent is an index, yet the counts cover every instance") {
  Random random(1, "index");
  ToyGrounding grounding(toy_signature, random_table(random, 20000));
  grounding.relate("r", {{0, 1, 1}, {1, 2, 3}});
  const Finding finding = grounding.finding("forall[mean] x, y, z in d where x != z: r(x, y) and r(y, z) -> r(x, z)");
  CHECK(finding.counts->instances == std::uint64_t{20000} * 20000 * 19999);
  CHECK(finding.counts->support == 2);
  CHECK(finding.counts->failing == 2);
  CHECK(finding.verdict == Verdict::Undecided);
}

TEST_CASE("drawn instances pass the guard and cover the binding evenly") {
  Random random(1, "draw");
  ToyGrounding grounding(toy_signature, random_table(random, 400));
  const Subset* all = &grounding.data({"d"});
  for (const std::string text : {"x.n < y.n", "x.g = y.g"}) {
    const Expr guard = resolve_formula(parse_expression(text), grounding.theory(), {{"x", "d"}, {"y", "d"}});
    const Instances drawn = draw_instances(grounding, {{"x", all}, {"y", all}}, &guard, Logic::Product, 1000, random);
    CHECK(degrees_of(grounding, guard, Logic::Product, drawn) == std::vector(1000, 1.0));
    CHECK(std::accumulate(drawn.rows[0].begin(), drawn.rows[0].end(), 0.0) / 1000 == Approx(200).margin(20));
  }
}

}  // namespace
}  // namespace ceptor
