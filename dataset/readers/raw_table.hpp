// Tables from a file or from memory, before the options make individuals of their rows.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "dataset/column.hpp"
#include "support/monitor.hpp"

namespace ceptor {

struct RawTable {
  Origin origin;
  std::size_t header_line = 0;         ///< 0 in memory.
  std::vector<ColumnContent> columns;  ///< In the file's order. Some may have no name.
  std::vector<std::string> notes = {};
};

/// A table that has been opened, but whose rows have not been read.
class TableSource {
 public:
  virtual ~TableSource() = default;

  virtual std::vector<std::string> column_names() const = 0;
  virtual RawTable whole(const Monitor& monitor) const = 0;

  /// `part_bytes` is about how much of a file's text makes a part.
  virtual bool has_parts(std::size_t part_bytes) const = 0;
  /// Gives the same rows and errors as `whole`, in order, and returns its notes. No part is empty.
  virtual std::vector<std::string> for_each_part(std::size_t part_bytes, const Monitor& monitor,
                                                 const std::function<void(RawTable)>& use) const = 0;
};

}  // namespace ceptor
