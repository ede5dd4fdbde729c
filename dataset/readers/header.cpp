#include "dataset/readers/header.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "dataset/cell.hpp"
#include "dataset/readers/lines.hpp"

namespace ceptor {
namespace {

/// NumPy writes its header as a comment: `# a,b`.
std::string_view uncommented(std::string_view text) { return text.starts_with('#') ? trim(text.substr(1)) : text; }

/// What matters about a row that might be the header.
struct RowShape {
  std::size_t held, width, extent, filled;
  std::size_t words;  ///< Cells that are neither empty nor numbers.
  std::string first;  ///< Its first cell.
  bool is_quoted, is_comment;
  std::string_view text;  ///< From here on.
  std::size_t text_line;
  bool has_row_names = false;
  bool is_remark = false;  ///< A comment above a row that is as good a header.
};

/// R's write.table gives the column of row names no cell in the header. Its rows then look like those of a table with a
/// separator too many, or under a title, so more must speak for it.
bool has_row_names(const RowShape& header, std::span<const RowShape> rows, char separator) {
  const auto is_longer = [&](const RowShape& row) { return row.width == header.width + 1 && !row.first.empty(); };
  // A joined file repeats its header.
  const auto fits = [&](const RowShape& row) { return is_longer(row) || row.first == header.first; };
  if (rows.empty() || header.filled < header.width || !is_longer(rows[0]) || !std::ranges::all_of(rows, fits)) {
    return false;
  }
  if (header.is_quoted && rows[0].is_quoted && rows[0].held == 0 && (header.width > 1 || cell_whole(rows[0].first))) {
    return true;
  }
  // Between commas, only row numbers tell this from a decimal comma or one in a name.
  const std::int64_t first_number = rows[0].first == "0" ? 0 : 1;
  std::set<std::string_view> names;
  for (const RowShape& row : rows) {
    if (!is_longer(row)) break;
    const bool is_numbered = cell_whole(row.first) == first_number + std::ssize(names);
    if (!names.insert(row.first).second || (separator == ',' && !(is_numbered && header.width > 1))) return false;
  }
  const bool is_title = header.held > 0 ? rows[0].held > 0 : header.width == 1 || rows[0].words == rows[0].filled;
  return names.size() > 1 && !is_title &&
         std::ranges::any_of(rows, [&](const RowShape& row) { return row.extent > header.width; });
}

std::vector<RowShape> first_shapes(std::string_view text, char separator, const NameFilter& expected) {
  constexpr std::size_t enough_bytes = std::size_t{1} << 20U, enough_rows = 20;
  const auto is_filled = [](std::string_view cell) { return !cell.empty(); };
  const auto is_word = [](std::string_view cell) { return !cell.empty() && !cell_number(cell); };
  std::vector<RowShape> shapes;
  CsvScanner scanner(text, {separator});
  for (std::size_t row = 0; row < header_search_rows && !scanner.is_done();) {
    const std::string_view from = scanner.rest();
    const std::size_t from_line = scanner.next_line();
    if (row > enough_rows && text.size() - from.size() > enough_bytes) break;
    const CsvScanner::Step step = scanner.next();
    row += step == CsvScanner::Step::Empty ? 0 : 1;
    if (step != CsvScanner::Step::Row) continue;
    std::vector<std::string_view> cells = scanner.cells();
    const bool is_comment = from.starts_with('#');
    if (is_comment && separator == ' ' && cells[0] == "#" && cells.size() > 1) cells.erase(cells.begin());
    if (is_comment && !expected.passes(cells[0]) && cells[0] != "#") cells[0] = uncommented(cells[0]);
    const auto count = [&](const auto& test) -> std::size_t { return std::ranges::count_if(cells, test); };
    shapes.push_back({expected.met_by(cells), cells.size(), extent_of(cells), count(is_filled), count(is_word),
                      std::string(cells[0]), from.starts_with('"'), is_comment, from, from_line});
  }
  for (std::size_t at = 0; at + 1 < shapes.size(); ++at) {
    RowShape& shape = shapes[at];
    const RowShape& next = shapes[at + 1];
    shape.has_row_names = !shape.is_comment && has_row_names(shape, std::span(shapes).subspan(at + 1), separator);
    shape.is_remark = shape.is_comment && shape.first != "#" && next.words == next.filled && next.held >= shape.held;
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
  bool is_even;           ///< Whether all of them are.
  bool is_over_numbers;

  auto rank() const {
    return std::tuple(shape.held, shape.extent > 1 || shape.has_row_names, shape.words == shape.filled, explained);
  }
};

std::optional<HeaderCandidate> best_header(std::string_view text, char separator, const NameFilter& expected) {
  const std::vector<RowShape> shapes = first_shapes(text, separator, expected);
  if (shapes.empty()) return std::nullopt;
  const std::size_t usual = usual_extent(shapes);
  const auto best = std::ranges::max_element(shapes, {}, [&](const RowShape& shape) {
    const bool spans = shape.has_row_names || (shape.extent >= usual && 2 * shape.filled >= shape.extent);
    return std::tuple(shape.held, shape.words > 0, !shape.is_remark, spans);
  });
  if (best->held == 0 && best->words == 0) return std::nullopt;
  const std::size_t width = best->width + (best->has_row_names ? 1 : 0);
  const auto as_wide =
      1 + std::count_if(best + 1, shapes.end(), [&](const RowShape& row) { return row.width == width; });
  return HeaderCandidate{separator, *best, as_wide * best->extent, as_wide == shapes.end() - best,
                         best + 1 != shapes.end() && best[1].words == 0};
}

/// NumPy and R put spaces between cells unless told otherwise, but so does a column of sentences.
bool is_spaced_table(const HeaderCandidate& spaced, std::size_t held_otherwise) {
  const RowShape& shape = spaced.shape;
  if (shape.has_row_names && shape.is_quoted) return true;
  const bool is_written_by_program = shape.is_quoted || (shape.is_comment && spaced.is_over_numbers);
  return shape.extent > 1 && spaced.is_even && shape.held + (is_written_by_program ? 1 : 0) > held_otherwise;
}

/// Whether each of the lines could be a row of `width` cells, if quotes were text.
bool are_plain_rows(std::string_view lines, std::size_t width, bool may_start_empty) {
  while (!lines.empty()) {
    const std::string_view line = take_line(lines);
    const auto cells = static_cast<std::size_t>(1 + std::ranges::count(line, '\t'));
    if (!line.empty() && (cells != width || (line.starts_with('\t') && !may_start_empty))) return false;
  }
  return true;
}

/// Between tabs, some programs quote cells as RFC 4180 does, and others write a quote as it is. This finds the first
/// row that makes sense only in the second way: its quotes are unbalanced, or would join lines that are each a whole
/// row.
const char* stray_quote(const DecodedFile& file, std::string_view body, std::size_t width) {
  constexpr std::size_t window_bytes = std::size_t{1} << 22U;
  for (std::string_view rest = body; !rest.empty();) {
    const std::string_view window = rest.substr(0, window_bytes);
    const char* const window_end = window.data() + window.size();
    while (rest.data() < window_end) {
      const std::size_t quote = std::string_view(rest.data(), window_end).find('"');
      if (quote == std::string_view::npos) {
        rest.remove_prefix(window_end - rest.data());
        break;
      }
      const std::size_t line_start = body.find_last_of("\r\n", rest.data() + quote - body.data()) + 1;
      rest = body.substr(line_start);
      CsvScanner scanner(rest, {'\t'});
      const CsvScanner::Step step = scanner.next();
      std::string_view after = rest;
      const std::string_view line = take_line(after), row = rest.substr(0, rest.size() - scanner.rest().size());
      const bool is_read = step == CsvScanner::Step::Row || step == CsvScanner::Step::Empty;
      if (!is_read || scanner.cells().size() != width ? are_plain_rows(line, width, true)
                                                      : scanner.next_line() > 2 && are_plain_rows(row, width, false)) {
        return rest.data();
      }
      rest = is_read ? scanner.rest() : after;
    }
    file.release(window);
  }
  return nullptr;
}

std::size_t lines_before(const DecodedFile& file, std::string_view text, const char* end) {
  std::size_t count = 0;
  for (std::string_view rest = text; rest.data() < end; ++count) take_line(rest);
  file.release({text.data(), end});
  return count;
}

}  // namespace

std::optional<Header> find_header(const DecodedFile& file, const NameFilter& expected) {
  std::optional<HeaderCandidate> best;
  for (const char separator : {',', '\t', ';'}) {
    const std::optional<HeaderCandidate> candidate = best_header(file.text(), separator, expected);
    if (candidate && (!best || best->rank() < candidate->rank())) best = candidate;
  }
  if (!best || (best->shape.extent == 1 && !best->shape.has_row_names)) {
    const std::optional<HeaderCandidate> spaced = best_header(file.text(), ' ', expected);
    if (spaced && is_spaced_table(*spaced, best ? best->shape.held : 0)) best = spaced;
  }
  if (!best) return std::nullopt;
  const RowShape& shape = best->shape;
  CsvScanner scanner(shape.text, {best->separator}, shape.text_line);
  scanner.next();
  const std::vector<std::string> written(scanner.cells().begin(), scanner.cells().end());
  Header header{{best->separator},  written, written, scanner.line(), scanner.rest(), scanner.next_line(),
                shape.has_row_names};
  if (written.size() > shape.width) header.names.erase(header.names.begin());
  // "# of birds" is a name too.
  if (best->is_over_numbers || expected.passes(shape.first)) header.names[0] = shape.first;
  if (header.has_row_names) header.names.insert(header.names.begin(), "");
  if (best->separator == '\t' && !shape.is_quoted) {
    if (const char* quote = stray_quote(file, header.body, header.names.size())) {
      header.dialect.has_quotes = false;
      header.stray_quote_line = header.body_line + lines_before(file, header.body, quote);
    }
  }
  return header;
}

}  // namespace ceptor
