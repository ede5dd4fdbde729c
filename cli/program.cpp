#include "cli/program.hpp"

#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace ceptor::cli {
namespace {

using report::Status;

Status run_program(const Arguments& arguments, Console& console) {
  const bool goes_to_file = !arguments.output.empty() && arguments.command != "learn";
  const bool has_colour = !goes_to_file && isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
  const Outcome outcome = run_command(arguments, console.monitor(), has_colour);
  console.clear_progress();
  if (goes_to_file) {
    write_file(arguments.output, outcome.report);
  } else if (std::fwrite(outcome.report.data(), 1, outcome.report.size(), stdout) != outcome.report.size() ||
             std::fflush(stdout) != 0) {
    throw InputError("the report can't be written to standard output");
  }
  return outcome.status;
}

Status run_guarded(int argc, char** argv) {
  Console console;
  try {
    const auto arguments = parse_arguments(argc, argv);
    return arguments ? run_program(*arguments, console) : Status::Passed;
  } catch (const InputError& error) {
    console.note(error.what());
  } catch (const std::bad_alloc&) {
    console.note("ceptor ran out of memory");
  } catch (const std::exception& error) {
    console.note(std::string("ceptor failed: ") + error.what());
  }
  return Status::BadInput;
}

}  // namespace

int run(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A write past a size limit then fails like one to a full disk.
  return static_cast<int>(run_guarded(argc, argv));
}

}  // namespace ceptor::cli
