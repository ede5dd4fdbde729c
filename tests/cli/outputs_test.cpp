// No output costs a file, and no report misleads its reader.
#include <sys/stat.h>

#include <nlohmann/json.hpp>

#include "tests/harness/harness.hpp"

namespace ceptor {
namespace {

namespace fs = std::filesystem;
using testing::Finished;
using testing::Scratch;

/// `ceptor` is the program.
Finished in_shell(const Scratch& scratch, const std::string& line) {
  return scratch.run({"sh", "-c", "ceptor() { \"$0\" \"$@\"; }; " + line, CEPTOR_PROGRAM});
}

struct stat file_status(const fs::path& path) {
  struct stat status {};
  REQUIRE(stat(path.c_str(), &status) == 0);
  return status;
}

void write_project(const Scratch& scratch) {
  const std::string prefixes = "@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix : <http://example.org/> .\n";
  scratch.write("t.cpt", R"(include "only_includes.cpt"
relation r(d, d) = "links.csv"
data clips = "sound/list.csv" with audio: file
import "owl/o.ttl"
axiom a: forall x in d: cat(x)
law l: forall X: X <= X)");
  scratch.write("only_includes.cpt", "include \"empty.cpt\"\ninclude \"inner.cpt\"");
  scratch.write("empty.cpt", "# Nothing yet.");
  scratch.write("inner.cpt", "data d = \"d.csv\" with id: id\npredicates = columns(d, \"s_*\")");
  scratch.write("d.csv", "id,s_cat\na,0.9\n");
  scratch.write("links.csv", "from,to\na,a\n");
  scratch.write("sound/list.csv", "file,label\none.wav,a\n");
  scratch.write("sound/one.wav", "never decoded");
  scratch.write("owl/o.ttl", prefixes + ":o a owl:Ontology ; owl:imports :more . :A a owl:Class .");
  scratch.write("owl/more.ttl", prefixes + ":more a owl:Ontology . :B a owl:Class .");
  scratch.write("owl/catalog-v001.xml", R"(<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">
<uri name="http://example.org/more" uri="more.ttl"/></catalog>)");
  scratch.write("known.csv", "axiom,x\n");
}

TEST_CASE("no output replaces a file that the run reads or that its theory names, under any name") {
  const Scratch scratch;
  write_project(scratch);
  REQUIRE(scratch.ceptor({"prove", "t.cpt", "-o", "report.txt", "--proof", "proofs.json"}).status == 0);
  REQUIRE(scratch.ceptor({"prove", "t.cpt", "-o", "report.txt", "--proof", "proofs.json"}).status == 0);
  const auto spares = [&](const std::string& command, const std::string& victim) {
    const std::string before = read_file(scratch.path(victim));
    const Finished run = in_shell(scratch, "ceptor " + command + ' ' + victim);
    INFO(command << ' ' << victim << ": " << run.err);
    CHECK(run.status == 2);
    CHECK_CONTAINS(run.err, "one of the inputs");
    CHECK(read_file(scratch.path(victim)) == before);
  };
  fs::create_symlink("d.csv", scratch.path("soft"));
  fs::create_hard_link(scratch.path("owl/more.ttl"), scratch.path("hard"));
  for (const char* victim : {"t.cpt", "only_includes.cpt", "empty.cpt", "d.csv", "links.csv", "sound/one.wav",
                             "owl/o.ttl", "owl/more.ttl", "owl/catalog-v001.xml", "soft", "hard"}) {
    for (const char* command :
         {"check t.cpt --format junit -o", "check t.cpt --failures", "prove t.cpt --proof", "learn t.cpt -o"})
      spares(command, victim);
  }
  spares("reason owl/o.ttl -o", "owl/more.ttl");
  spares("check t.cpt --baseline known.csv --failures", "known.csv");
  spares("verify proofs.json -o", "proofs.json");
  spares("merge known.csv -o", "known.csv");
  scratch.write("other.csv", "id,s_cat\na,0.8\n");
  spares("check t.cpt --data d=- < other.csv -o", "other.csv");
  scratch.write("more/list.csv", "file,label\ntwo.wav,a\n");
  scratch.write("more/two.wav", "never decoded");
  spares("check t.cpt --data clips=sound/list.csv --data clips=more/list.csv -o", "more/two.wav");
}

TEST_CASE("a theory that can't be read replaces an earlier report, and nothing else") {
  const Scratch scratch;
  scratch.write("t.cpt", "data d = \"d.csv\"\naxiom a: forall forall");
  scratch.write("d.csv", "p\n1\n");
  CHECK(scratch.ceptor({"check", "t.cpt", "--format", "junit", "-o", "d.csv"}).status == 2);
  CHECK(read_file(scratch.path("d.csv")) == "p\n1\n");
  scratch.write("good.cpt", "axiom a: 1");
  CHECK(scratch.ceptor({"check", "good.cpt", "--format", "junit", "-o", "report.xml"}).status == 0);
  CHECK(scratch.ceptor({"check", "t.cpt", "--format", "junit", "-o", "report.xml"}).status == 2);
  CHECK_CONTAINS(read_file(scratch.path("report.xml")), "<error ");
}

TEST_CASE("two outputs can't share a file") {
  const Scratch scratch;
  write_project(scratch);
  fs::create_symlink("new", scratch.path("link"));
  CHECK_CONTAINS(in_shell(scratch, "ceptor check t.cpt -o new --failures ./new").err, "both the report and");
  CHECK_CONTAINS(in_shell(scratch, "ceptor prove t.cpt -o link --proof new").err, "both the report and");
  CHECK_CONTAINS(in_shell(scratch, "ceptor check t.cpt --failures -").err, "both the report and");
  CHECK(!fs::exists(scratch.path("new")));
  CHECK(in_shell(scratch, "ceptor check t.cpt --failures - -o new").out.starts_with("axiom,x,degree,"));
}

TEST_CASE("what is open already is appended to") {
  const Scratch scratch;
  fs::create_symlink("/proc/self/fd/1", scratch.path("one"));
  fs::create_symlink("/proc/self/fd/7", scratch.path("seven"));
  for (const std::string ending : {"- >> log", "one >> log", "seven 7>> log", "log >> log"}) {
    scratch.write("log", "earlier\n");
    CHECK(in_shell(scratch, "ceptor simplify A -o " + ending).status == 0);
    CHECK(read_file(scratch.path("log")) == "earlier\nA\n");
  }
  CHECK(in_shell(scratch, "mkfifo pipe; cat pipe & ceptor simplify A -o pipe; wait").out == "A\n");
  CHECK(fs::is_fifo(scratch.path("pipe")));
}

TEST_CASE("replacing keeps links, owner and mode, and spares a read-only file") {
  const Scratch scratch;
  fs::create_symlink("later", scratch.path("link"));
  CHECK(scratch.ceptor({"simplify", "A", "-o", "link"}).status == 0);
  CHECK(fs::is_symlink(scratch.path("link")));
  REQUIRE(chmod(scratch.path("later").c_str(), 0640) == 0);
  if (getuid() == 0) REQUIRE(chown(scratch.path("later").c_str(), 1234, 1235) == 0);
  const struct stat before = file_status(scratch.path("later"));
  CHECK(scratch.ceptor({"simplify", "B", "-o", "link"}).status == 0);
  const struct stat after = file_status(scratch.path("later"));
  CHECK(std::tie(after.st_uid, after.st_gid, after.st_mode) == std::tie(before.st_uid, before.st_gid, before.st_mode));
  REQUIRE(chmod(scratch.path("later").c_str(), 0444) == 0);
  CHECK_CONTAINS(scratch.ceptor({"simplify", "C", "-o", "link"}).err, "read-only");
  CHECK(read_file(scratch.path("later")) == "B\n");
  fs::create_symlink("loop", scratch.path("loop"));
  CHECK(scratch.ceptor({"simplify", "C", "-o", "loop"}).status == 2);
}

TEST_CASE("a run that is killed leaves no file") {
  const Scratch scratch;
  scratch.write("t.cpt", "data d = \"pipe\"\naxiom a: forall x in d: x.p = 1");
  // Opening the pipe for writing waits until the program reads it, which is after it has begun its outputs.
  const Finished run = in_shell(scratch,
                                "mkfifo pipe; mkdir out; \"$0\" check t.cpt -o out/a --failures out/b & "
                                "exec 3> pipe; kill -9 $!; wait $!");
  CHECK(run.status == 128 + 9);
  CHECK(fs::is_empty(scratch.path("out")));
}

TEST_CASE("a model is its owner's alone, and labels with line breaks can be discovered") {
  const Scratch scratch;
  std::string rows = "f,label\n";
  for (int i = 0; i < 60; ++i) rows += std::to_string(i % 2 * 10 + i * 0.01) + (i % 2 == 0 ? ",one\n" : ",\"t\nwo\"\n");
  scratch.write("d.csv", rows);
  scratch.write("t.cpt", R"(data d = "d.csv" with features: f
space s = evidence(d by label) with closed: true
conceptors = learn(d by label)
conceptor All = learn(d))");
  REQUIRE(scratch.ceptor({"learn", "t.cpt", "-o", "m"}).status == 0);
  CHECK((file_status(scratch.path("m")).st_mode & 0777U) == 0600);
  CHECK(scratch.ceptor({"learn", "t.cpt", "--model", "m", "-o", "m"}).status == 0);
  CHECK(scratch.ceptor({"learn", "t.cpt", "-o", "-"}).out == read_file(scratch.path("m")));
  CHECK(scratch.ceptor({"discover", "t.cpt", "-o", "found.cpt"}).status == 0);
  CHECK_CONTAINS(read_file(scratch.path("found.cpt")), "`t\\nwo`");
  CHECK(scratch.ceptor({"check", "found.cpt"}).status == 0);
}

TEST_CASE("control and direction characters reach no terminal") {
  const Scratch scratch;
  const std::string id =
      "\x1b[2Ja\xC2\x9B"
      "2J\xE2\x80\xAE\xE2\x81\xA6z";
  scratch.write("d.csv", "id,p\n" + id + ",0\n");
  scratch.write("twice.csv", "id,p\n" + id + ",0\n" + id + ",0\n");
  scratch.write("t.cpt", "data d = \"d.csv\" with id: id\naxiom a: forall x in d: x.p = 1");
  scratch.write("bad.cpt", "axiom a: " + id);
  for (const char* format : {"text", "json", "junit", "html", "markdown"}) {
    const Finished run =
        scratch.ceptor({"check", "t.cpt", "bad.cpt", "--data", "d=d.csv", "--data", "d=twice.csv", "--format", format});
    CHECK_CONTAINS(run.out, "2Ja");
    for (const char* mark : {"\x1b", "\xC2\x9B", "\xE2\x80\xAE", "\xE2\x81\xA6"})
      CHECK(!testing::contains(run.out + run.err, mark));
  }
  const auto json = nlohmann::json::parse(scratch.ceptor({"check", "t.cpt", "--format", "json"}).out);
  CHECK(json["results"][0]["witnesses"][0]["binding"]["x"] == id);
}

}  // namespace
}  // namespace ceptor
