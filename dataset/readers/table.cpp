// The body is cut into pieces at line ends. They are parsed in parallel, and joined in order. A piece has the rows that
// start in it, so if a cut falls within quotes, the piece after it is parsed again from the right place.
//
// A few questions take the whole file to answer: what its commas mean, whether its last row is a total, and whether an
// empty row is data. Each arises seldom, and is then settled by a further pass, so that no pass needs all rows at once.
#include "dataset/readers/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "dataset/readers/lines.hpp"
#include "dataset/readers/pieces.hpp"
#include "support/lazy.hpp"
#include "support/parallel.hpp"

namespace ceptor {
namespace {

/// Whether the last cell of a column is the sum or the mean of the others up to rounding, or a word that says so.
class TotalTest {
 public:
  explicit TotalTest(const WrittenCells& last_cell) : text_(last_cell.spell(0)), last_(cell_number(text_)) {}

  bool has_word() const {
    static constexpr std::array<std::string_view, 8> words{"total", "totals",  "grand total", "sum",
                                                           "mean",  "average", "summe",       "gesamt"};
    return std::ranges::count(words, lower_case(text_.substr(0, text_.find(':')))) > 0;
  }

  void add_earlier(const WrittenCells& cells) {
    std::vector<double> scratch(cells.size());
    const std::span<const double> numbers = cells.doubles(0, scratch);
    for (Row row = 0; row < cells.size(); ++row) {
      is_repeated_ = is_repeated_ || cells.stored_text(row) == text_;
      if (std::isnan(numbers[row])) continue;
      sum_ += numbers[row];
      ++count_;
    }
  }

  bool announces_total() const { return has_word() && !is_repeated_; }
  bool sums_up() const {
    const auto is_near = [&](double value) { return last_ && std::abs(*last_ - value) <= 0.01 * std::abs(value); };
    return count_ > 1 && sum_ != 0 && (is_near(sum_) || is_near(sum_ / count_));
  }

 private:
  std::string text_;
  std::optional<double> last_;
  double sum_ = 0, count_ = 0;
  bool is_repeated_ = false;
};

class TableFile : public TableSource, public std::enable_shared_from_this<TableFile> {
 public:
  TableFile(DecodedFile file, Header header, const NameFilter& expected, MissingMarks missing)
      : file_(std::move(file)),
        header_(std::move(header)),
        missing_(std::move(missing)),
        width_(extent_of(header_.names)) {
    for (const std::string& name : column_names())
      is_expected_.push_back(expected.size() == 0 || expected.passes(name));
  }

  std::vector<std::string> column_names() const override {
    return {header_.names.begin(), header_.names.begin() + width_};
  }

  bool has_parts(std::size_t part_bytes) const override { return header_.body.size() > bytes_of_part(part_bytes); }

  RawTable whole(const Monitor& monitor) const override {
    Findings found = before_body();
    RawTable table = read({0, header_.body.size(), found.lines}, found, monitor).first;
    table.notes = conclude(found, monitor);
    return table;
  }

  std::vector<std::string> for_each_part(std::size_t part_bytes, const Monitor& monitor,
                                         const std::function<void(RawTable)>& use) const override {
    Findings found = before_body();
    for (std::size_t start = 0; start < header_.body.size();) {
      const Row first_row = found.rows;
      auto [table, end] =
          read({start, std::min(start + bytes_of_part(part_bytes), header_.body.size()), found.lines}, found, monitor);
      table.origin.first_row = first_row;
      if (!table.origin.lines.empty()) use(std::move(table));
      start = end;
    }
    return conclude(found, monitor);
  }

 private:
  /// The rows that start between two offsets in the body.
  struct Range {
    std::size_t start, stop, lines_before;
  };

  /// A narrow table has many rows for its bytes, and they take memory too.
  std::size_t bytes_of_part(std::size_t most) const { return std::min(most, width_ << 21U); }

  Findings before_body() const {
    Findings found(width_);
    found.lines = header_.body_line - 1;
    return found;
  }

  /// Offsets at the starts of lines, and last the range's stop. A piece and its cells fit a core's cache.
  std::vector<std::size_t> cuts_of(const Range& range) const {
    const std::size_t piece_bytes = std::max<std::size_t>(std::size_t{1} << 19U, 256 * width_);
    std::vector<std::size_t> cuts{range.start};
    do {
      std::string_view rest = header_.body.substr(std::min(cuts.back() + piece_bytes, range.stop));
      take_line(rest);
      const std::size_t cut = std::min(header_.body.size() - rest.size(), range.stop);
      file_.release(header_.body.substr(cuts.back(), cut - cuts.back()));
      cuts.push_back(cut);
    } while (cuts.back() < range.stop);
    return cuts;
  }

  /// Gives `take` the pieces of the range in order, and with each the number of pieces.
  void for_each_piece(const Range& range, const ColumnUses& uses, const Monitor& monitor,
                      const std::function<void(TablePiece, std::size_t)>& take) const {
    file_.require_unchanged();
    const std::string task = reading_task(file_.path());
    const std::vector<std::size_t> cuts = cuts_of(range);
    std::size_t end = range.start, lines = range.lines_before;
    run_tasks(cuts.size() - 1, [&](std::size_t at) -> Commit {
      monitor.check();
      const auto piece = std::make_shared<TablePiece>(scan_piece(header_, cuts[at], cuts[at + 1], uses));
      return [&, at, piece] {
        if (end != cuts[at]) *piece = scan_piece(header_, end, std::max(end, cuts[at + 1]), uses);
        lines += piece->findings.lines;
        if (!piece->fault.empty()) throw InputError(file_.path(), lines + 1, piece->fault);
        require_few_lines(lines, file_.path());
        end = piece->end;
        take(std::move(*piece), cuts.size() - 1);
        file_.release(header_.body.substr(cuts[at], cuts[at + 1] - cuts[at]));
        monitor.progress(task, end == header_.body.size() ? 1 : static_cast<double>(end) / header_.body.size(), "");
      };
    });
  }

  TablePiece scan(const Range& range, const ColumnUses& uses, const Monitor& monitor) const {
    TablePiece rows(width_);
    for_each_piece(range, uses, monitor, [&](TablePiece piece, std::size_t count) {
      if (rows.lines.empty()) {
        for (WrittenCells& column : rows.columns) column.expect(piece.lines.size() * (count + count / 8));
      }
      rows.append(std::move(piece));
    });
    return rows;
  }

  ColumnUses all_columns(bool is_converted) const {
    return {std::vector<bool>(width_, is_converted), std::vector<bool>(width_)};
  }

  /// How to read the columns of some rows.
  std::vector<DecimalMark> marks_for(const Range& range, Findings found, const Monitor& monitor) const {
    const auto is_doubtful = [](const DecimalSigns& signs) { return signs.has_comma_numbers || signs.unsure_point; };
    if (std::ranges::none_of(found.signs, is_doubtful)) return std::vector<DecimalMark>(width_);
    return marks_.get([&] {
      Findings all = before_body();
      if (range.start == 0 && range.stop == header_.body.size()) {
        all.append(found);
      } else {
        for_each_piece({0, header_.body.size(), all.lines}, all_columns(false), monitor,
                       [&](const TablePiece& piece, std::size_t) { all.append(piece.findings); });
      }
      return decimal_marks(all.signs, header_.dialect.separator);
    });
  }

  /// Adds to `found`, and also returns the offset after the rows.
  std::pair<RawTable, std::size_t> read(const Range& range, Findings& found, const Monitor& monitor) const {
    ColumnUses uses{is_expected_, std::vector<bool>(width_)};
    TablePiece rows = scan(range, uses, monitor);
    const std::vector<DecimalMark> marks = marks_for(range, rows.findings, monitor);
    for (std::size_t at = 0; at < width_; ++at) {
      uses.keeps_commas[at] = rows.findings.signs[at].has_comma_numbers && !marks[at].is_comma;
    }
    for (std::size_t at = 0; at < width_; ++at) {
      if (!uses.keeps_commas[at] || !is_expected_[at]) continue;
      rows.columns.clear();
      rows = scan(range, uses, monitor);
      break;
    }
    for (std::uint32_t& line : rows.lines) line += found.lines;
    found.append(rows.findings);

    uses.is_converted.flip();
    const auto others =
        [self = shared_from_this(), range, uses,
         made = std::make_shared<Lazy<std::vector<WrittenCells>>>()](std::size_t at) -> std::shared_ptr<const Cells> {
      return {made, &made->get([&] { return self->scan(range, uses, {}).columns; })[at]};
    };
    const auto shared_others = std::make_shared<decltype(others)>(others);
    RawTable table{{file_.path(), std::move(rows.lines), true, missing_}, header_.line};
    for (std::size_t at = 0; at < width_; ++at) {
      const std::string& name = header_.names[at];
      table.columns.push_back(is_expected_[at]
                                  ? ready_column(name, std::make_shared<WrittenCells>(std::move(rows.columns[at])))
                                  : ColumnContent{name, [shared_others, at] { return (*shared_others)(at); }});
      table.columns.back().ambiguous_number = marks[at].ambiguous_number;
    }
    return {std::move(table), rows.end};
  }

  void refuse_totals(const Findings& found, const Monitor& monitor) const {
    const TablePiece last = scan_piece(header_, found.last_row, found.last_row + 1, all_columns(true));
    std::vector<TotalTest> tests(last.columns.begin(), last.columns.end());
    if (std::ranges::none_of(tests, &TotalTest::has_word)) return;
    for_each_piece({0, found.last_row, 0}, all_columns(true), monitor, [&](const TablePiece& piece, std::size_t) {
      for (std::size_t at = 0; at < width_; ++at) tests[at].add_earlier(piece.columns[at]);
    });
    if (std::ranges::none_of(tests, &TotalTest::announces_total) || std::ranges::none_of(tests, &TotalTest::sums_up))
      return;
    throw InputError(file_.path(), found.last_row_line,
                     "this row sums up the others, and would count as an individual; delete it");
  }

  /// pandas and Polars write a row of NaN as its separators alone, which is also how a spreadsheet writes a spacer.
  void refuse_gap(std::size_t line, const Monitor& monitor) const {
    bool has_words = false;
    const auto test = [&](const TablePiece& piece, std::size_t) {
      has_words = has_words || std::ranges::any_of(
                                   piece.columns, [&](const WrittenCells& cells) { return cells.has_words(missing_); });
    };
    test(scan_piece(header_, 0, std::min<std::size_t>(header_.body.size(), 4096), all_columns(true)), 1);
    if (!has_words) for_each_piece({0, header_.body.size(), 0}, all_columns(true), monitor, test);
    if (has_words) return;
    throw InputError(file_.path(), line,
                     "this row is empty, and in a table of numbers it may be one whose values are all missing; "
                     "delete it, or write NA in its cells");
  }

  /// Refuses what only the whole table shows, and returns the notes.
  std::vector<std::string> conclude(const Findings& found, const Monitor& monitor) const {
    if (found.gap_after_row && found.gap_after_row->rows_before < found.rows)
      refuse_gap(found.gap_after_row->line, monitor);
    if (found.rows > 0) refuse_totals(found, monitor);
    std::vector<std::string> skipped, notes;
    const auto note = [&](const std::string& text) { notes.push_back(file_.path().string() + ": " + text); };
    const auto lines = [&](Skip reason, std::string_view noun) {
      const auto [count, first] = found.skipped[static_cast<std::size_t>(reason)];
      return count == 0 ? ""
                        : fmt::format("{} ({} {})", counted(count, noun), count == 1 ? "line" : "from line", first);
    };
    if (header_.line > 1) skipped.push_back(counted(header_.line - 1, "line") + " above the header");
    for (const std::string& some :
         {lines(Skip::Empty, "empty row"), lines(Skip::Comment, "comment"), lines(Skip::Header, "repeated header")}) {
      if (!some.empty()) skipped.push_back(some);
    }
    if (!skipped.empty()) note("skipped " + listed(skipped));
    if (const std::string merged = lines(Skip::Continuation, "line"); !merged.empty()) {
      note(fmt::format("quotes join {} to the row above", merged));
    }
    if (header_.stray_quote_line > 0)
      note(fmt::format("quotes are read as text, as line {} needs", header_.stray_quote_line));
    if (header_.has_row_names)
      note("each row has one cell more than the header; the first is taken for R's row name, and ignored");
    return notes;
  }

  DecodedFile file_;
  Header header_;
  MissingMarks missing_;
  std::size_t width_;
  std::vector<bool> is_expected_;
  mutable Lazy<std::vector<DecimalMark>> marks_;
};

}  // namespace

std::shared_ptr<const TableSource> open_table(DecodedFile file, const NameFilter& expected, MissingMarks missing) {
  if (trim(file.text()).empty()) throw InputError(file.path(), 1, "the file is empty");
  std::optional<Header> header = find_header(file, expected);
  if (!header) throw InputError(file.path(), 1, "the table has no header; name its columns in its first row");
  if (extent_of(header->names) > most_columns) {
    throw InputError(file.path(), header->line,
                     fmt::format("a table has at most {} columns", with_commas(most_columns)));
  }
  return std::make_shared<TableFile>(std::move(file), std::move(*header), expected, std::move(missing));
}

}  // namespace ceptor
