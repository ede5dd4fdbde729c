// Watching long work, and stopping it.
#pragma once

#include <functional>
#include <stop_token>
#include <string_view>

#include "ceptor/error.hpp"

namespace ceptor {

/// Both functions may be called from any thread, and often.
struct Monitor {
  /// `done` runs from 0 to 1. `detail` is a figure to show beside it, or empty.
  std::function<void(std::string_view task, double done, std::string_view detail)> progress =
      [](std::string_view, double, std::string_view) {};
  /// A line that stays: a warning, an estimate, a summary.
  std::function<void(std::string_view line)> note = [](std::string_view) {};
  /// Once a stop is requested, from any thread, the work ends soon by throwing `Cancelled`.
  std::stop_token stop;

  /// Throws `Cancelled` if a stop was requested. Costs one atomic load.
  void check() const {
    if (stop.stop_requested()) throw Cancelled();
  }
};

}  // namespace ceptor
