// The whole program as a function, for `main` and for the Python package's command.
#pragma once

#include "ceptor/table.hpp"

namespace ceptor::cli {

/// Prints to standard output and error, and returns the exit status.
int run(int argc, char** argv);

}  // namespace ceptor::cli
