#include "cli/commands.hpp"
#include "support/error.hpp"

namespace ceptor::cli {

Outcome run_eval(const Invocation& /*call*/) { throw InputError("not implemented"); }

}  // namespace ceptor::cli
