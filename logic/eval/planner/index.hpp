#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dataset/dataset.hpp"

namespace ceptor::eval {

/// From a key of small whole numbers (rows, or the codes of texts) to the rows that go with it.
class Index {
 public:
  using Numbers = std::vector<std::uint32_t>;

  /// Record i has the key keys[0][i], keys[1][i], ... and the row rows[i].
  Index(const std::vector<Numbers>& keys, const std::vector<Row>& rows);

  /// Distinct and ascending.
  Rows find(std::span<const std::uint32_t> key) const;

 private:
  std::vector<Numbers> keys_;
  std::vector<Row> rows_;
  std::vector<std::size_t> starts_;  ///< Of the records for each first number of a key.
};

}  // namespace ceptor::eval
