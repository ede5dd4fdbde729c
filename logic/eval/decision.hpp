// From an assertion's two readings to its verdict.
#pragma once

#include "ceptor/check.hpp"
#include "logic/eval/caveats.hpp"
#include "logic/eval/compiler/readings.hpp"

namespace ceptor::eval {

/// Why the degree can settle nothing, or "".
std::string objection(const Finding& finding, const Caveats& caveats);

/// Sets the degree, the verdict and its reason. True if an objection overrides the readings.
bool decide(Finding& finding, const Readings<double>& degrees, const Caveats& caveats);

/// For a finding that would hold, but whose inner quantifiers have tested nothing.
void mark_vacuous(Finding& finding);

}  // namespace ceptor::eval
