// The whole program as a function, for `main` and for the Python package's command.
#pragma once

#include "ceptor/table.hpp"

namespace ceptor::cli {

/// Prints to standard output and error, and returns the exit status. `reader` is each session's.
int run(int argc, char** argv, const TableReader& reader = {});

}  // namespace ceptor::cli
