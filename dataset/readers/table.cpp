// The body is cut into pieces at line ends, and the pieces are scanned in parallel. A cut that falls within quotes
// shows as an open quote at the end of its piece; the body is then scanned whole.
#include "dataset/readers/table.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>

#include "dataset/cell.hpp"
#include "dataset/readers/csv.hpp"
#include "dataset/readers/header.hpp"
#include "dataset/readers/lines.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

/// Some rows of the body. Its lines count from 0.
struct TablePiece {
  std::vector<CellBlock> columns;
  std::vector<std::uint32_t> lines;
  std::size_t line_count = 0;
  std::string fault;  ///< What stopped the scan at `fault_line`.
  std::size_t fault_line = 0;
  bool ends_in_quotes = false;
};

std::string misfit_row(const std::vector<std::string_view>& cells, const Header& header) {
  const bool is_long = cells.size() > header.names.size();
  return fmt::format("this row has {}, but the header on line {} has {}; {}", counted(cells.size(), "cell"),
                     header.line, header.names.size(),
                     is_long ? "put quotes around a cell that holds the separator"
                             : fmt::format("fill it, or delete it if {} is no data", quote(cells[0])));
}

TablePiece scan_piece(std::string_view text, const Header& header) {
  const std::size_t named = extent_of(header.names);
  TablePiece piece{std::vector<CellBlock>(named)};
  CsvScanner scanner(text, header.separator, 0);
  CsvScanner::Step step = scanner.next();
  for (; step == CsvScanner::Step::Row; step = scanner.next()) {
    const auto& cells = scanner.cells();
    if (cells.size() < named || extent_of(cells) > header.names.size()) {
      if (cells.size() < named && cells[0].starts_with("# ")) continue;
      piece.fault = misfit_row(cells, header);
      break;
    }
    // Joined files repeat their header.
    if (named > 1 && std::equal(cells.begin(), cells.begin() + named, header.names.begin())) continue;
    for (std::size_t column = 0; column < named; ++column) piece.columns[column].add(cells[column]);
    piece.lines.push_back(scanner.line());
  }
  piece.ends_in_quotes = step == CsvScanner::Step::OpenQuote;
  if (piece.ends_in_quotes) piece.fault = "a quote opens in this row and never closes";
  if (step == CsvScanner::Step::BadQuote) {
    piece.fault = "a cell of this row goes on after its closing quote; within quotes, write a quote twice";
  }
  piece.fault_line = scanner.line();
  piece.line_count = scanner.next_line();
  for (CellBlock& block : piece.columns) block.packed.shrink_to_fit();
  return piece;
}

std::vector<TablePiece> scan_body(const Header& header, const std::string& task, const Monitor& monitor) {
  const std::size_t piece_bytes = std::max<std::size_t>(std::size_t{1} << 20U, 256 * header.names.size());
  std::vector<std::string_view> texts;
  for (std::string_view rest = header.body; !rest.empty(); rest.remove_prefix(texts.back().size())) {
    texts.push_back(rest.substr(0, std::min(rest.find('\n', piece_bytes), rest.size()) + 1));
  }
  std::vector<TablePiece> pieces(texts.size());
  std::atomic<std::size_t> done = 0;
  tbb::parallel_for(std::size_t{0}, texts.size(), [&](std::size_t at) {
    pieces[at] = scan_piece(texts[at], header);
    monitor.progress(task, static_cast<double>(++done) / texts.size(), "");
  });
  if (std::any_of(pieces.begin(), pieces.end(), [](const TablePiece& piece) { return piece.ends_in_quotes; })) {
    pieces.clear();
    pieces.push_back(scan_piece(header.body, header));
  }
  return pieces;
}

/// Whether the last cell is the sum or the mean of the others, up to rounding.
bool sums_up(const ColumnContent& column) {
  double sum = 0, count = 0;
  std::optional<double> last;
  column.for_each([&](std::string_view cell) {
    sum += last.value_or(0);
    count += last ? 1 : 0;
    last = cell_number(cell);
  });
  const auto is_near = [&](double value) { return std::abs(*last - value) <= 0.01 * std::abs(value); };
  return last && count > 1 && sum != 0 && (is_near(sum) || is_near(sum / count));
}

/// Whether a word for a total stands in the last cell, and in no other.
bool announces_total(const ColumnContent& column) {
  static constexpr std::array<std::string_view, 8> words{"total", "totals",  "grand total", "sum",
                                                         "mean",  "average", "summe",       "gesamt"};
  std::string_view last;
  column.blocks.back().for_each([&](std::string_view cell) { last = cell; });
  const std::string word = lower_case(last.substr(0, last.find(':')));
  if (std::find(words.begin(), words.end(), word) == words.end()) return false;
  std::size_t count = 0;
  column.for_each([&](std::string_view cell) { count += cell == last ? 1 : 0; });
  return count == 1;
}

void refuse_totals(const NamedCells& table) {
  const auto& columns = table.columns;
  if (table.origin.lines.empty() || std::none_of(columns.begin(), columns.end(), announces_total) ||
      std::none_of(columns.begin(), columns.end(), sums_up)) {
    return;
  }
  throw InputError(table.origin.path, table.origin.lines.back(),
                   "this row sums up the others, and would count as an individual; delete it");
}

}  // namespace

NamedCells parse_table(std::string text, const std::filesystem::path& path, const std::vector<std::string>& expected,
                       const Monitor& monitor) {
  unify_line_ends(text);
  if (trim(text).empty()) throw InputError(path, 1, "the file is empty");
  const std::optional<Header> header = find_header(text, expected);
  if (!header) throw InputError(path, 1, "the table has no header; name its columns in its first row");
  if (extent_of(header->names) > most_columns) {
    throw InputError(path, header->line, fmt::format("a table has at most {} columns", with_commas(most_columns)));
  }
  NamedCells table{{path}, header->line};
  for (std::size_t at = 0; at < extent_of(header->names); ++at) table.columns.push_back({header->names[at]});
  std::size_t first_line = header->body_line;
  for (TablePiece& piece : scan_body(*header, reading_task(path), monitor)) {
    if (!piece.fault.empty()) throw InputError(path, first_line + piece.fault_line, piece.fault);
    for (const std::uint32_t line : piece.lines) table.origin.lines.push_back(first_line + line);
    first_line += piece.line_count;
    if (piece.lines.empty()) continue;
    for (std::size_t at = 0; at < table.columns.size(); ++at) {
      table.columns[at].blocks.push_back(std::move(piece.columns[at]));
    }
  }
  settle_decimal_marks(table.columns, header->separator);
  refuse_totals(table);
  return table;
}

}  // namespace ceptor
