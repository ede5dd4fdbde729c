#pragma once

#include <functional>
#include <string_view>

namespace ceptor {

/// How long work tells its caller what it is doing. Both functions may be called from any thread, and often.
struct Monitor {
  /// `done` runs from 0 to 1. `detail` is a figure to show beside it, or empty.
  std::function<void(std::string_view task, double done, std::string_view detail)> progress =
      [](std::string_view, double, std::string_view) {};
  /// A line that stays: a warning, an estimate, a summary.
  std::function<void(std::string_view line)> note = [](std::string_view) {};
};

}  // namespace ceptor
