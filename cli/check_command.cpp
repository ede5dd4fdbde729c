#include "cli/commands.hpp"
#include "support/error.hpp"

namespace ceptor::cli {

Outcome run_check(const Invocation& /*call*/) { throw InputError("not implemented"); }

}  // namespace ceptor::cli
