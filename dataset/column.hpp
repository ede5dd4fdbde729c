// One column of a data file. It keeps its cells as packed text, so a column that nobody reads costs its bytes in the
// file and no more; numbers and the index of the text are made on first use.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ceptor {

/// An individual's position in its dataset, from 0.
using Row = std::uint32_t;
using Rows = std::span<const Row>;

/// Where rows come from, for messages.
struct Origin {
  std::filesystem::path path;
  std::vector<std::uint32_t> lines;  ///< Of each row.
};

/// The cells of some consecutive rows.
struct CellBlock {
  std::string packed;  ///< Each cell ends in a NUL, which text never holds.
  Row count = 0;

  void add(std::string_view cell) {
    packed.append(cell).push_back('\0');
    ++count;
  }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (const char* at = packed.data(); at != packed.data() + packed.size();) {
      const std::string_view cell(at);
      visit(cell);
      at += cell.size() + 1;
    }
  }
};

/// What a reader knows about a column.
struct ColumnContent {
  std::string name;
  std::vector<CellBlock> blocks;
  /// A row with a number like 3.750 in a file with decimal commas. The column then has no numbers.
  std::optional<Row> ambiguous_number;
  /// Where each individual is several rows of a table: the first line that disagrees with its first, or 0.
  std::vector<std::uint32_t> disagreeing_lines;

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (const CellBlock& block : blocks) block.for_each(visit);
  }
};

/// A missing value is an error only where it is used, so each view of a column names the rows that will be read.
/// Every const function may be called from several threads.
class Column {
 public:
  Column(ColumnContent content, std::shared_ptr<const Origin> origin);
  Column(Column&&) noexcept;
  Column& operator=(Column&&) noexcept;
  ~Column();

  const std::string& name() const { return content_.name; }
  const ColumnContent& content() const { return content_; }

  /// Without padding, and with a point for a decimal comma. It lives as long as the column.
  std::string_view text(Row row) const;

  /// Refuses the first of `used` that is missing, with its line and this column.
  void require_text(Rows used) const;

  /// The distinct texts among `used`, in natural order. Refuses a missing one.
  std::vector<std::string> values(Rows used) const;

  /// The whole column, indexed by row. Refuses the first of `used` that is missing or no finite number.
  /// It is parsed once, and lives as long as the column.
  std::span<const double> numbers(Rows used) const;

 private:
  struct Views;

  void require_agreement(Rows used) const;

  ColumnContent content_;
  std::shared_ptr<const Origin> origin_;
  std::unique_ptr<Views> views_;
};

}  // namespace ceptor
