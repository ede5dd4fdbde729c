// The whole library. docs/library.md is the guide.
#pragma once

#include <utility>

#include "ceptor/conceptor.hpp"
#include "ceptor/report.hpp"
#include "ceptor/session.hpp"

namespace ceptor {

/// For a program that checks once, and so has no use for a session.
inline CheckResult check(Inputs inputs, const CheckOptions& options = {}) {
  return Session(std::move(inputs)).check(options);
}

}  // namespace ceptor
