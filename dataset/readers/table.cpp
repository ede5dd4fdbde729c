// The body is cut into pieces at line ends. They are parsed in parallel, and joined to the table in order. A piece has
// the rows that start in it, so if a cut falls within quotes, the piece after it is parsed again from the right place.
#include "dataset/readers/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>

#include "dataset/readers/csv.hpp"
#include "dataset/readers/decimal_marks.hpp"
#include "dataset/readers/header.hpp"
#include "dataset/readers/lines.hpp"
#include "dataset/written_cells.hpp"
#include "support/parallel.hpp"

namespace ceptor {
namespace {

/// Consecutive rows of the body.
struct TablePiece {
  explicit TablePiece(std::size_t width) : columns(width), signs(width) {}

  std::vector<WrittenCells> columns;
  std::vector<DecimalSigns> signs;
  std::vector<std::uint32_t> lines;  ///< Of each row.
  std::size_t end = 0;               ///< The offset in the body after the last row.
  std::size_t end_line = 0;
  std::string fault;  ///< What stopped the scan at `end_line`.
};

/// The cells of a few rows, which go to their columns together.
class RowBatch {
 public:
  explicit RowBatch(std::vector<WrittenCells>& columns)
      : columns_(columns),
        capacity_(std::clamp<std::size_t>(
            4096 / columns.size(), 1,
            WrittenCells::batch_size - 1)),  // Not a power of 2, or the columns would share cache sets.
        cells_(capacity_ * columns.size()) {}

  /// A cell for each column. They must last until the next flush, as those from `keep` do.
  void add(std::span<const std::string_view> row) {
    std::string_view* place = &cells_[rows_];
    for (std::size_t at = 0, stride = capacity_; at < row.size(); ++at) place[at * stride] = row[at];
    if (++rows_ == capacity_) flush();
  }

  std::string_view keep(std::string_view cell) { return kept_.emplace_back(cell); }

  void flush() {
    for (std::size_t at = 0; rows_ > 0 && at < columns_.size(); ++at)
      columns_[at].add({&cells_[at * capacity_], rows_});
    rows_ = 0;
    kept_.clear();
  }

 private:
  std::vector<WrittenCells>& columns_;
  std::size_t capacity_, rows_ = 0;
  std::vector<std::string_view> cells_;  ///< One column after another.
  std::deque<std::string> kept_;
};

std::string misfit_row(const std::vector<std::string_view>& cells, const Header& header) {
  const bool is_long = cells.size() > header.names.size();
  return fmt::format("this row has {}, but the header on line {} has {}; {}", counted(cells.size(), "cell"),
                     header.line, header.names.size(),
                     is_long ? "put quotes around a cell that holds the separator"
                             : fmt::format("fill it, or delete it if {} is no data", quote(cells[0])));
}

/// The rows that start from `start` up to `stop` in the body, with lines that count from 0. Where a comma is not the
/// separator, it is taken for a decimal mark unless the column `keeps_commas`.
TablePiece scan_piece(const Header& header, std::size_t start, std::size_t stop,
                      const std::vector<bool>& keeps_commas) {
  const std::size_t width = keeps_commas.size();
  TablePiece piece(width);
  RowBatch batch(piece.columns);
  std::vector<std::string_view> row(width);
  std::string pointed;
  CsvScanner scanner(header.body.substr(start), header.separator, 0, stop - start);
  CsvScanner::Step step = scanner.next();
  const std::size_t first_row_bytes = header.body.size() - start - scanner.rest().size();
  for (WrittenCells& column : piece.columns) column.expect((stop - start) / std::max(first_row_bytes, width) + 8);
  for (; step == CsvScanner::Step::Row; step = scanner.next()) {
    const auto& cells = scanner.cells();
    if (cells.size() < width || extent_of(cells) > header.names.size()) {
      if (cells.size() < width && cells[0].starts_with("# ")) continue;
      piece.fault = misfit_row(cells, header);
      break;
    }
    // Joined files repeat their header.
    if (width > 1 && std::equal(cells.begin(), cells.begin() + width, header.names.begin())) continue;
    const bool is_plain = header.separator == ',' && !scanner.is_quoted();
    for (std::size_t at = 0; !is_plain && at < width; ++at) {
      const bool has_decimal_comma =
          header.separator != ',' && piece.signs[at].note(cells[at], piece.lines.size(), pointed) && !keeps_commas[at];
      row[at] = has_decimal_comma ? batch.keep(pointed) : scanner.is_quoted() ? batch.keep(cells[at]) : cells[at];
    }
    batch.add(std::span(is_plain ? cells : row).first(width));
    piece.lines.push_back(scanner.line());
  }
  batch.flush();
  if (step == CsvScanner::Step::OpenQuote) piece.fault = "a quote opens in this row and never closes";
  if (step == CsvScanner::Step::BadQuote) {
    piece.fault = "a cell of this row goes on after its closing quote; within quotes, write a quote twice";
  }
  piece.end = header.body.size() - scanner.rest().size();
  piece.end_line = piece.fault.empty() ? scanner.next_line() : scanner.line();
  return piece;
}

/// Offsets at the starts of lines, from 0 to the body's size. A piece and its cells fit a core's cache.
std::vector<std::size_t> cuts_of(const Header& header, const TextFile& file) {
  const std::size_t piece_bytes = std::max<std::size_t>(std::size_t{1} << 18U, 256 * header.names.size());
  std::vector<std::size_t> cuts{0};
  for (std::string_view rest = header.body; !rest.empty();) {
    rest.remove_prefix(std::min(piece_bytes, rest.size()));
    take_line(rest);
    const std::size_t cut = header.body.size() - rest.size();
    file.release(header.body.substr(cuts.back(), cut - cuts.back()));
    cuts.push_back(cut);
  }
  return cuts;
}

void append_piece(TablePiece& body, TablePiece piece, const std::filesystem::path& path) {
  if (!piece.fault.empty()) throw InputError(path, body.end_line + piece.end_line, piece.fault);
  require_few_lines(body.end_line + piece.end_line - 1, path);
  for (std::size_t at = 0; at < body.columns.size(); ++at) {
    body.signs[at].append(piece.signs[at], body.lines.size());
    body.columns[at].append(std::move(piece.columns[at]));
  }
  for (const std::uint32_t line : piece.lines) body.lines.push_back(body.end_line + line);
  body.end = piece.end;
  body.end_line += piece.end_line;
}

TablePiece scan_body(const TextFile& file, const Header& header, const std::vector<bool>& keeps_commas,
                     const Monitor& monitor) {
  const std::string task = reading_task(file.path());
  const std::vector<std::size_t> cuts = cuts_of(header, file);
  const std::size_t count = cuts.size() - 1;
  TablePiece body(keeps_commas.size());
  body.end_line = header.body_line;
  run_tasks(count, [&](std::size_t at) -> Commit {
    monitor.check();
    const auto piece = std::make_shared<TablePiece>(scan_piece(header, cuts[at], cuts[at + 1], keeps_commas));
    return [&, at, piece] {
      if (body.end != cuts[at]) *piece = scan_piece(header, body.end, std::max(body.end, cuts[at + 1]), keeps_commas);
      if (at == 0) {
        for (WrittenCells& column : body.columns) column.expect(piece->lines.size() * (count + count / 8));
      }
      append_piece(body, std::move(*piece), file.path());
      file.release(header.body.substr(cuts[at], cuts[at + 1] - cuts[at]));
      monitor.progress(task, static_cast<double>(at + 1) / count, "");
    };
  });
  return body;
}

/// Whether the last cell is the sum or the mean of the others, up to rounding.
bool sums_up(const WrittenCells& column) {
  std::vector<double> storage;
  const std::span<const double> numbers = column.numbers(storage);
  double sum = 0, count = 0;
  for (const double number : numbers.first(numbers.size() - 1)) {
    if (std::isnan(number)) continue;
    sum += number;
    ++count;
  }
  const auto is_near = [&](double value) { return std::abs(numbers.back() - value) <= 0.01 * std::abs(value); };
  return count > 1 && sum != 0 && (is_near(sum) || is_near(sum / count));
}

/// Whether a word for a total stands in the last cell, and in no other.
bool announces_total(const WrittenCells& column) {
  static constexpr std::array<std::string_view, 8> words{"total", "totals",  "grand total", "sum",
                                                         "mean",  "average", "summe",       "gesamt"};
  const std::string last = column.spell(column.size() - 1);
  if (std::ranges::count(words, lower_case(last.substr(0, last.find(':')))) == 0) return false;
  Row first = 0;
  while (column.stored_text(first) != last) ++first;
  return first == column.size() - 1;
}

}  // namespace

RawTable parse_table(const TextFile& file, const std::vector<std::string>& expected, const Monitor& monitor) {
  const std::filesystem::path& path = file.path();
  if (trim(file.text()).empty()) throw InputError(path, 1, "the file is empty");
  const std::optional<Header> header = find_header(file.text(), expected);
  if (!header) throw InputError(path, 1, "the table has no header; name its columns in its first row");
  const std::size_t width = extent_of(header->names);
  if (width > most_columns) {
    throw InputError(path, header->line, fmt::format("a table has at most {} columns", with_commas(most_columns)));
  }

  // Only the whole table tells what its commas mean. In the rare case that some were no decimal marks, it is read
  // again.
  std::vector<bool> keeps_commas(width);
  TablePiece body = scan_body(file, *header, keeps_commas, monitor);
  const std::vector<DecimalMark> marks = decimal_marks(body.signs, header->separator);
  for (std::size_t at = 0; at < width; ++at) keeps_commas[at] = body.signs[at].has_comma_numbers && !marks[at].is_comma;
  if (keeps_commas != std::vector<bool>(width)) {
    body.columns.clear();
    body = scan_body(file, *header, keeps_commas, monitor);
  }

  if (!body.lines.empty() && std::ranges::any_of(body.columns, announces_total) &&
      std::ranges::any_of(body.columns, sums_up)) {
    throw InputError(path, body.lines.back(),
                     "this row sums up the others, and would count as an individual; delete it");
  }
  RawTable table{{path, std::move(body.lines)}, header->line};
  for (std::size_t at = 0; at < width; ++at) {
    table.columns.push_back(
        ready_column(header->names[at], std::make_shared<WrittenCells>(std::move(body.columns[at]))));
    table.columns.back().ambiguous_number = marks[at].ambiguous_number;
  }
  return table;
}

}  // namespace ceptor
