#include "dataset/readers/header.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "dataset/cell.hpp"
#include "dataset/names.hpp"
#include "dataset/readers/csv.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

/// The names and patterns that a header should hold.
class ExpectedColumns {
 public:
  explicit ExpectedColumns(const std::vector<std::string>& expected) {
    for (const std::string& name : expected) (is_pattern(name) ? patterns_ : names_).insert(lower_case(name));
  }

  std::size_t held_by(const std::vector<std::string_view>& cells) const {
    std::set<std::string_view> held;
    for (const std::string_view cell : cells) {
      const std::string lower = lower_case(cell);
      if (const auto name = names_.find(lower); name != names_.end()) held.insert(*name);
      for (const std::string& pattern : patterns_) {
        if (!cell.empty() && fits(lower, pattern)) held.insert(pattern);
      }
    }
    return held.size();
  }

 private:
  std::set<std::string> names_, patterns_;
};

/// What matters about a row that might be the header.
struct RowShape {
  std::size_t held, width, extent, filled;
  std::size_t words;      ///< Cells that are neither empty nor numbers.
  std::string_view text;  ///< From here on.
  std::size_t text_line;
};

std::vector<RowShape> first_shapes(std::string_view text, char separator, const ExpectedColumns& expected) {
  constexpr std::size_t enough_bytes = std::size_t{1} << 20U, enough_rows = 20;
  const auto is_filled = [](std::string_view cell) { return !cell.empty(); };
  const auto is_word = [](std::string_view cell) { return !cell.empty() && !cell_number(cell); };
  std::vector<RowShape> shapes;
  CsvScanner scanner(text, separator);
  for (std::size_t row = 0; row < header_search_rows; ++row) {
    const std::string_view from = scanner.rest();
    const std::size_t from_line = scanner.next_line();
    if (row > enough_rows && text.size() - from.size() > enough_bytes) break;
    if (scanner.next() != CsvScanner::Step::Row) continue;
    const auto& cells = scanner.cells();
    const auto count = [&](const auto& test) -> std::size_t { return std::count_if(cells.begin(), cells.end(), test); };
    shapes.push_back(
        {expected.held_by(cells), cells.size(), extent_of(cells), count(is_filled), count(is_word), from, from_line});
  }
  return shapes;
}

/// The extent whose rows hold the most cells.
std::size_t usual_extent(const std::vector<RowShape>& shapes) {
  std::map<std::size_t, std::size_t> cells;
  for (const RowShape& shape : shapes) cells[shape.extent] += shape.extent;
  return std::max_element(cells.rbegin(), cells.rend(), [](auto a, auto b) { return a.second < b.second; })->first;
}

struct HeaderCandidate {
  char separator;
  RowShape shape;
  std::size_t explained;  ///< The cells of the rows from here on that are as wide.

  auto rank() const { return std::tuple(shape.held, shape.extent > 1, shape.words == shape.filled, explained); }
};

std::optional<HeaderCandidate> best_header(std::string_view text, char separator, const ExpectedColumns& expected) {
  const std::vector<RowShape> shapes = first_shapes(text, separator, expected);
  if (shapes.empty()) return std::nullopt;
  const std::size_t usual = usual_extent(shapes);
  const auto rank = [&](const RowShape& shape) {
    return std::tuple(shape.held, shape.words > 0, shape.extent >= usual && 2 * shape.filled >= shape.extent);
  };
  const auto best = std::max_element(shapes.begin(), shapes.end(),
                                     [&](const RowShape& a, const RowShape& b) { return rank(a) < rank(b); });
  if (best->held == 0 && best->words == 0) return std::nullopt;
  const std::size_t as_wide =
      std::count_if(best, shapes.end(), [&](const RowShape& shape) { return shape.width == best->width; });
  return HeaderCandidate{separator, *best, as_wide * best->extent};
}

}  // namespace

std::optional<Header> find_header(std::string_view text, const std::vector<std::string>& expected) {
  const ExpectedColumns columns(expected);
  std::optional<HeaderCandidate> best;
  for (const char separator : {',', '\t', ';'}) {
    const std::optional<HeaderCandidate> candidate = best_header(text, separator, columns);
    if (candidate && (!best || best->rank() < candidate->rank())) best = candidate;
  }
  if (!best) return std::nullopt;
  CsvScanner scanner(best->shape.text, best->separator, best->shape.text_line);
  scanner.next();
  return Header{best->separator, std::vector<std::string>(scanner.cells().begin(), scanner.cells().end()),
                scanner.line(), scanner.rest(), scanner.next_line()};
}

}  // namespace ceptor
