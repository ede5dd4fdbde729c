// Input past a documented limit is refused quickly and in little memory, and input just within it works.
#include <fmt/format.h>

#include "tests/harness/harness.hpp"

namespace ceptor {
namespace {

std::string times(const std::string& pattern, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i, i + 1);
  return text;
}

/// With 20 s of processor time and, unless a sanitizer needs its address space, 2 GB.
testing::Finished capped(const testing::Scratch& scratch, const std::string& arguments) {
  const bool can_cap_memory =
      scratch.run({"sh", "-c", "ulimit -v 2000000; exec \"$0\" --version", CEPTOR_PROGRAM}).status == 0;
  const std::string caps = can_cap_memory ? "ulimit -v 2000000; ulimit -t 20" : "ulimit -t 200";
  return scratch.run({"sh", "-c", caps + "; exec \"$0\" " + arguments + " --threads 2", CEPTOR_PROGRAM});
}

void check_refused(const testing::Scratch& scratch, const std::string& arguments, std::string_view words) {
  const testing::Finished run = capped(scratch, arguments);
  INFO(arguments);
  CHECK(run.status == 2);
  CHECK(run.err.size() < 1000);
  CHECK_CONTAINS(run.err, words);
}

const std::string small_signature = "data d = \"d.csv\"\npredicate P0(x) = x.p\nconceptor C0 = [0.9]\n";

TEST_CASE("files past their size limit are refused unread") {
  const testing::Scratch scratch;
  for (const char* name : {"huge.cpt", "huge.model", "huge.json", "huge.ttl"}) {
    std::filesystem::resize_file(scratch.write(name, ""), std::uintmax_t{5} << 30U);
  }
  scratch.write("t.cpt", "conceptor C = [0.9]\naxiom a: C <= 1");
  for (const char* arguments :
       {"check huge.cpt", "check t.cpt --model huge.model", "verify huge.json", "reason huge.ttl"}) {
    check_refused(scratch, arguments, "larger than the limit");
  }
}

TEST_CASE("theories past a limit on nesting or size are refused") {
  const testing::Scratch scratch;
  scratch.write("d.csv", "p\n" + times("0.5\n", 5000));
  const std::vector<std::pair<std::string, std::string>> cases{
      {"axiom a: " + times("(", 200000), "1,000 deep"},
      {times("conceptor C{1} = ~C{0}\n", 5000) + "axiom a: C5000 <= 1", "2,000 deep"},
      {times("predicate P{1}(x) = P{0}(x) * P{0}(x)\n", 5000) + "axiom a: forall x in d: P5000(x)", "2,000 deep"},
      {"axiom a: forall x" + times(", x{}", 2000) + " in d: P0(x)", "1,000 variables"},
      {"axiom a: forall x" + times(", x{}", 64) + " in d: P0(x)", "64 variables"},
      {"axiom a: forall x" + times(", x{}", 9) + " in d: P0(x)", "t.cpt:4:10: this has more than 10^19 instances"},
      {"conceptor B = [0." + times("1", 20000) + "]", "10,000 digits"}};
  for (const auto& [text, words] : cases) {
    scratch.write("t.cpt", small_signature + text);
    check_refused(scratch, "check t.cpt", words);
  }
  scratch.write("t.cpt", small_signature);
  check_refused(scratch, "eval t.cpt 'x, y in d: P0(x)'", "20,000,000 instances");
}

TEST_CASE("tables, ontologies and proofs past a limit are refused") {
  const testing::Scratch scratch;
  scratch.write("d.csv", "p" + times(",c{}", 100001) + "\n1" + times(",0", 100001));
  scratch.write("t.cpt", small_signature + "axiom a: forall x in d: P0(x)");
  check_refused(scratch, "check t.cpt", "100,000");
  scratch.write("deep.json", times("[", 1000000));
  check_refused(scratch, "verify deep.json", "deep.json");
  scratch.write("deep.ttl", "@prefix owl: <http://www.w3.org/2002/07/owl#> . <a:A> owl:equivalentClass _:n0 .\n" +
                                times("_:n{} owl:complementOf _:n{} .\n", 50000) + "_:n50000 owl:complementOf <a:B> .");
  const testing::Finished run = capped(scratch, "reason deep.ttl");
  CHECK(run.status >= 2);
  CHECK_CONTAINS(run.out + run.err, "200");
}

TEST_CASE("nesting just within the limits works") {
  const testing::Scratch scratch;
  scratch.write("d.csv", "p\n1\n");
  scratch.write("t.cpt", small_signature + "axiom a: " + times("not ", 990) + "C0 <= 1\naxiom b: forall x in d: " +
                             times("P0(x) -> ", 990) + "P0(x)\nlaw c: forall A: " + times("~", 990) + "A = A");
  CHECK(capped(scratch, "check t.cpt").status == 0);
  CHECK(capped(scratch, "prove t.cpt").status == 0);
}

}  // namespace
}  // namespace ceptor
