// A command calls the engine and turns its results into a report. `main` prints the report or writes it to a file.
#pragma once

#include <string>

#include "cli/arguments.hpp"
#include "report/layout.hpp"

namespace ceptor::cli {

enum class Status : std::uint8_t { Passed = 0, Failed = 1, BadInput = 2, Undecided = 3 };

/// Bad input outranks a failure, a failure what is undecided, and that a pass.
Status worse(Status a, Status b);

struct Invocation {
  Arguments arguments;
  Monitor monitor;  ///< Its notes go to standard error.
  Style style;
};

struct Outcome {
  std::string report;
  Status status = Status::Passed;
};

Outcome run_check(const Invocation& call);
Outcome run_eval(const Invocation& call);
Outcome run_classify(const Invocation& call);
/// Here `-o` names the model, so the report goes to standard output.
Outcome run_learn(const Invocation& call);
Outcome run_discover(const Invocation& call);
Outcome run_prove(const Invocation& call);
Outcome run_verify(const Invocation& call);
Outcome run_simplify(const Invocation& call);
Outcome run_reason(const Invocation& call);

}  // namespace ceptor::cli
