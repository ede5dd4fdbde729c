#include <fmt/format.h>
#include <rapidcheck.h>

#include <boost/algorithm/string/replace.hpp>

#include "dataset/names.hpp"
#include "tests/dataset/views.hpp"

using namespace ceptor;
using namespace ceptor::testing;

namespace {

std::shared_ptr<const Dataset> table(const std::string& text, const DataOptions& options = {}) {
  return parse_dataset(text, "t.csv", options);
}

std::string number_error(const std::string& text, std::string_view column) {
  return error_of([&] { numbers_of(table(text), column); });
}

std::string swapped(const std::string& text, const std::string& from, const std::string& to) {
  return boost::replace_all_copy(text, from, to);
}

}  // namespace

TEST_CASE("A table as people save it is the clean table") {
  const std::string head = "code,kind,length,mass\n",
                    body = "1.5,frog,39.1,3750\n2,tree frog,0.125,-4\n3,toad,1.234,1e3\n";
  const std::string clean = head + body, semicolons = swapped(clean, ",", ";");
  const std::vector<std::string> forms{
      clean,
      "\xEF\xBB\xBF" + swapped(clean, "\n", "\r\n"),
      swapped(clean, "\n", "\r"),
      clean.substr(0, clean.size() - 1),
      swapped(clean, ",", "\t"),
      swapped(swapped(clean, ",", "\t"), ".", ","),
      semicolons,
      swapped(semicolons, ".", ","),
      "sep=;\n" + semicolons,
      "Frogs, toads\n\n" + swapped(semicolons, ".", ","),
      "length of frogs,,,\nExported,2024-01-01,,\n\n" + head + ",,,\n  \n" + body + ",,,\n\n",
      ",,sizes,\n" + clean,
      "# made by hand\n" + head + "# the first day\n" + body,
      swapped(clean, ",", " , "),
      swapped(clean, ",", "\u00A0,"),
      swapped(clean, "\n", ",\n"),
      swapped(clean, "-4", "−4"),
      "\"" + swapped(swapped(clean.substr(0, clean.size() - 1), ",", "\",\""), "\n", "\"\n\"") + "\"",
      "CODE,Kind,LENGTH,Mass\n" + body,
      ",code,kind,length,mass\n0,1.5,frog,39.1,3750\n1,2,tree frog,0.125,-4\n2,3,toad,1.234,1e3\n",
      head + swapped(body, "\n3,", "\n" + head + "3,"),
  };
  const Scratch scratch;
  for (const std::string& form : forms) {
    INFO(form);
    const auto named = read_dataset(scratch.write("t.csv", form), {{{"len*"}, {"mass"}}, {"code"}});
    CHECK(named->id(0) == "1.5");
    CHECK(frames_of(named, 1) == Numbers{0.125, -4});
    const auto unnamed = read_dataset(scratch.path("t.csv"));
    CHECK(texts_of(unnamed, "kind") == Texts{"frog", "tree frog", "toad"});
    CHECK(texts_of(unnamed, "length") == Texts{"39.1", "0.125", "1.234"});
    CHECK(numbers_of(unnamed, "mass") == Numbers{3750, -4, 1000});
  }
}

TEST_CASE("Any cells come back as they were written") {
  CHECK(rc::check([] {
    const auto letters = rc::gen::container<std::string>(rc::gen::elementOf(std::string("ab,;\t\"\n 1")));
    const auto cells = *rc::gen::nonEmpty(rc::gen::container<Texts>(letters));
    const char separator = *rc::gen::element(',', ';', '\t');
    std::string text = fmt::format("\"key\"{}cell\n", separator);
    Texts expected;
    for (const std::string& cell : cells) {
      expected.push_back("<" + cell + ">");
      text += fmt::format("{}{}\"{}\"\r\n", expected.size(), separator, swapped(expected.back(), "\"", "\"\""));
    }
    RC_ASSERT(texts_of(table(text, {{}, {"key"}}), "cell") == expected);
  }));
}

TEST_CASE("The named columns settle the header and the separator") {
  CHECK(table("a,b\nx,y\nid,score\np,1\n", {{}, {"id"}})->size() == 1);
  CHECK(numbers_of(table("a, mm;b, mm\n1,5;2,5\n", {{{"a, mm"}}}), "b, mm") == Numbers{2.5});
  CHECK(numbers_of(table("score\n0,5\n0,25\n"), "score") == Numbers{0.5, 0.25});
  CHECK(texts_of(table("id,tags\n1,a;b;c\n2,a;b\n3,c\n"), "tags") == Texts{"a;b;c", "a;b", "c"});
  CHECK(texts_of(table("name,Name\na,b\n"), "Name") == Texts{"b"});
  CHECK(texts_of(table("size\tname\n5\" nail\ta\n"), "size") == Texts{"5\" nail"});
}

TEST_CASE("A comma or point that could mark thousands is never guessed at") {
  CHECK(numbers_of(table("a;b\n1,234;x\n"), "a") == Numbers{1.234});
  CHECK(numbers_of(table("a;b\n1.234;0.5\n"), "a") == Numbers{1.234});
  CHECK_CONTAINS(number_error("a;b\n950;0,5\n3.750;1\n", "a"), "t.csv:3: column 'a' has '3.750', whose point could");
  CHECK_CONTAINS(number_error("a;b\n3.750;x\n", "a"), "decimals or thousands");
  CHECK_CONTAINS(number_error("a;b\n3,750;0.5\n", "a"), "without thousands separators");
  CHECK_CONTAINS(number_error("a\tb\n3,750\tx\n", "a"), "without thousands separators");
  CHECK_CONTAINS(number_error("a,b\n\"3,750\",x\n", "a"), "without thousands separators");
  CHECK_CONTAINS(number_error("a;b\n1.234,5;x\n", "a"), "without thousands separators");
  CHECK(texts_of(table("a;b\n1,2;0,5\n1,2,3;1\n"), "a") == Texts{"1,2", "1,2,3"});
}

TEST_CASE("A bad cell is refused only where it is used, with its line and column") {
  const auto data = table("title\n\nname,size\n\"two\nlines\",1\nb,NA\n,3\n");
  const std::vector<Row> sized{0, 2}, named{0, 1};
  CHECK(data->column("size", {}).numbers(sized)[2] == 3);
  CHECK(data->column("name", {}).values(named) == Texts{"b", "two\nlines"});
  CHECK(error_of([&] { numbers_of(data, "size"); }) == "t.csv:6: column 'size' has a missing value ('NA')");
  CHECK(error_of([&] { texts_of(data, "name"); }) == "t.csv:7: column 'name' has a missing value (an empty cell)");
}

TEST_CASE("A near miss names its cause") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "t.csv:1: the file is empty"},
      {"a,b\n", "t.csv:1: the table has no rows"},
      {"1,2\n3,4\n", "t.csv"},
      {"a,b\n1,2\n1,2,3\n4,5\n", "t.csv:3: this row has 3 cells, but the header on line 1 has 2"},
      {"a,b\n1,2\n```\n", "t.csv:3: this row has 1 cell"},
      {"a,b\n1,\"x\n2,y\n", "t.csv:2: a quote opens in this row and never closes"},
      {"a,b\n1,x\n2,\"big\" cat\n3,\"small\" dog\n", "t.csv:3: a cell of this row goes on after its closing quote"},
      {"a,b\ninf,x\n", "must be finite"},
      {"a,b\n85%,x\n", "write 85% as 0.85"},
      {"a,b\n12 mm,x\n", "leave out units"},
      {"a,b\n(12),x\n", "leading minus"},
      {"a,b\n#DIV/0!,x\n", "spreadsheet's error"},
      {"a,b\nmm,g\n1,2\n", "t.csv:2: column 'a' has 'mm', which is not a number; if this row holds units"},
      {"b,a\nx,1\ny,2\nTotal,3\n", "t.csv:4: this row sums up the others"},
      {"a|b\n1|2\n", "separate columns with commas, tabs or semicolons"},
      {"a,a\n1,2\n", "two columns named 'a'"},
      {"x,y\n1,2\n", "has no column 'a'; it has 'x' and 'y'"},
  };
  for (const auto& [text, message] : cases) CHECK_CONTAINS(number_error(text, "a"), message);
  CHECK_CONTAINS(number_error("length,y\n1,2\n", "lenght"), "did you mean 'length'?");
  CHECK_CONTAINS(error_of([] { read_dataset("book.XLSX"); }), "save its sheet as CSV");
  CHECK(table("word,a\nx,1\ny,2\nsum,7\n")->size() == 3);
}

TEST_CASE("A large table keeps its lines, also where a cut falls within quotes") {
  for (const std::string& note : {std::string(3000, 'x'), "\"" + std::string(2998, 'x') + "\nx\""}) {
    std::string text = "n,note\n";
    for (int n = 0; n < 1000; ++n) text += fmt::format("{},{}\n", n, note);
    const std::size_t lines = note[0] == '"' ? 2 : 1;
    const auto data = table(text);
    REQUIRE(data->size() == 1000);
    CHECK(numbers_of(data, "n")[999] == 999);
    CHECK(data->line(999) == 2 + 999 * lines);
    CHECK_CONTAINS(error_of([&] { table(text + "1,2,3\n"); }), fmt::format("t.csv:{}: this row", 2 + 1000 * lines));
  }
}

TEST_CASE("What only a late row shows holds for the whole of a large table") {
  for (const char* end : {"\n", "\r\n", "\r", "\r\r\n"}) {
    std::string text = fmt::format("a;b;c;note{}", end);
    for (int n = 0; n < 600; ++n) text += fmt::format("{0},5;{0},5;{0};{1}{2}", n, std::string(1000, 'x'), end);
    const auto data = table(text + "1;1,2,3;many;y");
    REQUIRE(data->size() == 601);
    CHECK(data->line(600) == (std::string_view(end).size() == 3 ? 1203 : 602));
    CHECK(numbers_of(data, "a")[599] == 599.5);
    CHECK(texts_of(data, "b")[599] == "599,5");
    CHECK(texts_of(data, "c")[599] == "599");
    CHECK(data->column("note", {}).coded().dictionary->size() == 2);
  }
}

TEST_CASE("A quoted cell may span several pieces of a table") {
  std::string rows;
  for (int n = 0; n < 700; ++n) rows += "1," + std::string(1000, 'x') + "\n";
  const auto data = table("n,note\n5,\"" + rows + "\"\n6,y\n");
  CHECK(numbers_of(data, "n") == Numbers{5, 6});
  CHECK(data->line(1) == 703);
}

TEST_CASE("A group is a distinct combination of values") {
  const std::string text = "site,animal,x\na/b,c,1\na,b/c,2\na,b/c,3\nNA,d,4\n";
  const auto data = table(text, {.features = {{"*"}}, .groups = {{"site"}, {"animal"}}});
  const std::vector<Row> rows{0, 1, 2}, last{3};
  CHECK(data->group_names(rows) == Texts{"a\\/b/c", "a/b\\/c", "a/b\\/c"});
  CHECK(data->channel_names() == Texts{"x"});
  CHECK_CONTAINS(error_of([&] { data->group_names(last); }), "t.csv:5: column 'site' has a missing value");
  CHECK(table(text, {.groups = {{"animal"}}})->group_names(rows) == Texts{"c", "b/c", "b/c"});
  CHECK(table(text)->group_names(rows).empty());
}

TEST_CASE("Ids are a column's or the positions") {
  const std::string text = "name,x\nann,1\nbob,2\n";
  CHECK(table(text)->id(1) == "2");
  CHECK(table(text)->row_of("2", {}) == 1);
  for (const char* id : {"0", "3", "", "1x", "99999999999"}) CHECK_FALSE(table(text)->find_row(id));
  CHECK(table(text, {{}, {"name"}})->row_of("bob", {}) == 1);
  CHECK_CONTAINS(error_of([&] { table(text)->row_of("bob", {}); }), "without the option `id`");
  CHECK_CONTAINS(error_of([&] { table(text + "ann,3\n", {{}, {"name"}}); }), "t.csv:4: the id 'ann'");
}

TEST_CASE("Features are the same in any order of columns, and hold no id or label") {
  const DataOptions options{.features = {{"z"}, {"f*"}, {"f2"}}, .id = {"file"}, .labels = {"family"}};
  for (const char* text : {"f10,f2,file,family,z\n10,2,7,8,0\n", "z,family,file,f2,f10\n0,8,7,2,10\n"}) {
    CHECK(table(text, options)->channel_names() == Texts{"z", "f2", "f10"});
    CHECK(frames_of(table(text, options), 0) == Numbers{0, 2, 10});
  }
  CHECK_CONTAINS(error_of([] {
                   frames_of(table("id,kind,w,c1,c2,c3,c4\n1,a,2,3,4,5,6\n", {{}, {"id"}}), 0);
                 }),
                 R"(with features: ["w", "c*"])");
  CHECK_CONTAINS(error_of([] { table("a,b\n1,2\n", {{{"f*"}}}); }), "no column that matches 'f*'");
  CHECK_CONTAINS(error_of([] { frames_of(table("f2,f1\nNA,NA\n", {{{"f*"}}}), 0); }), "t.csv:2: column 'f2'");
}

TEST_CASE("Rows that share a value form a sequence") {
  const auto data =
      table("take,who,x,y\nb,ann,1,2\na,bob,3,4\nb,ann,5,6\nc,cy,7,\n", {{{"x"}, {"y"}}, {"take"}, {"take"}});
  REQUIRE(data->size() == 3);
  CHECK(data->has_sequences());
  CHECK(data->id(1) == "a");
  CHECK(data->line(2) == 5);
  CHECK(texts_of(data, "who") == Texts{"ann", "bob", "cy"});
  CHECK(frames_of(data, 0) == Numbers{1, 2, 5, 6});
  CHECK(frames_of(data, 1) == Numbers{3, 4});
  CHECK_CONTAINS(error_of([&] { frames_of(data, 2); }), "t.csv:5: column 'y' has a missing value");
  CHECK_CONTAINS(error_of([&] { numbers_of(data, "x"); }), "t.csv:4: column 'x' changes within the sequence");
}

TEST_CASE("Names sort naturally and fit patterns") {
  const Texts sorted{"-1", "0.25", "0.5", "2", "10", "a", "a2", "A10", "a10", "B"};
  for (std::size_t a = 0; a < sorted.size(); ++a) {
    for (std::size_t b = 0; b < sorted.size(); ++b) CHECK(natural_less(sorted[a], sorted[b]) == (a < b));
  }
  CHECK(fits("score_cat_1", "s*_*_1"));
  CHECK(fits("aa", "a*a"));
  CHECK(fits("p[0]?\\.x", "p[0]?\\*"));
  CHECK_FALSE(fits("p0x", "p[0]?*"));
  CHECK_FALSE(fits("a", "a*a"));
  CHECK_FALSE(fits("score", "*x*"));
}

TEST_CASE("A relation's tuples are distinct, sorted and within its domains") {
  const Scratch scratch;
  const Subset all = whole(table("id\na\nb\n1.5\n", {{}, {"id"}})), some{all.dataset, {0, 2}};
  const auto read = [&](const std::string& text) {
    return relation_in(scratch.write("r.csv", text), {&some, &all}).rows;
  };
  const std::vector<std::vector<Row>> expected{{0, 0, 2}, {1, 2, 0}};
  CHECK(read("part,whole,note\n1.5,a,\na,1.5,x\nb,a,\na,b,\na,b,again\n") == expected);
  CHECK(read("Links\n\npart;whole\n1,5;a\na;1,5\na;b\n") == expected);
  CHECK(read("\"part\"\t\"whole\"\n\"1\"\t1.5\t\"a\"\n\"2\"\t\"a\"\t1.5\n\"3\"\t\"a\"\t\"b\"\n") == expected);
  CHECK(read(",part,whole\n0,1.5,a\n1,a,1.5\n2,a,b\n") == expected);
  CHECK(read("part,whole\n") == std::vector<std::vector<Row>>(2));
  CHECK_CONTAINS(error_of([&] { read("part,whole\na,b\na,c\n"); }), "r.csv:3: 't.csv' has no id 'c'");
  CHECK_CONTAINS(error_of([&] { read("part,whole\na,b\na,\n"); }), "r.csv:3: column 'whole' has a missing value");
  CHECK_CONTAINS(error_of([&] { read("a,b\nb,b\n"); }), "r.csv:1: this row holds ids");
  CHECK_CONTAINS(error_of([&] { read("part\na\n"); }), "needs 2 columns");
  const Subset numbered = whole(table("id\n100000\n12\n3\n", {{}, {"id"}}));
  CHECK(relation_in(scratch.write("r.csv", "n\n1e+05\n12.0\n"), {&numbered}).rows[0] == std::vector<Row>{0, 1});
  CHECK_CONTAINS(error_of([&] { relation_in(scratch.write("r.csv", "n\n3.000\n"), {&numbered}); }), "no id '3.000'");
}
