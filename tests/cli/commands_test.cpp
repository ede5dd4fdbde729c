#include <nlohmann/json.hpp>

#include "tests/harness/harness.hpp"

namespace ceptor {
namespace {

using testing::Finished;
using testing::Scratch;

const std::string cat_rules = R"(data d = "good.csv" with id: name
predicates = columns(d, "s_*")
axiom cats: forall x in d: cat(x) -> animal(x))";

void write_scores(const Scratch& scratch) {
  scratch.write("t.cpt", cat_rules);
  scratch.write("good.csv", "name,s_cat,s_animal\na,0.9,0.9\n\"=1+1, \"\"b\"\"\",0,0\n-1,0.2,0.9\n");
  scratch.write("bad.csv", "name,s_cat,s_animal\n<a> & b,0.9,0.1\n");
  scratch.write("broken.csv", "name,s_cat,s_animal\na,0.9,\n");
}

TEST_CASE("the exit status tells a pass from a failure, from doubt and from bad input") {
  const Scratch scratch;
  const auto status = [&](const std::string& axioms) {
    return scratch.ceptor({"check", scratch.write("t.cpt", "conceptor A = [0.6]\nconceptor B = [0.3]\n" + axioms)})
        .status;
  };
  CHECK(status("axiom a: B <= A") == 0);
  CHECK(status("axiom a: 1 <= B\naxiom b: A <= B") == 1);
  CHECK(status("axiom a: A <= C") == 2);
  CHECK(status("axiom a: A <= B") == 3);
  CHECK(status("") == 3);
  CHECK(scratch.ceptor({}).status == 2);
  CHECK_CONTAINS(scratch.ceptor({"chek"}).err, "did you mean 'check'?");
}

TEST_CASE("each command has help with an example") {
  for (const std::string command :
       {"check", "merge", "eval", "classify", "learn", "discover", "prove", "verify", "simplify", "reason"}) {
    CHECK_CONTAINS(Scratch().ceptor({command, "--help"}).out, "ceptor " + command + ' ');
  }
  CHECK(Scratch().ceptor({"--version"}).out.starts_with("ceptor 0."));
}

TEST_CASE("a bad file in a batch is named, and costs no other file's results") {
  const Scratch scratch;
  write_scores(scratch);
  const Finished run = scratch.ceptor(
      {"check", "t.cpt", "--data", "d=broken.csv", "--data", "d=bad.csv", "--data", "d=good.csv", "--format", "junit"});
  CHECK(run.status == 2);
  CHECK(run.err.starts_with("broken.csv:2:"));
  CHECK_CONTAINS(run.out, R"(<testsuites tests="3" failures="1" errors="1")");
  CHECK_CONTAINS(run.out, R"(classname="t.cpt with d=bad.csv" name="cats")");
  CHECK_CONTAINS(scratch.ceptor({"check", "t.cpt", "--data", "d=broken.csv", "--format", "junit"}).out, "<error ");
  CHECK_CONTAINS(run.out, "worst: x = &lt;a&gt; &amp; b (bad.csv:2)");
}

TEST_CASE("ids stay text in CSV") {
  const Scratch scratch;
  write_scores(scratch);
  CHECK(scratch.ceptor({"eval", "t.cpt", "x in d: cat(x)"}).out == "x,degree\na,0.9\n\"'=1+1, \"\"b\"\"\",0\n-1,0.2\n");
}

TEST_CASE("eval tells of lines that were skipped") {
  const Scratch scratch;
  write_scores(scratch);
  scratch.write("good.csv", "name,s_cat,s_animal\na,0,1\nname,s_cat,s_animal\nb,0,1\n");
  CHECK_CONTAINS(scratch.ceptor({"eval", "t.cpt", "x in d: cat(x)"}).err, "good.csv");
}

TEST_CASE("average precision gives equal degrees one rank") {
  const Scratch scratch;
  scratch.write("d.csv", "p,truth\n0.9,1\n0.7,0\n0.7,1\n0.4,0\n0.2,1\n");
  scratch.write("t.cpt", "data d = \"d.csv\"\npredicate P(x) = x.p");
  const auto score = nlohmann::json::parse(
      scratch.ceptor({"eval", "t.cpt", "x in d: P(x)", "--against", "x.truth = 1", "--format", "json"}).out);
  CHECK(score["average_precision"].get<double>() == Approx((1 + 2.0 / 3 + 3.0 / 5) / 3));
  CHECK(score["precision"].get<double>() == Approx(2.0 / 3));
  CHECK(score["recall"].get<double>() == Approx(2.0 / 3));
}

TEST_CASE("a write that fails leaves the old file whole") {
  const Scratch scratch;
  write_scores(scratch);
  scratch.write("report.html", "old");
  const Finished run =
      scratch.run({"sh", "-c", "ulimit -f 1; exec \"$0\" check t.cpt --format html -o report.html", CEPTOR_PROGRAM});
  CHECK(run.status == 2);
  CHECK_CONTAINS(run.err, "report.html: can't be written");
  CHECK(read_file(scratch.path("report.html")) == "old");
  for (const auto& entry : std::filesystem::directory_iterator(scratch.path("")))
    CHECK(entry.path().extension() != ".tmp");
}

TEST_CASE("several theories share one file of failures, which bad input leaves alone") {
  const Scratch scratch;
  write_scores(scratch);
  scratch.write("u.cpt", "data d with id: name\naxiom low: forall y in d: y.s_cat < 0.5");
  const auto run = [&](const std::string& data, const std::string& option) {
    return scratch.ceptor({"check", "t.cpt", "u.cpt", "--data", "d=" + data, option, "f.csv"}).status;
  };
  CHECK(run("bad.csv", "--failures") == 1);
  CHECK(run("broken.csv", "--failures") == 2);
  CHECK(read_file(scratch.path("f.csv")) ==
        "axiom,x,y,degree,place,verdict,fingerprint\n"
        "cats,<a> & b,,0.181818181818,bad.csv:2,violated,\n"
        "low,,<a> & b,0,bad.csv:2,violated,\n");
  CHECK(run("bad.csv", "--baseline") == 0);
  CHECK(run("good.csv", "--baseline") == 1);
}

TEST_CASE("merge needs only the parts") {
  const Scratch scratch;
  write_scores(scratch);
  const Finished whole = scratch.ceptor({"check", "t.cpt", "--data", "d=bad.csv"});
  CHECK(scratch.ceptor({"check", "t.cpt", "--data", "d=bad.csv", "--shard", "1/2", "-o", "one"}).status == 0);
  CHECK(scratch.ceptor({"check", "t.cpt", "--data", "d=bad.csv", "--shard", "2/2", "-o", "two"}).status == 0);
  for (const char* bad : {"0/2", "3/2", "1", "1/", "1/2x", "-1/2", ""})
    CHECK(scratch.ceptor({"check", "t.cpt", "--shard", bad, "-o", "three"}).status == 2);
  for (const char* input : {"t.cpt", "bad.csv"})
    CHECK(scratch.ceptor({"merge", "two", "one", "-o", input}).status == 2);
  for (const char* input : {"t.cpt", "bad.csv", "good.csv"}) std::filesystem::remove(scratch.path(input));
  const Finished merged = scratch.ceptor({"merge", "two", "one"});
  CHECK(merged.status == 1);
  CHECK(merged.out == whole.out);
}

TEST_CASE("check reports what the reasoner finds") {
  const Scratch scratch;
  const std::string theory =
      "conceptor A = [0.9]\nconceptor B, C\naxiom ab: A <= B\naxiom ac: A <= C\naxiom apart: B & C <= 0\n";
  CHECK_CONTAINS(scratch.ceptor({"check", scratch.write("t.cpt", theory)}).out,
                 "A has data, but must be empty by ab, ac and apart.");
  const Finished run = scratch.ceptor({"check", scratch.write("t.cpt", theory + "axiom some: A != 0")});
  CHECK(run.status == 1);
  CHECK_CONTAINS(run.out, "no data can satisfy ab, ac, apart and some");
}

TEST_CASE("--crisp reads the order itself, on exact weights") {
  const Scratch scratch;
  scratch.write("t.cpt", R"(conceptor A = [0.9, 0.2]
    conceptor B = [0.8, 0.3]
    conceptor Third = [1/3, 1/3]
    conceptor Half = [0.5, 0.5]
    individual i = [1, 1]
    axiom ordered: A <= B
    axiom exact: Half & Half = Third
    axiom reachable: exists C: A & B | C = B
    axiom member: i in A)");
  const auto results =
      nlohmann::json::parse(scratch.ceptor({"check", "t.cpt", "--crisp", "--format", "json"}).out)["results"];
  std::vector<std::string> verdicts;
  for (const auto& result : results) verdicts.push_back(result["verdict"]);
  CHECK(verdicts == std::vector<std::string>{"violated", "holds", "holds", "undecided"});
}

TEST_CASE("--crisp orders learned matrices in each of the six ways") {
  const Scratch scratch;
  scratch.write("d.csv", "f1,f2\n0,1\n1,0\n1,1\n");
  scratch.write("t.cpt", R"(data d = "d.csv" with features: "f*"
    space s = features(d)
    conceptor M = learn(d) with aperture: 1, shape: matrix
    axiom wider: M < M | M and M <= M | M and M != M | M and not (M = M | M or M >= M | M or M > M | M)
    axiom same: M = M and M <= M and M >= M and not (M != M or M < M or M > M)
    axiom narrower: M > M & M)");
  CHECK(scratch.ceptor({"check", "t.cpt", "--crisp"}).status == 0);
}

TEST_CASE("discover states nothing that follows from the rest") {
  const Scratch scratch;
  scratch.write("t.cpt", R"(conceptor Cat = [1, 0, 0]
    conceptor Dog = [0, 1, 0]
    conceptor Pet = [1, 1, 0]
    conceptor Car = [0, 0, 1]
    conceptor `A thing` = [1, 1, 1]
    conceptor Feline = [0.9, 0, 0]
    conceptor Nothing = [0, 0, 0])");
  CHECK(scratch.ceptor({"discover", "t.cpt", "-o", "found.cpt"}).status == 0);
  CHECK(read_file(scratch.path("found.cpt")) == R"(include "t.cpt"

axiom Cat_is_Feline: Cat = Feline
axiom Cat_in_Pet: Cat <= Pet
axiom Dog_in_Pet: Dog <= Pet
axiom `Pet_in_A thing`: Pet <= `A thing`
axiom `Car_in_A thing`: Car <= `A thing`
axiom Cat_not_Dog: Cat & Dog <= 0
axiom Pet_not_Car: Pet & Car <= 0
)");
  CHECK(scratch.ceptor({"check", "found.cpt"}).status == 0);
}

}  // namespace
}  // namespace ceptor
