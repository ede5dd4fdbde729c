#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <map>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace ceptor::cli {
namespace {

Outcome run_command(const Invocation& call) {
  const std::map<std::string, Outcome (*)(const Invocation&)> commands{
      {"check", run_check},   {"eval", run_eval},         {"classify", run_classify},
      {"learn", run_learn},   {"discover", run_discover}, {"prove", run_prove},
      {"verify", run_verify}, {"simplify", run_simplify}, {"reason", run_reason}};
  const int threads = call.arguments.threads > 0 ? call.arguments.threads : tbb::this_task_arena::max_concurrency();
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  return tbb::task_arena(threads).execute([&] { return commands.at(call.arguments.command)(call); });
}

/// A slip such as `ceptor discover t.cpt -o t.cpt` must not cost the input.
void protect_inputs(const Arguments& arguments, const std::string& written) {
  std::vector<std::filesystem::path> inputs(arguments.files.begin(), arguments.files.end());
  inputs.emplace_back(arguments.model);
  for (const NamedPath& swap : arguments.data) inputs.push_back(swap.path);
  for (const std::filesystem::path& input : inputs) {
    std::error_code is_absent;
    if (std::filesystem::equivalent(input, written, is_absent))
      throw InputError(input, "is an input, so it is not overwritten");
  }
}

Status run_program(const Arguments& arguments, Console& console) {
  const bool goes_to_file = !arguments.output.empty() && arguments.command != "learn";
  if (goes_to_file) protect_inputs(arguments, arguments.output);
  protect_inputs(arguments, arguments.proof);
  const bool has_colour = !goes_to_file && isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
  const Outcome outcome = run_command({arguments, console.monitor(), {has_colour}});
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

Status worse(Status a, Status b) {
  for (const Status status : {Status::BadInput, Status::Failed, Status::Undecided}) {
    if (a == status || b == status) return status;
  }
  return Status::Passed;
}

}  // namespace ceptor::cli

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A write past a size limit then fails like one to a full disk.
  const ceptor::cli::Status status = ceptor::cli::run_guarded(argc, argv);
  // A Z3 call that overran its time may still be running, and must not meet the static destructors.
  std::fflush(stdout);
  std::_Exit(static_cast<int>(status));
}
