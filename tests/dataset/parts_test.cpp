// Reading in parts, against reading whole.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>

#include "support/spool.hpp"
#include "tests/dataset/views.hpp"

using namespace ceptor;
using namespace ceptor::testing;

namespace {

/// All that can be seen of each row.
void describe_rows(const Dataset& data, Texts& rows) {
  for (Row row = 0; row < data.size(); ++row) {
    std::string& text =
        rows.emplace_back(fmt::format("{} {} {}", data.first_row() + row, data.line(row), data.id(row)));
    for (const std::string& name : data.column_names()) {
      const Column& column = data.column(name, {});
      double scratch = 0;
      text += fmt::format("|{} {} {} {}", column.text(row), column.doubles(row, {&scratch, 1})[0],
                          column.is_missing(row), static_cast<int>(column.type()));
    }
  }
}

/// The rows and notes, or else the error. Parts of 0 bytes mean the whole.
Texts outcome(const DataReader& reader, std::size_t part_bytes) try {
  Texts rows, notes;
  if (part_bytes == 0) {
    const auto data = reader.whole({});
    describe_rows(*data, rows);
    notes = data->notes();
  } else {
    notes = reader.for_each_part(part_bytes, {}, [&](const auto& part) { describe_rows(*part, rows); });
  }
  rows.insert(rows.end(), notes.begin(), notes.end());
  return rows;
} catch (const InputError& error) {
  return {error.what()};
}

std::string any_table(std::mt19937& random) {
  const auto pick = [&](const Texts& texts) { return texts[random() % texts.size()]; };
  const std::string separator = pick({",", ";", "\t"}), end = pick({"\n", "\r\n", "\r"});
  const std::string header = fmt::format("{}", fmt::join(Texts{"id", "a", "b"}, separator));
  const Texts odd{"",     "NA",       "1,5",    "1,234", "3.750", "0.25", "x",    "007",
                  "true", "\"p\nq\"", "\"open", "-0",    "1e-05", " 4 ",  "total"};
  const auto cell = [&] { return random() % 8 == 0 ? pick(odd) : std::to_string(random() % 4); };
  std::string text = header + end;
  for (std::size_t row = 0, rows = 1 + random() % 12; row < rows; ++row) {
    if (random() % 12 == 0) text.append(pick({"", separator + separator, "# note", header})).append(end);
    text += fmt::format(
                "{}", fmt::join(Texts{random() % 12 == 0 ? cell() : std::to_string(row), cell(), cell()}, separator)) +
            end;
  }
  return text;
}

}  // namespace

TEST_CASE("Parts have the rows, types, notes and errors of the whole") {
  std::mt19937 random(1);
  int read = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const std::string text = any_table(random);
    INFO(text);
    const auto reader = [&] {
      return DataReader({"t.csv", text}, {.id = {trial % 2 == 0 ? "id" : ""}, .expected = {"a"}});
    };
    const Texts expected = outcome(reader(), 0);
    read += expected[0].starts_with("t.csv") ? 0 : 1;
    for (const std::size_t bytes : {1, 17}) CHECK(outcome(reader(), bytes) == expected);
  }
  CHECK(read > 100);
  CHECK(read < 280);
}

TEST_CASE("An error in reading comes before one in using a part") {
  const auto error = [](const std::string& text) {
    const DataReader reader({"t.csv", text}, {.id = {"id"}});
    return error_of([&] { reader.for_each_part(1, {}, [](const auto& part) { numbers_of(part, "a"); }); });
  };
  CHECK_CONTAINS(error("id,a\nx,1\ny,NA\nz,NA\n"), "t.csv:3: column 'a' has a missing value");
  CHECK_CONTAINS(error("id,a\nx,NA\ny,1\nx,2\n"), "t.csv:4: the id 'x' in column 'id' is also on line 2");
  CHECK_CONTAINS(error("id,a\nx,NA\nx,1\nz\n"), "t.csv:4: this row has 1 cell");
}

TEST_CASE("A table in parts is the table of all their rows") {
  using Wholes = std::vector<std::int64_t>;
  const std::vector<Table> parts{Table().add("n", Wholes{1, 2}).add("s", Texts{"7", ""}, {false, true}), Table(),
                                 Table().add("s", Texts{"x"}).add("n", Numbers{2.5})};
  const DataReader joined(Table::from_parts({"n", "s"}, {2, 0, 1}, [&](std::size_t at) { return parts[at]; }), "d", {});
  const DataReader single(Table().add("n", Numbers{1, 2, 2.5}).add("s", Texts{"7", "", "x"}, {false, true, false}), "d",
                          {});
  REQUIRE(joined.has_parts(1));
  CHECK(outcome(joined, 1) == outcome(single, 0));
  CHECK(outcome(joined, 0) == outcome(single, 0));
  const DataReader lacking(Table::from_parts({"z"}, {2, 0, 1}, [&](std::size_t at) { return parts[at]; }), "d", {});
  CHECK(outcome(lacking, 1) == Texts{"part 1 of the table has no column 'z'"});
}

TEST_CASE("A fingerprint depends on the content alone") {
  const auto of_text = [](const char* path, const char* text) { return DataReader({path, text}, {}).fingerprint(); };
  CHECK(of_text("a.csv", "a\n1\n") == of_text("b.csv", "a\n1\n"));
  CHECK(of_text("a.csv", "a\n1\n") != of_text("a.csv", "a\n2\n"));
  const auto of_table = [](Numbers values) {
    return DataReader(Table().add("a", std::move(values)), "d", {}).fingerprint();
  };
  CHECK(of_table({1, 2}) == of_table({1, 2}));
  CHECK(of_table({1, 2}) != of_table({2, 1}));
}

TEST_CASE("A spool gives back its bytes from its file") {
  Spool spool(4);
  for (const char* bytes : {"abc", "def", "g"}) spool.append(bytes);
  const Bytes bytes = std::move(spool).finish();
  bytes.release(bytes.view());
  CHECK(bytes.view() == "abcdefg");
}
