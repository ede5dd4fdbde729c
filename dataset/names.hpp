// Finding and ordering the names of columns and classes.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "dataset/dataset.hpp"

namespace ceptor {

/// Numbers by value, then text with runs of digits by value and letters ignoring case: 2, 10, a2, A10.
bool natural_less(std::string_view a, std::string_view b);

inline bool is_pattern(std::string_view name) { return name.find('*') != std::string_view::npos; }

/// Whether `name` fits `pattern`, in which `*` stands for any text.
bool fits(std::string_view name, std::string_view pattern);

/// The position of a column among the `names` of `file`: exactly, or else ignoring case. Refuses none, or two.
std::size_t find_column(const std::vector<std::string>& names, const ColumnName& wanted,
                        const std::filesystem::path& file);

/// The same for a name or a pattern. Matches come in natural order, so that a file's own order does not matter.
std::vector<std::size_t> find_columns(const std::vector<std::string>& names, const ColumnName& wanted,
                                      const std::filesystem::path& file);

}  // namespace ceptor
