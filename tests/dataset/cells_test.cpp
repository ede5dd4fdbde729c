#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <cstdlib>
#include <random>

#include "dataset/written_cells.hpp"
#include "tests/dataset/views.hpp"

using namespace ceptor;
using namespace ceptor::testing;

namespace {

std::shared_ptr<const Dataset> one_column(const Texts& cells) {
  std::string text = "n,x\n";
  for (const std::string& cell : cells) text += "1," + cell + "\n";
  return parse_dataset(text, "t.csv");
}

/// Numbers as programs print them, the same with a changed last digit, and digits at random.
std::string any_number(std::mt19937_64& random) {
  const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
  const double mantissa = below(8) == 0 ? 1 : std::uniform_real_distribution(-1.0, 1.0)(random);
  const double value = mantissa * std::pow(10.0, below(2) == 0 ? below(4) - 2 : below(240) - 120);
  const auto digits = [&](int most) {
    std::string text(1 + below(most), '0');
    for (char& digit : text) digit = "00012345678999"[below(14)];
    return text;
  };
  switch (below(6)) {
    case 0: return fmt::format("{}", value);
    case 1: return fmt::format("{:.{}f}", value, below(35));
    case 2: return fmt::format("{:.{}e}", value, below(22));
    case 3: return fmt::format("{:.{}E}", value, below(22));
    case 4: return digits(3) + "." + digits(22);
    default: return digits(1) + "." + digits(19) + (below(2) == 0 ? "e-" : "e+") + digits(2);
  }
}

}  // namespace

TEST_CASE("Every number has the value that strtod gives, and is spelled as it was written") {
  std::mt19937_64 random(1);
  Texts texts{"1.50",
              "007",
              "-0",
              "-0.0",
              "+2",
              ".5",
              "5.",
              "1e5",
              "1e-00",
              "0e+00",
              "0.0e-05",
              "1.0e+23",
              "1e-7",
              "9007199254740993",
              "0.10000000000000000",
              "9.9999999999999999e+22",
              "1.0000000000000000e+23"};
  while (texts.size() < 100'000) texts.push_back(any_number(random));
  WrittenCells cells;
  for (std::size_t at = 0; at < texts.size();) {
    WrittenCells piece;
    for (std::size_t left = random() % 5; left > 0 && at < texts.size(); --left) piece.add(texts[at++]);
    cells.append(std::move(piece));
  }
  std::vector<double> scratch(texts.size());
  const std::span<const double> numbers = cells.doubles(0, scratch);
  Texts wrong;
  for (Row row = 0; row < texts.size(); ++row) {
    const auto expected = std::bit_cast<std::uint64_t>(std::strtod(texts[row].c_str(), nullptr));
    if (cells.spell(row) != texts[row] || std::bit_cast<std::uint64_t>(numbers[row]) != expected)
      wrong.push_back(texts[row]);
  }
  CHECK_THAT(wrong, Catch::Equals(Texts{}));
}

TEST_CASE("Short decimals keep their values and spellings, also when a long number joins them") {
  std::mt19937_64 random(2);
  for (const std::string last :
       {"1", "NA", "-0.0", "007", "1234567890", "0.30000000000000004", "5.", "-.5", "0.123456789", "00.5", "1.5e3"}) {
    for (const bool are_alike : {true, false}) {
      Texts texts(600);
      for (std::string& text : texts) {
        const int decimals = are_alike ? 4 : static_cast<int>(random() % 9);
        text = fmt::format("{:.{}f}",
                           (static_cast<double>(random() % 1'999'999'998) - 999'999'999) / std::pow(10, decimals),
                           decimals);
      }
      if (!are_alike) texts.insert(texts.begin() + 300, last);
      const auto data = one_column(texts);
      const Column& column = data->column("x", {});
      Texts wrong;
      for (Row row = 0; row < texts.size(); ++row) {
        const auto bits = std::bit_cast<std::uint64_t>(column.numbers({})[row]);
        const bool is_right = texts[row] == "NA" || bits == std::bit_cast<std::uint64_t>(std::stod(texts[row]));
        if (!is_right || column.text(row) != texts[row]) wrong.push_back(texts[row]);
      }
      CHECK_THAT(wrong, Catch::Equals(Texts{}));
    }
  }
}

TEST_CASE("A time's zone is applied") {
  for (const char* text :
       {"2001-09-09T01:00Z", "2001-09-09t01z", "2001-09-09 03:00:00+02:00", "2001-09-08 20:00:00.0 -0500",
        "2001-09-09T06:30+05:30", "2001-09-09T03+02", "2001-09-09 01:00:00 UTC"}) {
    CHECK(cell_time(text) == Time{999'997'200, 0});
  }
  for (const char* text : {"2001-09-09 1", "2001-09-09T01:00+2", "2001-09-09T01:00 CET", "2001-09-09T01.5"}) {
    CHECK_FALSE(cell_time(text));
  }
}

TEST_CASE("The marks of missing values can be set") {
  const std::string text = "c,n,m\nNA,-999.0,--undefined--\n,2,1\n";
  const auto usual = parse_dataset(text, "t.csv"),
             set = parse_dataset(text, "t.csv", {.missing = MissingMarks({"", "-999"})});
  CHECK(usual->column("c", {}).is_missing(0));
  CHECK(usual->column("m", {}).is_missing(0));
  CHECK_FALSE(usual->column("n", {}).has_missing());
  CHECK_FALSE(set->column("c", {}).is_missing(0));
  CHECK(set->column("c", {}).is_missing(1));
  CHECK(set->column("n", {}).type() == CellType::Whole);
  CHECK(set->column("m", {}).type() == CellType::Text);
  CHECK(std::isnan(set->column("n", {}).numbers({})[0]));
  CHECK(error_of([&] { numbers_of(set, "n"); }) == "t.csv:2: column 'n' has a missing value ('-999.0')");

  const auto memory =
      table_dataset(Table().add("c", Texts{"NA", "x"}, {false, true}).add("f", std::vector{1.0F, -99.9F}), "d",
                    {.missing = MissingMarks({"-99.9"})});
  CHECK_FALSE(memory->column("c", {}).is_missing(0));
  CHECK(memory->column("c", {}).is_missing(1));
  CHECK(memory->column("c", {}).coded().codes == std::vector<Dictionary::Code>{0, 1});
  CHECK(memory->column("f", {}).is_missing(1));
}

TEST_CASE("Numbers as programs print them keep no text") {
  WrittenCells cells;
  for (const char* text :
       {"3", "0.50", "0.30000000000000004", "1.2345678e-05", "1.2e-7", "1.5E+03", "1.000000000000000056e-01"}) {
    cells.add(text);
    CHECK_FALSE(cells.stored_text(cells.size() - 1));
  }
}

TEST_CASE("A column's type is what its cells share, apart from missing ones") {
  const auto type = [](const Texts& cells) { return one_column(cells)->column("x", {}).type(); };
  CHECK(type({"1", "NA", "-9223372036854775808"}) == CellType::Whole);
  CHECK(type({"1", "1.0", "+2"}) == CellType::Double);
  CHECK(type({"TRUE", "", "false"}) == CellType::Truth);
  CHECK(type({"2024-02-29", "2024-03-01T10:00:00.5Z"}) == CellType::Time);
  for (const char* odd : {"007", "9223372036854775808", "true", "cat"}) CHECK(type({"7", odd}) == CellType::Text);
  CHECK(type({"2023-02-29"}) == CellType::Text);
}

TEST_CASE("Whole numbers and times are exact") {
  const std::vector<Row> rows{0, 1};
  const auto large = one_column({"72057594037927937", "12"});
  CHECK(large->column("x", {}).wholes(rows)[0] == 72057594037927937);
  CHECK(large->column("x", {}).wholes(rows)[1] == 12);
  CHECK_CONTAINS(error_of([&] { large->column("x", {}).times(rows); }), "column 'x' holds more than times");
  const auto times = one_column({"2001-09-09 01:46:40.000000025", "1969-12-31"});
  CHECK(times->column("x", {}).times(rows)[0] == Time{1'000'000'000, 25});
  CHECK(times->column("x", {}).times(rows)[1] == Time{-86400, 0});
}

TEST_CASE("Text is coded in the order of its first rows, and 007 is not 7") {
  const auto data = one_column({"7", "007", "NA", "7.0", "007", "7"});
  CHECK(data->column("x", {}).coded().codes == std::vector<Dictionary::Code>{0, 1, 2, 3, 1, 0});
  CHECK(data->column("x", {}).text(3) == "7.0");
}
