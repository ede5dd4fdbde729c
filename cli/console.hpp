// Standard error: notes that stay and, on a terminal, one line of progress for work that takes over a second.
#pragma once

#include <chrono>
#include <mutex>
#include <string>

#include "support/monitor.hpp"

namespace ceptor::cli {

class Console {
 public:
  Console();
  ~Console() { clear_progress(); }

  /// Valid as long as this console.
  Monitor monitor();
  void note(std::string_view text);
  void clear_progress();

 private:
  using Clock = std::chrono::steady_clock;

  void show_progress(std::string_view task, double done, std::string_view detail);

  std::mutex mutex_;
  bool is_terminal_;
  bool shows_progress_ = false;
  Clock::time_point next_drawing_;
};

}  // namespace ceptor::cli
