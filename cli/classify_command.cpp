#include "cli/commands.hpp"
#include "support/error.hpp"

namespace ceptor::cli {

Outcome run_classify(const Invocation& /*call*/) { throw InputError("not implemented"); }

}  // namespace ceptor::cli
