#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dataset/dataset.hpp"

namespace ceptor::eval {

/// The positions from `first` up to, but without, `last`.
struct Span {
  std::uint32_t first = 0, last = 0;

  std::size_t size() const { return last - first; }
  bool empty() const { return first >= last; }
};

/// From a key of small whole numbers (rows, or the codes of cells) to the rows that go with it.
class Index {
 public:
  using Numbers = std::vector<std::uint32_t>;

  /// Record i has the key keys[0][i], keys[1][i], ... and the row rows[i].
  Index(const std::vector<Numbers>& keys, const std::vector<Row>& rows);

  /// The rows of the distinct records, by key and then by row.
  Rows rows() const { return rows_; }
  Rows rows(Span span) const { return rows().subspan(span.first, span.size()); }
  /// The records whose keys begin like this.
  Span span(std::span<const std::uint32_t> key) const;
  /// For a whole key: distinct and ascending.
  Rows find(std::span<const std::uint32_t> key) const { return rows(span(key)); }

 private:
  std::vector<Numbers> keys_;
  std::vector<Row> rows_;
  std::vector<std::uint32_t> starts_;  ///< Of the records for each first number of a key.
};

/// A range of individuals in groups of equal cells, each group in the order of some ranks.
struct SortedRows {
  static constexpr std::uint32_t absent = UINT32_MAX;

  /// Codes and ranks are by row. Null codes stand for the row itself. Without ranks, a group is in the order of rows.
  SortedRows(const Subset& range, std::vector<const std::uint32_t*> group_codes, const std::uint32_t* ranks);

  /// The group that has the same codes as a row of the same data.
  Span group_of(Row row) const;

  std::vector<const std::uint32_t*> codes;
  Index index;
  Index::Numbers positions;  ///< In the index, by row; or `absent`.
};

}  // namespace ceptor::eval
