// The CSV of failures, as `FailuresFile` writes it and a baseline reads it.
#pragma once

#include <string>
#include <string_view>

namespace ceptor::engine {

/// The column of a variable: its name, with one more `_` if that is another column's but for any `_` at its end.
std::string failures_column(const std::string& variable);

/// What a cell holds for some text. An apostrophe keeps a spreadsheet from running it, and no two texts share a cell.
std::string failures_cell(std::string_view text);

}  // namespace ceptor::engine
