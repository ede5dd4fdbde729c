// Each command turns its arguments into calls of the library, and writes the report.
#pragma once

#include "cli/arguments.hpp"
#include "cli/console.hpp"

namespace ceptor::cli {

report::Status run_command(const Arguments& arguments, const TableReader& reader, Console& console);

}  // namespace ceptor::cli
