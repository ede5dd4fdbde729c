// A named column of a dataset: its cells as text, numbers or times, and the errors for cells that are not.
#pragma once

#include <filesystem>
#include <functional>

#include "dataset/cell.hpp"
#include "dataset/cells.hpp"

namespace ceptor {

/// Where rows come from, for messages. Data in memory has its name for a path, and its rows from 1 for lines.
struct Origin {
  std::filesystem::path path;
  std::vector<std::uint32_t> lines;  ///< Of each row.
  bool is_file = true;
  MissingMarks missing = {};
  /// Where these rows are one part of a larger table: the position of the first.
  std::optional<Row> first_row = {};
  /// What an individual is, if it was several rows.
  std::string_view joined_unit = "sequence";

  /// "on line 3" or "in row 3"
  std::string at_line(std::size_t line) const { return (is_file ? "on line " : "in row ") + std::to_string(line); }
};

/// A number like 3.750 in a file with decimal commas.
struct AmbiguousNumber {
  std::size_t line = 0;
  std::string text;
};

/// What a reader knows about a column.
struct ColumnContent {
  std::string name;
  /// Called on first use, so a column that needs converting costs nothing until then.
  std::function<std::shared_ptr<const Cells>()> cells;
  /// If the column can't be used at all, the reason. It completes "column NAME ...".
  std::string refusal = {};
  /// If it has one, the column has no numbers.
  std::optional<AmbiguousNumber> ambiguous_number = {};
  /// For a part of a table: the type of the whole column, given the part's cells.
  std::function<CellType(const Cells&)> whole_type = {};
  /// Where each individual is several rows of a table: the first line that disagrees with its first, or 0.
  std::function<std::uint32_t(Row)> disagreeing_line = {};
};

inline ColumnContent ready_column(std::string name, std::shared_ptr<const Cells> cells) {
  return {std::move(name), [cells = std::move(cells)] { return cells; }};
}

/// A missing value is an error only where it is used, so each view names the rows that will be read. A view is made
/// once, covers all rows, and lives as long as the column. Every const function may be called from several threads.
class Column {
 public:
  Column(ColumnContent content, std::shared_ptr<const Origin> origin);
  Column(Column&&) noexcept;
  Column& operator=(Column&&) noexcept;
  ~Column();

  const std::string& name() const { return content_.name; }
  const ColumnContent& content() const { return content_; }
  const std::shared_ptr<const Cells>& cells() const;
  CellType type() const;

  /// As written, but without padding, and with a point for a decimal comma.
  std::string_view text(Row row) const;
  /// The same for all rows, missing ones included.
  const CodedText& coded() const;

  bool is_missing(Row row) const;
  bool has_missing() const;
  /// Whether a cell with this text would be missing.
  bool is_missing_mark(std::string_view text) const { return origin_->missing.has(text); }

  /// Refuses the first of `used` that is missing, with its line and this column.
  void require_text(Rows used) const;
  /// The distinct texts among `used`, in natural order. Refuses a missing one.
  std::vector<std::string> values(Rows used) const;

  /// Refuses the first of `used` that is missing or no finite number.
  void require_numbers(Rows used) const;
  /// The same, and gives all cells as numbers. That may take 8 bytes for each, which `doubles` avoids.
  std::span<const double> numbers(Rows used) const;
  /// The cells from `first` on, as many as `scratch` holds: in the column's own memory if possible, or else in
  /// `scratch`. Not finite where a cell is missing or no number.
  std::span<const double> doubles(Row first, std::span<double> scratch) const;
  /// The exact values of a column of type Whole, or of type Time. These refuse another type, and a missing value.
  std::span<const std::int64_t> wholes(Rows used) const;
  std::span<const Time> times(Rows used) const;

  /// Throws "FILE:LINE: column NAME FAULT".
  [[noreturn]] void refuse(Row row, std::string_view fault) const;

 private:
  struct Views;

  bool is_surely_clean() const;
  bool are_all_numbers() const;
  void require_agreement(Rows used) const;
  void require_type(CellType wanted, std::string_view noun, Rows used) const;

  ColumnContent content_;
  std::shared_ptr<const Origin> origin_;
  std::unique_ptr<Views> views_;
};

}  // namespace ceptor
