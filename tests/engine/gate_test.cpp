// Failures, baselines and what counts, against failures that the tests find for themselves.
#include <fmt/format.h>

#include <set>

#include "ceptor/ceptor.hpp"
#include "support/random.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor {
namespace {

using report::Format;
using report::Status;
using report::status_of;

constexpr const char* gate_head = "data d with id: id\npredicate P(x) = x.p\n";

Table gate_rows(const std::vector<std::string>& ids, std::vector<double> degrees) {
  return Table().add("id", ids).add("p", std::move(degrees));
}

CheckResult gate(const std::string& axioms, const Table& rows, const CheckOptions& options = {}) {
  return check({.data = {{"d", rows}}, .text = gate_head + axioms}, options);
}

/// Options whose baseline has the failures of this run.
CheckOptions baseline_of(const testing::Scratch& scratch, Inputs inputs) {
  FailuresFile file(scratch.path("known.csv"));
  check(std::move(inputs), {.on_failures = [&](const Failures& batch) { file.add(batch); }});
  file.commit();
  return {.baseline = scratch.path("known.csv")};
}

CheckOptions baseline_of(const testing::Scratch& scratch, const std::string& axioms, const Table& rows) {
  return baseline_of(scratch, {.data = {{"d", rows}}, .text = gate_head + axioms});
}

std::string rendered(const CheckResult& result, Format format) {
  return report::render(std::vector<report::CheckRun>{{result}}, {format});
}

TEST_CASE("the failures are the failing instances, each once") {
  Random random(5, "failures");
  std::vector<std::string> ids;
  std::vector<double> p;
  std::multiset<std::string> expected, listed;
  for (std::size_t i = 0; i < 300; ++i) {
    ids.push_back(fmt::format("r{}", i));
    p.push_back(random.index(2) == 0 ? 0.2 : 0.9);
  }
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (p[i] < 0.5) expected.insert({"all " + ids[i] + ' ', "some " + ids[i] + ' '});
    if (p[i] > 0.5) expected.insert("none  " + ids[i]);
    for (std::size_t j = 0; j < ids.size(); ++j) {
      if (p[i] > 0.5 && p[j] < 0.5) expected.insert("pairs " + ids[i] + ' ' + ids[j]);
    }
  }
  expected.insert("closed  ");
  int batches = 0;
  const auto collect = [&](const Failures& batch) {
    ++batches;
    REQUIRE(batch.variables.size() == 2);
    CHECK(batch.variables[1].name == "place_");
    for (std::size_t row = 0; row < batch.size(); ++row)
      listed.insert(fmt::format("{} {} {}", batch.axiom[row], batch.variables[0][row], batch.variables[1][row]));
  };
  gate(R"(axiom all: forall x in d: P(x)
          axiom some: exists x in d: P(x)
          axiom none: not exists place in d: P(place)
          axiom pairs: forall x, place in d: P(x) -> P(place)
          axiom closed: 0)",
       gate_rows(ids, p), {.on_failures = collect});
  CHECK(batches > 1);
  CHECK((listed == expected));
}

TEST_CASE("any text survives a baseline, and none is left for a spreadsheet to run") {
  const testing::Scratch scratch;
  const std::vector<std::string> ids{"=1+1", "'=1+1", "a,\"b\"", "two\nlines", "#c", "007", "7",    "7.0",
                                     "-5",   "@x",    "a;b",     "é",          "\"", "x",   "TRUE", "true"};
  const std::string axioms = "axiom `=a, \"b\"`: forall x in d: P(x)\naxiom `#b`: forall degree in d: P(degree)";
  const std::vector<double> all(ids.size(), 0.1);
  const CheckOptions known = baseline_of(scratch, axioms, gate_rows(ids, all));
  CHECK(!testing::contains(read_file(known.baseline), ",=1"));
  CHECK(status_of(gate(axioms, gate_rows(ids, all), known)) == Status::Passed);
  for (std::size_t left_out = 0; left_out < ids.size(); ++left_out) {
    std::vector<double> others = all;
    others[left_out] = 0.9;
    const CheckResult result = gate(axioms, gate_rows(ids, all), baseline_of(scratch, axioms, gate_rows(ids, others)));
    INFO(ids[left_out]);
    CHECK(status_of(result) == Status::Failed);
    for (const Finding& finding : result.findings) {
      CHECK(finding.change->new_failures == 1);
      CHECK(finding.witnesses.at(0).binding[0].id == ids[left_out]);
    }
  }
}

TEST_CASE("an axiom that lists no instances is known only while its data is the same") {
  const testing::Scratch scratch;
  const std::string axiom = "axiom a: (forall x in d: P(x)) and (forall x in d: x.p < 2)";
  const CheckOptions known = baseline_of(scratch, axiom, gate_rows({"a", "b"}, {0, 1}));
  CHECK(status_of(gate(axiom, gate_rows({"a", "b"}, {0, 1}), known)) == Status::Passed);
  CHECK(status_of(gate(axiom, gate_rows({"a", "b"}, {0, 0}), known)) == Status::Failed);
}

TEST_CASE("only a new failure fails the run") {
  const testing::Scratch scratch;
  const std::string axiom = "axiom a: forall x in d: P(x)";
  const CheckOptions known = baseline_of(scratch, axiom, gate_rows({"a", "b", "c"}, {0, 0.1, 1}));
  const CheckResult moved = gate(axiom, gate_rows({"c", "b", "a"}, {1, 1, 0}), known);
  CHECK(moved.findings[0].verdict == Verdict::Violated);
  CHECK(moved.findings[0].excuse == Excuse::Known);
  CHECK(moved.findings[0].change->fixed == 1);
  CHECK(status_of(gate(axiom, gate_rows({"a", "b", "c"}, {1, 1, 0.4}), known)) == Status::Failed);
  CHECK(status_of(gate("axiom a: forall y in d: P(y)", gate_rows({"a"}, {0}), known)) == Status::Failed);
  CHECK_CONTAINS(gate("axiom b: 1", gate_rows({"a"}, {0}), known).notes.at(0), "'a', which the theory lacks");

  const CheckOptions edited{.baseline = scratch.write("edited.csv", "Ticket;X;Axiom\r\n12;a;a\r\n")};
  CHECK(status_of(gate(axiom, gate_rows({"a"}, {0}), edited)) == Status::Passed);

  const CheckOptions empty = baseline_of(scratch, axiom, gate_rows({"a"}, {1}));
  CHECK(status_of(gate(axiom, gate_rows({"a"}, {1}), empty)) == Status::Passed);
  CHECK(status_of(gate(axiom, gate_rows({"a"}, {0}), empty)) == Status::Failed);
  CHECK_CONTAINS(
      testing::error_of([&] { gate(axiom, gate_rows({"a"}, {0}), {.baseline = scratch.write("b", "x\na\n")}); }),
      "needs the column 'axiom'");
}

TEST_CASE("failures that an axiom held with do not excuse its violation") {
  const testing::Scratch scratch;
  for (const std::string axiom : {"axiom a: exists x in d: P(x)", "axiom a: forall[50%] x in d: P(x)"}) {
    const Table failing = gate_rows({"a"}, {0});
    const CheckOptions held = baseline_of(scratch, axiom, gate_rows({"a", "b", "c"}, {0, 1, 1}));
    CHECK(status_of(gate(axiom, failing, held)) == Status::Failed);
    CHECK(status_of(gate(axiom, failing, baseline_of(scratch, axiom, failing))) == Status::Passed);
  }
}

TEST_CASE("row numbers are known only in the data that they were written for") {
  const testing::Scratch scratch;
  const auto inputs = [&](const std::string& rows) {
    return Inputs{.data = {{"d", scratch.write("d.csv", "name,p\n" + rows)}},
                  .text = "data d\naxiom a: forall x in d: x.p = 1"};
  };
  const CheckOptions known = baseline_of(scratch, inputs("a,0\nb,1\n"));
  CHECK(status_of(check(inputs("a,0\nb,1\n"), known)) == Status::Passed);
  const CheckResult other = check(inputs("b,0\na,1\n"), known);
  CHECK(status_of(other) == Status::Failed);
  CHECK_CONTAINS(other.findings[0].details.at(0), "with id:");
}

TEST_CASE("a violated inclusion can be known") {
  const testing::Scratch scratch;
  const auto inputs = [](const std::string& a, const std::string& b) {
    return Inputs{.text = fmt::format("conceptor A = [0.9]\nconceptor B = [{}]\nconceptor C = [{}]\n"
                                      "axiom a: A <= B\naxiom b: A <= C",
                                      a, b)};
  };
  const CheckOptions known = baseline_of(scratch, inputs("0.1", "0.9"));
  CHECK(status_of(check(inputs("0.1", "0.9"), known)) == Status::Passed);
  const CheckResult swapped = check(inputs("0.9", "0.1"), known);
  CHECK(status_of(swapped) == Status::Failed);
  CHECK(swapped.findings[0].change->fixed == 1);
  CHECK(swapped.findings[1].change->new_failures == 1);
}

TEST_CASE("severities, allowances and filters choose what counts, and every format agrees") {
  const std::string axioms = R"(axiom holds: exists x in d: P(x)
    axiom violated: forall x in d: P(x)
    axiom warned: forall x in d: P(x) with severity: warning
    axiom undecided: forall x in d: P(x) or 0.6 -> P(x) or 0.4
    axiom unchecked: forall x in d where x.p = 5: P(x))";
  const auto expect = [&](const CheckOptions& options, Status status) {
    const CheckResult result = gate(axioms, gate_rows({"a", "b"}, {0, 1}), options);
    INFO(rendered(result, Format::Text));
    CHECK(status_of(result) == status);
    const bool passes = status == Status::Passed;
    CHECK(testing::contains(rendered(result, Format::Junit), "<failure") != passes);
    CHECK(testing::contains(rendered(result, Format::Html), "Passed: ") == passes);
    CHECK(testing::contains(report::html_fragment(result), "Passed") == passes);
    CHECK(rendered(result, Format::Markdown).starts_with("## ceptor: passed") == passes);
    CHECK_CONTAINS(rendered(result, Format::Json), fmt::format("\"status\": {}", static_cast<int>(status)));
  };
  expect({.allows_unchecked = true, .allows_undecided = true}, Status::Failed);
  expect({.only = {"h*", "warned"}}, Status::Passed);
  expect({.only = {"h*", "un*"}, .allows_unchecked = true}, Status::Undecided);
  expect({.only = {"h*", "un*"}, .allows_undecided = true}, Status::Undecided);
  expect({.only = {"h*", "un*"}, .allows_unchecked = true, .allows_undecided = true}, Status::Passed);
  expect({.only = {"unchecked"}, .allows_unchecked = true}, Status::Undecided);
  expect({.only = {"nothing"}}, Status::Undecided);
}

TEST_CASE("Markdown and the notebook's table keep text as text, and stay small") {
  std::string axioms = "axiom `a|``b <img> @team`: forall x in d: P(x)\n";
  for (int i = 0; i < 400; ++i) axioms += fmt::format("axiom {}{}: 0\n", std::string(190, 'n'), i);
  const CheckResult result = gate(axioms, gate_rows({"``` <b>"}, {0}));
  const std::string markdown = rendered(result, Format::Markdown);
  CHECK_CONTAINS(markdown, "| <code>a&#124;&#96;b &#60;img&#62; &#64;team</code> |");
  CHECK_CONTAINS(markdown, "  - `0      P(x)`\n");
  CHECK(!testing::contains(markdown, "<b>"));
  CHECK_CONTAINS(markdown, "more are left out");
  CHECK(markdown.size() < 65'536);
  CHECK(report::render(std::vector<report::CheckRun>(40, {result}), {Format::Markdown}).size() < 65'536);
  CHECK(!testing::contains(report::html_fragment(result), "<img"));
  CHECK(report::html_fragment(result).size() < 40'000);
}

}  // namespace
}  // namespace ceptor
