// Merged parts are the whole run, byte for byte.
#include <fmt/format.h>

#include <set>

#include "ceptor/ceptor.hpp"
#include "support/random.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor {
namespace {

const std::string rowwise_theory = R"(data d
data e
predicates = columns(d, "s_*")
conceptor A = [0.9]
conceptor B = [0.1]
axiom inclusion: A <= B
axiom cats: forall x in d: cat(x) -> animal(x)
axiom mean: forall[mean] x in d: cat(x) or animal(x) with severity: warning
axiom share: forall[60%] x in d: cat(x) -> animal(x)
axiom some: exists x in d: cat(x) and animal(x)
axiom never: forall x in d where x.g = 99: cat(x)
axiom others: forall x, y in e: x.g <= y.g
claim few: forall x in e: x.g = 1
)";

/// The rows `first` to `last` of one random table.
Table random_scores(std::size_t first, std::size_t last) {
  Random random(11, "scores");
  std::vector<double> cat, animal, group;
  for (std::size_t row = 0; row < last; ++row) {
    for (std::vector<double>* column : {&cat, &animal}) column->push_back(static_cast<double>(random.index(21)) / 20);
    group.push_back(static_cast<double>(random.index(9)));
  }
  for (std::vector<double>* column : {&cat, &animal, &group})
    column->erase(column->begin(), column->begin() + static_cast<std::ptrdiff_t>(first));
  return Table().add("s_cat", cat).add("s_animal", animal).add("g", group);
}

Inputs shard_inputs(const std::string& text, const Table& scores = random_scores(0, 90)) {
  return {.data = {{"d", scores}, {"e", random_scores(0, 7)}}, .text = text};
}

std::string all_formats(const CheckResult& result) {
  std::string text;
  for (const report::Format format : {report::Format::Json, report::Format::Html})
    text += report::render(std::vector<report::CheckRun>{{result}}, {format});
  return text;
}

std::function<void(const Failures&)> collect_into(std::multiset<std::string>& rows) {
  return [&rows](const Failures& batch) {
    for (std::size_t row = 0; row < batch.size(); ++row)
      rows.insert(fmt::format("{} {} {}", batch.axiom[row], batch.variables[0][row], batch.place[row]));
  };
}

TEST_CASE("shards merge into the whole run, with its failures and its baseline") {
  const Inputs inputs = shard_inputs(rowwise_theory + R"(axiom pairs: forall[mean] x, y in d: cat(x) -> animal(y)
    axiom joined: forall x, y in d: x.g = y.g -> (cat(x) -> cat(y))
    axiom found: exists x, y in d: x.g = y.g and cat(x) and not cat(y)
    axiom nested: forall x in d: exists y in d: x.g = y.g and cat(y))");
  const testing::Scratch scratch;
  FailuresFile file(scratch.path("known.csv"));
  check(inputs,
        {.only = {"cats", "joined", "inclusion"}, .on_failures = [&](const Failures& batch) { file.add(batch); }});
  file.commit();
  std::multiset<std::string> whole_failures;
  CheckOptions options{
      .wants_pictures = true, .baseline = scratch.path("known.csv"), .on_failures = collect_into(whole_failures)};
  const std::string whole = all_formats(check(inputs, options));
  for (const std::size_t count : {1, 2, 7}) {
    std::multiset<std::string> failures;
    options.on_failures = collect_into(failures);
    std::vector<Part> parts;
    for (std::size_t index = count; index > 0; --index)
      parts.push_back({Session(inputs).check_part({index, count}, options)});
    CHECK(all_formats(merge(parts).result) == whole);
    CHECK((failures == whole_failures));
  }
}

TEST_CASE("pieces of a table merge into the whole run") {
  std::multiset<std::string> whole_failures, failures;
  const std::string whole =
      all_formats(check(shard_inputs(rowwise_theory), {.on_failures = collect_into(whole_failures)}));
  const std::vector<std::size_t> cuts{0, 1, 40, 90};
  std::vector<Part> parts;
  for (std::size_t index = 1; index < cuts.size(); ++index) {
    Session session(shard_inputs(rowwise_theory, random_scores(cuts[index - 1], cuts[index])));
    parts.push_back({session.check_part({index, 3, "d", cuts[index - 1]}, {.on_failures = collect_into(failures)})});
  }
  CHECK(all_formats(merge(parts).result) == whole);
  CHECK((failures == whole_failures));
}

TEST_CASE("only data that is seen a row at a time can be split") {
  const auto splits = [](const std::string& more) {
    return Session(shard_inputs(rowwise_theory + more)).splittable().contains("d");
  };
  CHECK(splits(""));
  CHECK(!splits("axiom z: forall x, y in d: cat(x) -> cat(y)"));
  CHECK(!splits("axiom z: forall x in e: exists y in d: cat(y)"));
  CHECK(!splits("axiom z: 1 and (exists y in d: cat(y))"));
  CHECK(!splits("data few = d where g = 1\npredicate Q(x) = exists y in few: x.g = y.g\naxiom z: forall x in d: Q(x)"));
  CHECK(!splits("individual first = d[\"1\"]"));
  CHECK_CONTAINS(testing::error_of([] {
                   Session(shard_inputs(rowwise_theory)).check_part({1, 2, "e"});
                 }),
                 "can't be checked piece by piece");
}

TEST_CASE("parts that are missing, repeated, damaged or from other inputs are refused") {
  const auto part = [](const Inputs& inputs, const Shard& shard, const CheckOptions& options = {}) {
    return Part{Session(inputs).check_part(shard, options)};
  };
  const Inputs inputs = shard_inputs(rowwise_theory);
  const Part first = part(inputs, {1, 2}), second = part(inputs, {2, 2});
  const auto beside_first = [&](const Part& other) { return testing::error_of([&] { merge({first, other}); }); };
  CHECK(beside_first(second) == "no error");
  CHECK_CONTAINS(testing::error_of([&] { merge({second}); }), "shard 1/2 is missing");
  CHECK_CONTAINS(beside_first(first), "given twice");
  CHECK_CONTAINS(beside_first(part(inputs, {2, 3})), "the number of shards");
  CHECK_CONTAINS(beside_first(part(inputs, {2, 2}, {.allows_unchecked = true})), "the options");
  CHECK_CONTAINS(beside_first(part(shard_inputs(rowwise_theory + "axiom z: 1"), {2, 2})), "the theory");
  CHECK_CONTAINS(beside_first(part(shard_inputs(rowwise_theory, random_scores(1, 91)), {2, 2})), "content of 'd'");
  CHECK_CONTAINS(beside_first({"axiom,x\n"}), "no part");
  for (std::size_t at = 0; at < second.bytes.size(); at += 37) {
    Part changed = second;
    changed.bytes[at] ^= 1;
    CHECK(beside_first(changed) != "no error");
    CHECK(beside_first({second.bytes.substr(0, at)}) != "no error");
  }
}

}  // namespace
}  // namespace ceptor
