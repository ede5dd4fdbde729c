#include "cli/program.hpp"

#include <csignal>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/outputs.hpp"

namespace ceptor::cli {
namespace {

using report::Status;

Status run_guarded(int argc, char** argv, const TableReader& reader) {
  Console console;
  try {
    const auto arguments = parse_arguments(argc, argv);
    return arguments ? run_command(*arguments, reader, console) : Status::Passed;
  } catch (const InputError& error) {
    console.note(error.what());
  } catch (const Refusal& refusal) {
    console.note(refusal.what());
  } catch (const std::bad_alloc&) {
    console.note("ceptor ran out of memory");
  } catch (const std::exception& error) {
    console.note(std::string("ceptor failed: ") + error.what());
  }
  return Status::BadInput;
}

}  // namespace

int run(int argc, char** argv, const TableReader& reader) {
  std::signal(SIGXFSZ, SIG_IGN);  // A write past a size limit then fails like one to a full disk.
  return static_cast<int>(run_guarded(argc, argv, reader));
}

}  // namespace ceptor::cli
