// Each command turns its arguments into calls of the library. `main` prints the report, or writes it to a file.
#pragma once

#include <string>

#include "cli/arguments.hpp"

namespace ceptor::cli {

struct Outcome {
  std::string report;
  report::Status status = report::Status::Passed;
};

/// Throws rather than let `-o` or `--proof` name a file that the run reads.
Outcome run_command(const Arguments& arguments, const Monitor& monitor, bool has_colour);

}  // namespace ceptor::cli
