#include "logic/eval/planner/index.hpp"

#include <algorithm>
#include <numeric>

namespace ceptor::eval {
namespace {

/// A stable counting sort of records by one number each.
void sort_records(Index::Numbers& order, const Index::Numbers& numbers) {
  if (std::is_sorted(order.begin(), order.end(), [&](auto a, auto b) { return numbers[a] < numbers[b]; })) return;
  Index::Numbers starts(*std::max_element(numbers.begin(), numbers.end()) + std::size_t{2}), sorted(order.size());
  for (const std::uint32_t number : numbers) ++starts[number + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (const std::uint32_t record : order) sorted[starts[numbers[record]]++] = record;
  order = std::move(sorted);
}

std::vector<Index::Numbers> keys_of(Rows rows, std::vector<const std::uint32_t*> tables, const std::uint32_t* ranks) {
  if (ranks != nullptr) tables.push_back(ranks);
  std::vector<Index::Numbers> keys;
  for (const std::uint32_t* table : tables) {
    Index::Numbers& key = keys.emplace_back(rows.size());
    std::transform(rows.begin(), rows.end(), key.begin(), [=](Row row) { return table == nullptr ? row : table[row]; });
  }
  return keys;
}

}  // namespace

Index::Index(const std::vector<Numbers>& keys, const std::vector<Row>& rows) : keys_(keys.size()) {
  Numbers order(rows.size());
  std::iota(order.begin(), order.end(), 0);
  sort_records(order, rows);
  for (std::size_t k = keys.size(); k-- > 0;) sort_records(order, keys[k]);
  const auto is_same = [&](std::uint32_t a, std::uint32_t b) {
    return rows[a] == rows[b] &&
           std::all_of(keys.begin(), keys.end(), [&](const Numbers& key) { return key[a] == key[b]; });
  };
  order.erase(std::unique(order.begin(), order.end(), is_same), order.end());
  const auto in_order = [&](const Numbers& numbers) {
    Numbers sorted(order.size());
    std::transform(order.begin(), order.end(), sorted.begin(), [&](std::uint32_t record) { return numbers[record]; });
    return sorted;
  };
  std::transform(keys.begin(), keys.end(), keys_.begin(), in_order);
  rows_ = in_order(rows);
  if (keys.empty() || rows.empty()) return;
  starts_.resize(keys_[0].back() + std::size_t{2});
  for (const std::uint32_t number : keys_[0]) ++starts_[number + 1];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
}

Span Index::span(std::span<const std::uint32_t> key) const {
  if (key.empty()) return {0, static_cast<std::uint32_t>(rows_.size())};
  if (key[0] + std::size_t{1} >= starts_.size()) return {};
  Span found{starts_[key[0]], starts_[key[0] + 1]};
  for (std::size_t k = 1; k < key.size(); ++k) {
    const std::uint32_t* part = keys_[k].data();
    const auto [from, to] = std::equal_range(part + found.first, part + found.last, key[k]);
    found = {static_cast<std::uint32_t>(from - part), static_cast<std::uint32_t>(to - part)};
  }
  return found;
}

SortedRows::SortedRows(const Subset& range, std::vector<const std::uint32_t*> group_codes, const std::uint32_t* ranks)
    : codes(std::move(group_codes)),
      index(keys_of(range.rows, codes, ranks), range.rows),
      positions(range.dataset->size(), absent) {
  std::uint32_t position = 0;
  for (const Row row : index.rows()) positions[row] = position++;
}

Span SortedRows::group_of(Row row) const {
  Index::Numbers key;
  for (const std::uint32_t* table : codes) key.push_back(table == nullptr ? row : table[row]);
  return index.span(key);
}

}  // namespace ceptor::eval
