#include "logic/eval/planner/index.hpp"

#include <algorithm>
#include <numeric>

namespace ceptor::eval {

Index::Index(const std::vector<Numbers>& keys, const std::vector<Row>& rows) : keys_(keys.size()) {
  const auto precedes = [&](std::size_t a, std::size_t b) {
    for (const Numbers& part : keys) {
      if (part[a] != part[b]) return part[a] < part[b];
    }
    return rows[a] < rows[b];
  };
  std::vector<std::size_t> order(rows.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), precedes);
  order.erase(std::unique(order.begin(), order.end(), [&](auto a, auto b) { return !precedes(a, b); }), order.end());
  for (const std::size_t record : order) {
    if (!keys.empty()) starts_.resize(keys[0][record] + 1, rows_.size());
    for (std::size_t k = 0; k < keys.size(); ++k) keys_[k].push_back(keys[k][record]);
    rows_.push_back(rows[record]);
  }
  starts_.push_back(rows_.size());
}

Rows Index::find(std::span<const std::uint32_t> key) const {
  if (key.empty()) return rows_;
  if (key[0] + std::size_t{1} >= starts_.size()) return {};
  std::size_t first = starts_[key[0]], last = starts_[key[0] + 1];
  for (std::size_t k = 1; k < key.size(); ++k) {
    const std::uint32_t* part = keys_[k].data();
    const auto [from, to] = std::equal_range(part + first, part + last, key[k]);
    first = from - part;
    last = to - part;
  }
  return Rows(rows_).subspan(first, last - first);
}

}  // namespace ceptor::eval
