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

  /// "on line 3" or "in row 3"
  std::string at_line(std::size_t line) const { return (is_file ? "on line " : "in row ") + std::to_string(line); }
};

/// What a reader knows about a column.
struct ColumnContent {
  std::string name;
  /// Called on first use, so a column that needs converting costs nothing until then.
  std::function<std::shared_ptr<const Cells>()> cells;
  /// If the column can't be used at all, the reason. It completes "column NAME ...".
  std::string refusal = {};
  /// A row with a number like 3.750 in a file with decimal commas. The column then has no numbers.
  std::optional<Row> ambiguous_number = {};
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

  /// Refuses the first of `used` that is missing, with its line and this column.
  void require_text(Rows used) const;
  /// The distinct texts among `used`, in natural order. Refuses a missing one.
  std::vector<std::string> values(Rows used) const;

  /// Refuses the first of `used` that is missing or no finite number.
  std::span<const double> numbers(Rows used) const;
  /// The exact values of a column of type Whole, or of type Time. These refuse another type, and a missing value.
  std::span<const std::int64_t> wholes(Rows used) const;
  std::span<const Time> times(Rows used) const;

 private:
  struct Views;

  void require_agreement(Rows used) const;
  void require_type(CellType wanted, std::string_view noun, Rows used) const;
  [[noreturn]] void refuse(Row row, std::string_view fault) const;

  ColumnContent content_;
  std::shared_ptr<const Origin> origin_;
  std::unique_ptr<Views> views_;
};

}  // namespace ceptor
