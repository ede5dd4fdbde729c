#include <fmt/format.h>

#include "support/archive.hpp"
#include "support/parallel.hpp"
#include "tests/eval/naive.hpp"
#include "tests/eval/toy_grounding.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor {
namespace {

const std::string score_signature = R"(
  data d = "d.csv"
  data e = d where n > 1
  relation r(d, d) = "r.csv"
  predicate A(x) = x.a
  predicate B(x) = x.b
  predicate C(x) = x.c
  predicate D(x) = x.d
  predicate L = rwtn(x, y in d)
)";

/// Scores that are spread out, that are mostly near 0, that tie, and that lie at the thresholds.
std::string score_table(Random& random, std::size_t rows) {
  const std::vector<double> edges{0, 1, 0.5, 0.5 + 1e-12, 0.5 - 1e-12, 0.25, 0.75, 0.125, 0.9, 0.1, 1e-300, 1 - 1e-16};
  std::string table = "n,a,b,c,d\n";
  for (std::size_t row = 0; row < rows; ++row) {
    table += fmt::format("{},{},{},{},{}\n", random.index(5), random.uniform(), std::pow(random.uniform(), 12),
                         random.index(9) == 0 ? 0.9 : 0.1, edges[random.index(edges.size())]);
  }
  return table;
}

std::string any_of(Random& random, const std::vector<std::string>& choices) {
  return choices[random.index(choices.size())];
}

std::string proposition(Random& random, int depth) {
  if (depth == 0 || random.index(6) == 0)
    return any_of(random, {"A(x)", "B(x)", "B(x)", "C(x)", "D(x)", "D(x)", "x.n > 2", "x.a < x.d"});
  if (random.index(5) == 0) return "not " + proposition(random, depth - 1);
  const std::string left = proposition(random, depth - 1);
  const std::string connective = any_of(random, {" and ", " and ", " or ", " or ", " -> ", " -> ", " <-> ", " => "});
  return "(" + left + connective + proposition(random, depth - 1) + ")";
}

std::string random_rules(Random& random, std::string_view logic, int count) {
  std::string theory = score_signature + fmt::format("logic {}\n", logic);
  for (int i = 0; i < count; ++i) {
    const std::string bound = any_of(random, {"", "", "", " >= 0.9", " >= 0.25", " >= 1"});
    const std::string range = any_of(random, {"d", "d", "e", "d where A(x)", "d where A(x) and D(x)"});
    theory += fmt::format("axiom a{}{}: forall x in {}: {}\n", i, bound, range, proposition(random, 3));
  }
  return theory;
}

/// With every number in full.
std::string digest(const Finding& finding) {
  std::string text = fmt::format("{} {} {} {} {}", finding.formula, name_of(finding.verdict), finding.reason,
                                 finding.degree.value(), finding.counts.value().support);
  for (const Witness& witness : finding.witnesses) {
    text += fmt::format("; {} {}", witness.degree, witness.parts.back().degree);
    for (const Witness::Individual& individual : witness.binding) text += " " + individual.id;
  }
  return text;
}

std::vector<PartialFinding> judge_all(Grounding& grounding, const ScanOptions& options) {
  return judge_part(grounding, testable_statements(grounding.theory()), {}, options);
}

std::vector<std::string> digests(const std::vector<PartialFinding>& parts) {
  std::vector<std::string> texts;
  texts.reserve(parts.size());
  for (const PartialFinding& part : parts) texts.push_back(digest(conclude(part)));
  return texts;
}

std::string ids_of(const FailingInstance& failure) {
  std::string ids;
  for (const auto& individual : failure.binding) ids += individual.dataset->id(individual.row) + " ";
  return ids;
}

TEST_CASE("scan: masks and bounds give exactly what computing every degree gives") {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    Random random(seed, "sieve");
    const std::string theory = random_rules(random, logic_names[seed % 4], 60);
    testing::ToyGrounding grounding(theory, score_table(random, seed < 4 ? 4500 : 2049));
    // A histogram needs every degree, and a listing makes several tasks of these rows.
    const std::vector<std::string> expected = digests(judge_all(grounding, {.histogram_bins = 1}));
    const std::vector<std::string> sifted = digests(judge_all(grounding, {}));
    for (std::size_t i = 0; i < expected.size(); ++i) CHECK(sifted[i] == expected[i]);
    if (seed >= 2) continue;
    run_with_threads(3, [&] { CHECK(digests(judge_all(grounding, {.on_failure = [](const auto&) {}})) == expected); });
  }
}

TEST_CASE("scan: masks and bounds agree with the naive evaluator") {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    Random random(seed, "naive sieve");
    testing::ToyGrounding grounding(score_signature + fmt::format("logic {}\n", logic_names[seed]) + R"(
      axiom a: forall x in d: A(x) and B(x) -> C(x)
      axiom b: forall x in e: A(x) or B(x) -> C(x) and not B(x)
      axiom c: forall x in d where A(x): B(x) <-> x.n > 2)",
                                    score_table(random, 1500));
    const std::vector<Finding> findings = grounding.findings();
    for (std::size_t i = 0; i < findings.size(); ++i) {
      const Statement& axiom = *testable_statements(grounding.theory())[i];
      std::vector<double> failing;
      std::size_t support = 0;
      double least = 1;
      testing::NaiveEvaluator naive(grounding, axiom.logic);
      for (const auto& instance : naive.instances(axiom.as<Assertion>()->formula)) {
        support += instance.is_in_support ? 1 : 0;
        least = std::min(least, instance.body.degree);
        if (!instance.body.is_true) failing.push_back(instance.body.degree);
      }
      std::ranges::sort(failing);
      CHECK(findings[i].degree.value() == Approx(least).margin(1e-12));
      CHECK(findings[i].counts.value().support == support);
      CHECK(findings[i].counts.value().failing == failing.size());
      for (std::size_t k = 0; k < 5; ++k)
        CHECK(findings[i].witnesses.at(k).degree == Approx(failing.at(k)).margin(1e-12));
    }
  }
}

const std::string mixed_axioms = score_signature + R"(
  axiom plain: forall x in d: A(x) -> C(x)
  axiom mean: forall[mean] x, y in d: A(x) and B(y) -> D(x)
  axiom harmonic: forall[hmean] x, y in e where x.n = y.n: A(x) or B(y)
  axiom power: exists[pmean 3.5] x, y in d: B(x) and D(y)
  axiom share: forall[80%] x, y in d: A(x) -> A(y)
  axiom mirrored: forall x, y in d: L(x, y) -> L(y, x)
  axiom ties: forall x, y in d: C(x) -> C(y)
  axiom indexed: forall[mean] x, y in d: r(x, y) -> B(y)
  axiom some: exists x, y in d: r(x, y) and x.n > 9
  axiom vacuous: forall x in d: forall y in d where x.n > y.n + 9: A(y)
  axiom rare: forall x in d: forall y in d where r(x, y): x.n < 9)";

TEST_CASE("scan: stored shards merge in any order into exactly the whole") {
  Random random(1, "shards");
  testing::ToyGrounding grounding(mixed_axioms, score_table(random, 100));
  grounding.relate("r", {{0, 1, 1}, {1, 2, 3}});
  const std::vector<std::string> whole = digests(judge_all(grounding, {}));
  for (const std::vector<std::size_t>& order : {std::vector<std::size_t>{1, 0}, {4, 2, 6, 0, 1, 5, 3}}) {
    std::vector<PartialFinding> merged;
    for (const std::size_t shard : order) {
      ArchiveWriter writer;
      writer(judge_all(grounding, {.shard = shard, .shards = order.size()}));
      const std::string bytes = writer.take();
      std::vector<PartialFinding> parts;
      ArchiveReader(bytes, "part")(parts);
      CHECK(parts[0].evidence.value().tally.instances < 100);
      for (std::size_t i = 0; i < merged.size(); ++i) merged[i].merge(parts[i]);
      if (merged.empty()) merged = parts;
    }
    CHECK(digests(merged) == whole);
  }
}

TEST_CASE("scan: each instance that `failing` counts is listed once, in one order on any number of threads") {
  Random random(2, "failures");
  testing::ToyGrounding grounding(mixed_axioms, score_table(random, 50));
  grounding.relate("r", {{0, 1, 1}, {1, 2, 3}});
  const std::vector<Finding> findings = grounding.findings();
  const auto listed_on = [&](int threads) {
    std::vector<std::pair<std::size_t, std::string>> listed;
    const auto add = [&](const FailingInstance& failure) { listed.emplace_back(failure.assertion, ids_of(failure)); };
    run_with_threads(threads, [&] { judge_all(grounding, {.on_failure = add}); });
    return listed;
  };
  const auto listed = listed_on(1);
  CHECK((listed == listed_on(4)));
  CHECK(std::set(listed.begin(), listed.end()).size() == listed.size());
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const std::size_t count = std::ranges::count_if(listed, [&](const auto& one) { return one.first == i; });
    CHECK(count == findings[i].counts.value().failing);
  }
}

TEST_CASE("scan: failures that are too many to wait in memory are listed once, too") {
  std::string table = "n\n";
  for (int row = 0; row < 33'000; ++row) table += fmt::format("{}\n", row);
  testing::ToyGrounding grounding(R"(data d = "d.csv"
    axiom a: forall[mean] x, y in d where x.n < 17: x.n + y.n < 0)",
                                  table);
  std::uint64_t count = 0, sum = 0;
  const auto add = [&](const FailingInstance& failure) {
    ++count;
    sum += failure.binding[0].row + failure.binding[1].row;
  };
  CHECK(judge_all(grounding, {.on_failure = add}).front().failing() == 17 * 33'000);
  CHECK(count == 17 * 33'000);
  CHECK(sum == 33'000ULL * (16 * 17 / 2) + 17ULL * (32'999ULL * 33'000 / 2));
}

TEST_CASE("scan: a new failure is the first witness, however mild") {
  std::string table = "a\n";
  for (int row = 0; row < 3000; ++row) table += row == 2500 ? "0.4\n" : row % 2 == 0 ? "0.1\n" : "0.9\n";
  testing::ToyGrounding grounding(R"(data d = "d.csv"
    predicate A(x) = x.a
    axiom sifted: forall x in d: A(x)
    axiom averaged: forall[mean] x in d: A(x))",
                                  table);
  const auto is_known = [](const FailingInstance& failure) { return failure.binding[0].row != 2500; };
  for (const PartialFinding& part : judge_all(grounding, {.is_known = is_known})) {
    CHECK(part.failing() == 1500);
    CHECK(part.known_failures() == 1499);
    const std::vector<Witness> witnesses = conclude(part).witnesses;
    CHECK(witnesses.at(0).binding[0].line == 2502);
    CHECK(witnesses.at(1).binding[0].line == 2);
  }
}

}  // namespace
}  // namespace ceptor
