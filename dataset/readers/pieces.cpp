#include "dataset/readers/pieces.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <unordered_set>

#include "dataset/readers/lines.hpp"
#include "dataset/readers/short_decimal.hpp"

namespace ceptor {
namespace {

std::string misfit_row(const std::vector<std::string_view>& cells, const Header& header) {
  const bool is_long = cells.size() > header.names.size();
  return fmt::format("this row has {}, but the header on line {} has {}{}; {}", counted(cells.size(), "cell"),
                     header.line, header.names.size(), header.has_row_names ? " with the row's name" : "",
                     is_long ? "put quotes around a cell that holds the separator"
                             : fmt::format("fill it, or delete it if {} is no data", quote(cells[0])));
}

/// Cells wait in a batch, one column after another, until they go to their columns together.
class PieceScanner {
 public:
  PieceScanner(const Header& header, const ColumnUses& uses)
      : header_(header),
        uses_(uses),
        width_(uses.is_converted.size()),
        notes_signs_(header.dialect.separator != ','),
        // Not a power of 2, or the columns would share cache sets.
        capacity_(std::clamp<std::size_t>(8000 / width_, 1, WrittenCells::batch_size - 8)),
        piece_(width_),
        digits_(capacity_ * width_),
        decimals_(capacity_ * width_),
        texts_(capacity_ * width_),
        takes_points_(width_, notes_signs_ ? 0 : 1),
        parsed_width_(notes_signs_ ? width_
                                   : uses.is_converted.rend() -
                                         std::find(uses.is_converted.rbegin(), uses.is_converted.rend(), true)) {
    // A row could equal a header of numbers, or of one name, by chance.
    const auto is_word = [](const std::string& name) { return !name.empty() && !cell_number(name); };
    if (width_ > 1 && std::ranges::any_of(header.written, is_word)) {
      names_.insert(header.written.begin(), header.written.end());
      has_numbers_for_names_ = std::ranges::any_of(names_, [](auto name) { return cell_number(name).has_value(); });
    }
  }

  TablePiece scan(std::size_t start, std::size_t stop) && {
    Findings& found = piece_.findings;
    CsvScanner scanner(header_.body.substr(start), header_.dialect, 1, stop - start);
    while (!scanner.is_done() && piece_.fault.empty()) {
      const std::string_view from = scanner.rest();
      std::string_view rest = from;
      const std::string_view line = take_line(rest);
      found.lines = scanner.next_line() - 1;
      if (line.size() + short_decimal_reach < from.size() && take_plain_row(line)) {
        scanner.skip_line(rest);
      } else if (!take_any_row(scanner)) {
        continue;
      }
      if (found.rows++ == 0) expect((stop - start) / (from.size() - scanner.rest().size()) * 9 / 8 + 8);
      found.last_row = from.data() - header_.body.data();
      piece_.lines.push_back(found.last_row_line = found.lines + 1);
      if (++waiting_ == capacity_) flush();
    }
    flush();
    if (piece_.fault.empty()) found.lines = scanner.next_line() - 1;
    piece_.end = header_.body.size() - scanner.rest().size();
    return std::move(piece_);
  }

 private:
  static constexpr std::uint8_t unparsed = WrittenCells::unparsed;

  /// The quick way, for a line that is surely a row with no quotes. It reads short decimals as it
  /// meets them. Any other line leaves no trace.
  bool take_plain_row(std::string_view line) {
    const char separator = header_.dialect.separator;
    if (separator == ' ' || (header_.dialect.has_quotes && line.find('"') != std::string_view::npos)) return false;
    const char *at = line.data(), *const end = at + line.size();
    const std::size_t parsed = std::max<std::size_t>(parsed_width_, 1), stride = capacity_;
    std::int32_t* const digits = &digits_[waiting_];
    std::uint8_t* const decimals = &decimals_[waiting_];
    const std::uint8_t* const takes_points = takes_points_.data();
    for (std::size_t column = 0; column < parsed; ++column, ++at) {
      if (at > end) return false;
      const char* const start = at;
      const ShortDecimal number = take_short_decimal(at);
      if (number.decimals != unparsed && (*at == separator || at == end) &&
          (takes_points[column] != 0 || number.decimals == 0)) [[likely]] {
        digits[column * stride] = number.digits;
        decimals[column * stride] = number.decimals;
        continue;
      }
      while (at != end && *at != separator) ++at;
      decimals[column * stride] = unparsed;
      texts_[column * stride + waiting_] = without_padding({start, at});
    }
    const std::size_t cells = parsed + (at > end ? 0 : 1 + std::count(at, end, separator));
    if (cells < width_ || cells > width_ + (line.ends_with(separator) ? 1 : 0)) return false;
    if (decimals[0] == unparsed || has_numbers_for_names_) {
      const std::string_view first = without_padding(line.substr(0, line.find(separator)));
      if (first.empty() || first.starts_with(utf8_mark) || names_.contains(first)) return false;
    }
    for (std::size_t column = 0; notes_signs_ && column < width_; ++column) {
      if (decimals[column * stride] == unparsed) note_signs(column);
    }
    return true;
  }

  /// Returns whether the scanner's next line starts a row.
  bool take_any_row(CsvScanner& scanner) {
    Findings& found = piece_.findings;
    const std::string_view from = scanner.rest();
    const CsvScanner::Step step = scanner.next();
    const std::vector<std::string_view>& cells = scanner.cells();
    if (step == CsvScanner::Step::OpenQuote) return refuse("a quote opens in this row and never closes");
    if (step == CsvScanner::Step::BadQuote) {
      return refuse("a cell of this row goes on after its closing quote; within quotes, write a quote twice");
    }
    if (step == CsvScanner::Step::Empty) {
      // Python's csv module on Windows ends each line with CR CR LF.
      const bool ends_last_line = from.starts_with("\r\n") && from.data()[-1] == '\r';
      auto& gap = found.rows == 0 ? found.gap_at_start : found.gap_after_row;
      if (!gap && cells.size() >= width_ && !ends_last_line) gap = {scanner.line(), found.rows};
      return !ends_last_line && skip(Skip::Empty, scanner.line());
    }
    const bool may_be_header =
        !names_.empty() || from.starts_with(utf8_mark) || from.starts_with('#') || header_.has_row_names;
    const auto filled = std::span(cells).first(extent_of(cells));
    const auto written = std::span(header_.written).first(extent_of(header_.written));
    if (may_be_header && std::ranges::equal(filled, written)) return skip(Skip::Header, scanner.line());
    if (names_.contains(cells[0]) && std::ranges::is_permutation(filled, written)) {
      return refuse(
          "this row repeats the header in another order; a table needs a header, and joined files need the same order "
          "of columns");
    }
    const bool is_misfit = cells.size() < width_ || filled.size() > header_.names.size();
    if (from.starts_with("# ") && (cells.size() < width_ || header_.dialect.separator == ' ')) {
      return skip(Skip::Comment, scanner.line());
    }
    if (is_misfit) return refuse(misfit_row(cells, header_));
    for (std::size_t line = scanner.line() + 1; line < scanner.next_line(); ++line) skip(Skip::Continuation, line);
    for (std::size_t column = 0; column < width_; ++column) {
      const bool is_kept = scanner.is_quoted() && (notes_signs_ || uses_.is_converted[column]);
      decimals_[column * capacity_ + waiting_] = unparsed;
      texts_[column * capacity_ + waiting_] = is_kept ? kept_.emplace_back(cells[column]) : cells[column];
      if (notes_signs_) note_signs(column);
    }
    return true;
  }

  void note_signs(std::size_t column) {
    DecimalSigns& signs = piece_.findings.signs[column];
    std::string_view& cell = texts_[column * capacity_ + waiting_];
    if (signs.note(cell, piece_.findings.lines + 1, pointed_) && !uses_.keeps_commas[column]) {
      cell = kept_.emplace_back(pointed_);
    }
    takes_points_[column] = signs.has_sure_point ? 1 : 0;
  }

  bool skip(Skip reason, std::size_t line) {
    Findings::Lines& lines = piece_.findings.skipped[static_cast<std::size_t>(reason)];
    if (lines.count++ == 0) lines.first = line;
    return false;
  }

  bool refuse(std::string fault) {
    piece_.fault = std::move(fault);
    return false;
  }

  void expect(std::size_t rows) {
    for (WrittenCells& column : piece_.columns) column.expect(rows);
  }

  void flush() {
    for (std::size_t column = 0; waiting_ > 0 && column < width_; ++column) {
      const std::size_t first = column * capacity_;
      if (!uses_.is_converted[column]) continue;
      piece_.columns[column].add({&digits_[first], waiting_}, {&decimals_[first], waiting_}, &texts_[first]);
    }
    waiting_ = 0;
    kept_.clear();
  }

  const Header& header_;
  const ColumnUses& uses_;
  std::size_t width_;
  bool notes_signs_;
  std::size_t capacity_, waiting_ = 0;
  TablePiece piece_;
  std::vector<std::int32_t> digits_;
  std::vector<std::uint8_t> decimals_;
  std::vector<std::string_view> texts_;
  std::vector<std::uint8_t> takes_points_;      ///< For each column, whether a decimal point would tell nothing new.
  std::size_t parsed_width_;                    ///< Further cells are only counted.
  std::unordered_set<std::string_view> names_;  ///< The header's cells, if a row of them can only be a header.
  bool has_numbers_for_names_ = false;
  std::deque<std::string> kept_;  ///< Waiting cells that are not in the file's text.
  std::string pointed_;
};

}  // namespace

void Findings::append(const Findings& later) {
  for (std::size_t at = 0; at < signs.size(); ++at) signs[at].append(later.signs[at], lines);
  for (std::size_t at = 0; at < skipped.size(); ++at) {
    if (skipped[at].count == 0) skipped[at].first = lines + later.skipped[at].first;
    skipped[at].count += later.skipped[at].count;
  }
  for (const std::optional<Gap>& gap : {later.gap_at_start, later.gap_after_row}) {
    if (!gap) continue;
    std::optional<Gap>& own = rows + gap->rows_before == 0 ? gap_at_start : gap_after_row;
    if (!own) own = {lines + gap->line, rows + gap->rows_before};
  }
  if (later.rows > 0) {
    last_row = later.last_row;
    last_row_line = lines + later.last_row_line;
  }
  rows += later.rows;
  lines += later.lines;
}

void TablePiece::append(TablePiece later) {
  for (std::size_t at = 0; at < columns.size(); ++at) columns[at].append(std::move(later.columns[at]));
  for (const std::uint32_t line : later.lines) lines.push_back(findings.lines + line);
  findings.append(later.findings);
  end = later.end;
}

TablePiece scan_piece(const Header& header, std::size_t start, std::size_t stop, const ColumnUses& uses) {
  return PieceScanner(header, uses).scan(start, stop);
}

}  // namespace ceptor
