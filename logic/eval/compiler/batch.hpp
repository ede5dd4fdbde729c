// Formulas are evaluated on many instances at once. These are the instances, and the way from a name to its rows.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

#include "dataset/dataset.hpp"

namespace ceptor::eval {

/// Small enough for a formula's intermediate values to stay in the first caches.
inline constexpr std::size_t batch_capacity = 1024;

struct Batch {
  explicit Batch(std::size_t variables) : rows(variables, std::vector<Row>(batch_capacity)), outer(batch_capacity) {}

  std::size_t size = 0;
  /// rows[v][i] is the row of variable v in instance i.
  std::vector<std::vector<Row>> rows;
  /// Under a nested quantifier: the instance of the enclosing batch that each one extends.
  std::vector<std::uint32_t> outer;
};

/// A variable, or a declared individual, whose range then has one row.
struct Operand {
  static constexpr int fixed = -1;

  const Subset* range = nullptr;
  int variable = fixed;

  Row row(const Batch& batch, std::size_t i) const {
    return variable == fixed ? range->rows.front() : batch.rows[variable][i];
  }
  const Dataset& dataset() const { return *range->dataset; }
  auto operator<=>(const Operand&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// The variables that a formula can refer to.
struct Scope {
  struct Entry {
    std::string name;
    Operand operand;
  };

  std::vector<Entry> entries;  ///< A later entry shadows an earlier one of the same name.
  int width = 0;               ///< How many variables a batch has.
  double instances = 1;        ///< About how many instances will be evaluated.

  void add(std::string name, const Subset* range) { entries.push_back({std::move(name), {range, width++}}); }

  const Operand& find(const std::string& name) const {
    auto entry = entries.rbegin();
    while (entry->name != name) ++entry;
    return entry->operand;
  }
};

}  // namespace ceptor::eval
