#include "engine/streaming.hpp"

#include <fmt/format.h>

#include <set>

#include "support/random.hpp"
#include "tests/harness/harness.hpp"
#include "tests/harness/scratch.hpp"

namespace ceptor {
namespace {

const std::string streamed_theory = R"(data d = "d.csv"
  data other = "other.csv"
  data late = d where n >= 2500
  predicates = columns(d, "s_*")
  axiom elsewhere: forall x, y in other: x.v < y.v
  axiom rule: forall x in d: a(x) and b(x) -> c(x)
  axiom ties: forall x in d: c(x)
  axiom fine: forall x in d: x.n >= 0
  axiom mean >= 0.9: forall[mean] x in late where x.kind = "cat": a(x) -> b(x)
  axiom share: forall[90%] x in d: a(x) -> b(x)
  axiom some: exists x in d: x.n = 4000 and a(x)
  axiom spelled: forall x in d where x.kind = "dog": x.n != 4990
)";

void write_streamed_data(const testing::Scratch& scratch, const std::string& last_line = "") {
  Random random(1, "stream");
  std::string table = "n,kind,s_a,s_b,s_c\n";
  for (int row = 0; row < 5000; ++row) {
    table += fmt::format("{},{},{:.4f},{:.4f},{}\n", row,
                         row == 4990    ? "Dog"
                         : row % 2 == 0 ? "cat"
                                        : "dog",
                         random.uniform(), random.uniform(), random.index(3) == 0 ? 0.25 : 0.75);
  }
  scratch.write("d.csv", table + last_line);
  scratch.write("other.csv", "v\n1\n2\n");
}

struct StreamedRun {
  std::vector<std::string> findings;
  std::multiset<std::string> failures;
  bool has_held_all_rows = false;
};

StreamedRun check_in_parts(const std::filesystem::path& theory, std::size_t part_bytes) {
  engine::SessionState session({.theory = theory});
  session.model().catalog().set_part_bytes(part_bytes);
  StreamedRun run;
  const auto list = [&](const FailingInstance& failure) {
    const auto& [variable, dataset, row] = failure.binding.back();
    run.failures.insert(
        fmt::format("{} {} {} {}", failure.assertion, dataset->id(row), dataset->line(row), failure.degree));
    run.has_held_all_rows = run.has_held_all_rows || dataset->size() == 5000;
  };
  for (PartialFinding& part :
       engine::judge_streaming(session, testable_statements(session.theory()), {.on_failure = list})) {
    const Finding finding = conclude(std::move(part));
    std::string& text = run.findings.emplace_back(
        fmt::format("{} {} {} {}", finding.name, name_of(finding.verdict), finding.reason, finding.degree.value()));
    for (const Witness& witness : finding.witnesses)
      text += fmt::format("; {} {} {}", witness.binding[0].id, witness.binding[0].line, witness.parts.back().degree);
  }
  return run;
}

TEST_CASE("streaming gives exactly the findings and failures of the whole table") {
  const testing::Scratch scratch;
  write_streamed_data(scratch);
  const std::filesystem::path theory = scratch.write("t.cpt", streamed_theory);
  const StreamedRun whole = check_in_parts(theory, 1U << 30U);
  CHECK(whole.has_held_all_rows);
  CHECK(whole.findings.back().starts_with("spelled undecided"));
  for (const std::size_t part_bytes : {9000, 50'000}) {
    const StreamedRun streamed = check_in_parts(theory, part_bytes);
    CHECK(!streamed.has_held_all_rows);
    CHECK(streamed.findings == whole.findings);
    CHECK((streamed.failures == whole.failures));
  }
}

TEST_CASE("streaming leaves a table whole if an axiom needs two of its rows") {
  const testing::Scratch scratch;
  write_streamed_data(scratch);
  const std::string pairs = "axiom pairs: forall x in late: exists y in d where y.n = x.n: a(y)";
  CHECK(check_in_parts(scratch.write("t.cpt", streamed_theory + pairs), 9000).has_held_all_rows);
}

TEST_CASE("streaming refuses a bad score in the last part, at its line") {
  const testing::Scratch scratch;
  const std::filesystem::path theory = scratch.write("t.cpt", streamed_theory);
  for (const std::string score : {"1.5", "", "high"}) {
    write_streamed_data(scratch, "5000,cat,0.5," + score + ",0.5\n");
    CHECK_CONTAINS(testing::error_of([&] { check_in_parts(theory, 9000); }), "d.csv:5002");
  }
}

}  // namespace
}  // namespace ceptor
