// What the reasoner adds to `check`: conflicts, concepts that are forced empty, and the axioms behind a violated claim.
#pragma once

#include "ceptor/check.hpp"
#include "engine/session_state.hpp"

namespace ceptor::engine {

/// Asks the reasoner only what the session has not asked it yet.
void ask_reasoner(SessionState& session, CheckResult& result);

}  // namespace ceptor::engine
