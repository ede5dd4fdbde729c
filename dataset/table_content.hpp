// What the public Table holds.
#pragma once

#include "ceptor/table.hpp"
#include "dataset/column.hpp"

namespace ceptor {

struct Sequences {
  std::vector<std::vector<double>> values;  ///< Of each, one frame after another.
  std::size_t channels = 0;
};

struct Table::Content {
  std::uint64_t version = 0;  ///< Copies of a table share it until one is changed. No other table has it.
  std::size_t rows = 0;
  std::vector<ColumnContent> columns;
  std::shared_ptr<const Sequences> sequences;
  std::shared_ptr<const std::vector<Recording>> recordings;
  /// Of a table that is just what `from_parts` made. A part has the table's columns, in their order.
  std::size_t part_count = 0;
  std::function<Table(std::size_t)> load_part;

  /// The content of `table`, no longer shared, to which `what` with this many rows is about to be added.
  static Content& change(Table& table, std::size_t rows, const std::string& what);
};

}  // namespace ceptor
