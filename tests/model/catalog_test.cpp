#include "model/catalog.hpp"

#include "logic/syntax/parser.hpp"
#include "model/named_columns.hpp"
#include "tests/harness/harness.hpp"

using namespace ceptor;
using namespace ceptor::model;
using namespace ceptor::testing;

namespace {

constexpr std::string_view pets = "id,kind,age,score_cat,score_10,score_2\na,10,1,1,1,1\nb,2,2,1,1,1\nc,cat,3,1,1,1\n";

std::vector<Statement> statements_in(const Scratch& scratch, const std::string& theory) {
  return parse_statements(theory, scratch.path("t.cpt"));
}

std::string family_of(const Scratch& scratch, const std::string& theory, std::size_t statement = 1) {
  const std::vector<Statement> statements = statements_in(scratch, "data d = \"d.csv\"\n" + theory);
  std::string text;
  for (const FamilyMember& member : Catalog(statements).members(statements[statement])) {
    text += member.suffix + "=" + member.member + " ";
  }
  return text;
}

}  // namespace

TEST_CASE("The catalog opens a file on first use, and once") {
  const Scratch scratch;
  Catalog catalog(statements_in(scratch, R"(data d = "d.csv" with id: id
      data same = "./d.csv" with id: id
      data other = "d.csv"
      data old = d where age > 1
      data oldest = old where kind = "cat"
      data absent = "absent.csv")"));
  scratch.write("d.csv", pets);
  CHECK(catalog.data({"oldest"}).rows == std::vector<Row>{2});
  CHECK(catalog.data({"other"}).dataset->id(2) == "3");
  std::filesystem::remove(scratch.path("d.csv"));
  CHECK(catalog.data({"old"}).rows == std::vector<Row>{1, 2});
  CHECK(catalog.data({"old"}).dataset->id(2) == "c");
  CHECK(catalog.data({"same"}).dataset == catalog.data({"d"}).dataset);
  CHECK(catalog.root("oldest") == "d");
  CHECK(catalog.is_at_hand("oldest"));
  CHECK_FALSE(catalog.is_at_hand("absent"));
  CHECK_CONTAINS(error_of([&] { catalog.data({"absent"}); }), "t.cpt:6:");
}

TEST_CASE("The catalog swaps the files of data and relations, and of nothing else") {
  const Scratch scratch;
  const std::vector<Statement> statements = statements_in(scratch, R"(data pets = "d.csv" with id: id
      data old = pets where age > 1
      relation likes(pets, old) = "likes.csv")");
  Catalog catalog(statements, {{"pets", scratch.write("new.csv", pets)},
                               {"likes", scratch.write("more.csv", "who,whom\nc,b\nb,a\n")}});
  CHECK(catalog.is_bound("old"));
  CHECK(catalog.relation("likes").rows == std::vector<std::vector<Row>>{{2}, {1}});
  CHECK_FALSE(Catalog(statements).is_bound("old"));
  CHECK_CONTAINS(error_of([&] { return Catalog(statements, {{"pest", "x.csv"}}); }), "did you mean 'pets'?");
  CHECK_CONTAINS(error_of([&] { return Catalog(statements, {{"old", "x.csv"}}); }), "it is a subset of 'pets'");
  CHECK_CONTAINS(error_of([&] { Catalog(statements, {{"pets", "x.csv"}}).data({"old"}); }), "x.csv: can't be read");
}

TEST_CASE("The catalog refuses bad options before it opens a file") {
  const auto error = [](const std::string& rest) {
    return error_of([&] { return Catalog(parse_statements("data d = \"absent.csv\" " + rest, "t.cpt")); });
  };
  CHECK_CONTAINS(error("with featurs: a"), "did you mean 'features'?");
  CHECK_CONTAINS(error("with audio: file, features: a"), "leave `features` out");
  CHECK_CONTAINS(error("with band: 8000"), "needs `audio`");
  CHECK_CONTAINS(error("with audio: file, band: 1"), "t.cpt:1:");
  CHECK_CONTAINS(error("\ndata e = d where a = 1 with id: a"), "t.cpt:2:");
  CHECK_CONTAINS(error("\ndata e = f where a = 1"), "t.cpt:2:");
}

TEST_CASE("Families come in natural order") {
  const Scratch scratch;
  scratch.write("d.csv", pets);
  CHECK(family_of(scratch, "conceptors K = learn(d by kind)") == "2=2 10=10 cat=cat ");
  CHECK(family_of(scratch, "predicates = rwtn(d where age < 3 by kind)") == "2=2 10=10 ");
  CHECK(family_of(scratch, "predicates = columns(d, \"score_*\")") == "2=score_2 10=score_10 cat=score_cat ");
  CHECK_CONTAINS(error_of([&] { family_of(scratch, "conceptors = learn(d by kinds)"); }), "did you mean 'kind'?");
}

TEST_CASE("A header in capitals gives the predicates that the theory applies") {
  const Scratch scratch;
  scratch.write("d.csv", "S_CAT,S_DOG\n1,0\n");
  CHECK(family_of(scratch, "predicates = columns(d, \"s_*\")\naxiom a: forall x in d: cat(x)") ==
        "cat=S_CAT DOG=S_DOG ");
}

TEST_CASE("Each column that a theory names is expected of its own data") {
  const NamedColumns named = named_columns(parse_statements(R"(data d = "d.csv"
      data e = "e.csv"
      data f = d where a = 1 and b in {1, 2}
      individual i = e["1"]
      predicate P(x, y) = x.c * y.g
      predicate Q(x, y) = P(y, x)
      conceptors = learn(d by h)
      predicate R = rwtn(x in e where x.j > 0: x.k = 1) with inputs: [x.l > 1]
      axiom one: forall x in d, y in e: Q(x, y) and (exists x in e: x.m = i.n) and x.o = 1 and S(x))",
                                                            "t.cpt"));
  CHECK(named.of_data.at("d") == NamedColumns::Names{"a", "b", "g", "h", "o"});
  CHECK(named.of_data.at("e") == NamedColumns::Names{"c", "j", "k", "l", "m", "n"});
  CHECK(named.labels == NamedColumns::Names{"h"});
  CHECK(named.undeclared_predicates == NamedColumns::Names{"S"});
}

TEST_CASE("The catalog finds the header by an axiom's columns, and passes on notes") {
  const Scratch scratch;
  scratch.write("d.csv", "made by,a model\non,Monday\nname,score\na,1\n");
  scratch.write("s.ts", "@data\n1,?,3\n");
  Catalog catalog(statements_in(scratch, "data d = \"d.csv\"\ndata s = \"s.ts\"\naxiom a: forall x in d: x.score > 0"));
  CHECK(catalog.data({"d"}).rows.size() == 1);
  catalog.data({"s"});
  REQUIRE(catalog.notes().size() == 2);
  CHECK_CONTAINS(catalog.notes()[0], "d.csv: skipped 2 lines above the header");
  CHECK_CONTAINS(catalog.notes()[1], "1 missing value was interpolated");
}

TEST_CASE("Classes that look like one are pointed out") {
  const Scratch scratch;
  scratch.write("d.csv", "kind\ncat\nCat.\ni\nI\n");
  const std::vector<Statement> statements = statements_in(scratch, "data d = \"d.csv\"\nconceptors = learn(d by kind)");
  Catalog catalog(statements);
  CHECK(catalog.members(statements[1]).size() == 4);
  REQUIRE(catalog.notes().size() == 1);
  CHECK_CONTAINS(catalog.notes()[0], "'cat' and 'Cat.' in column 'kind' count as different classes");
}

TEST_CASE("Data streams with its subsets' conditions, its marks and its notes") {
  const Scratch scratch;
  scratch.write("d.csv", "kind,s_a\nNA,1\nx,0\n\nNA,0.5\nNA,0.25\n");
  const auto statements = statements_in(scratch, R"(data d = "d.csv" with missing: ["", -999]
    data some = d where kind = "NA"
    data few = some where s_a < 1
    predicates = columns(d, "s_*"))");
  Catalog catalog(statements);
  CHECK_FALSE(catalog.streams({"few"}));
  catalog.set_part_bytes(8);
  CHECK(catalog.members(statements[3]).size() == 1);
  REQUIRE(catalog.streams({"few"}));
  std::vector<std::string> ids;
  catalog.for_each_part({"few"}, [&](const Subset& part) {
    for (const Row row : part.rows) ids.push_back(part.dataset->id(row));
  });
  CHECK(ids == std::vector<std::string>{"3", "4"});
  REQUIRE(catalog.notes().size() == 1);
  CHECK_CONTAINS(catalog.notes()[0], "skipped 1 empty row (line 4)");
  CHECK(catalog.data({"few"}).rows == std::vector<Row>{2, 3});
  CHECK(catalog.data({"d"}).dataset->column("s_a", {}).is_missing_mark("-999.0"));
  CHECK_FALSE(catalog.streams({"few"}));
}

TEST_CASE("A reader of other formats is asked first, and told which columns are used") {
  const Scratch scratch;
  const auto selected = [&](const std::string& theory) {
    std::vector<std::string> names;
    const TableReader reader = [&](const std::filesystem::path&, const ColumnSelector& select) {
      names = select({"ID", "s_a", "note"});
      return Table().add("id", std::vector<double>{1});
    };
    Catalog(statements_in(scratch, "data d = \"d.parquet\" with id: id\n" + theory), {}, {}, reader).data({"d"});
    return names;
  };
  CHECK(selected(R"(predicates = columns(d, "s_*"))") == std::vector<std::string>{"ID", "s_a"});
  CHECK(selected("axiom a: forall x in d: x.typo > 0").size() == 3);
}

TEST_CASE("The catalog knows every file of a corpus") {
  const Scratch scratch;
  const std::vector<Statement> statements = statements_in(scratch, R"(data tree = "{who}/*.wav"
      data none = "*.flac"
      data embedded = "d.csv" with vectors: "e.npy")");
  const std::filesystem::path clip = scratch.write("al/1.wav", "");
  Catalog catalog(statements);
  CHECK(catalog.is_at_hand("tree"));
  CHECK_FALSE(catalog.is_at_hand("none"));
  CHECK_FALSE(catalog.streams({"tree"}));
  CHECK(catalog.further_files("tree") == std::vector{clip});
  CHECK(catalog.further_files("embedded") == std::vector{scratch.path("e.npy")});
  std::filesystem::rename(scratch.path("al"), scratch.path("bo"));
  CHECK(Catalog(statements).fingerprint("tree") != catalog.fingerprint("tree"));
  CHECK_CONTAINS(error_of([&] { Catalog(statements, {{"embedded", scratch.path("other.csv")}}); }), "can't be swapped");
}

TEST_CASE("An option of data that would do nothing is refused") {
  const Scratch scratch;
  const auto error = [&](const std::string& options) {
    return error_of([&] { Catalog(statements_in(scratch, "data d = \"d.csv\" with " + options)); });
  };
  CHECK_CONTAINS(error("features: x, spread: v"), "needs `group`");
  CHECK_CONTAINS(error("normalise: v"), "needs `features`");
  CHECK_CONTAINS(error("start: a"), "needs `audio`");
}
