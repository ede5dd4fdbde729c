// Finding and ordering the names of columns and classes.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "dataset/dataset.hpp"

#include "support/text.hpp"

namespace ceptor {

/// Numbers by value, then text with runs of digits by value and letters ignoring case: 2, 10, a2, A10.
bool natural_less(std::string_view a, std::string_view b);

inline bool is_pattern(std::string_view name) { return name.find('*') != std::string_view::npos; }

/// Names and patterns of columns, which match in any letter case.
class NameFilter {
 public:
  explicit NameFilter(const std::vector<std::string>& wanted);

  std::size_t size() const { return names_.size() + patterns_.size(); }
  /// How many of the names and patterns are met among `columns`.
  std::size_t met_by(std::span<const std::string_view> columns) const;
  bool passes(std::string_view column) const { return met_by({&column, 1}) > 0; }

 private:
  std::set<std::string> names_, patterns_;
};

/// The position of a column among the `names` of `file`: exactly, or else ignoring case. Refuses none, or two.
std::size_t find_column(const std::vector<std::string>& names, const ColumnName& wanted,
                        const std::filesystem::path& file);

/// The same for a name or a pattern. Matches come in natural order, so that a file's own order does not matter.
std::vector<std::size_t> find_columns(const std::vector<std::string>& names, const ColumnName& wanted,
                                      const std::filesystem::path& file);

}  // namespace ceptor
