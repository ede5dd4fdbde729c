#include "cli/console.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "support/text.hpp"

namespace ceptor::cli {
namespace {

constexpr const char* erase_line = "\r\x1b[K";

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 20 ? size.ws_col : 80;
}

}  // namespace

Console::Console() : is_terminal_(isatty(STDERR_FILENO) != 0), next_drawing_(Clock::now() + std::chrono::seconds(1)) {}

Monitor Console::monitor() {
  return {[this](std::string_view task, double done, std::string_view detail) { show_progress(task, done, detail); },
          [this](std::string_view line) { note(line); }};
}

void Console::note(std::string_view text) {
  clear_progress();
  std::fputs(fmt::format("{}\n", printable_lines(text)).c_str(), stderr);
}

void Console::clear_progress() {
  const std::lock_guard lock(mutex_);
  if (shows_progress_) std::fputs(erase_line, stderr);
  shows_progress_ = false;
}

void Console::show_progress(std::string_view task, double done, std::string_view detail) {
  if (!is_terminal_) return;
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock || Clock::now() < next_drawing_) return;
  next_drawing_ = Clock::now() + std::chrono::milliseconds(100);
  shows_progress_ = true;
  constexpr int bar_width = 20;
  const double share = std::clamp(done, 0.0, 1.0);
  const std::string line =
      fmt::format("[{:<{}}] {:3.0f}%  {}  {}", std::string(static_cast<std::size_t>(share * bar_width), '='), bar_width,
                  100 * share, task, detail);
  std::fputs((erase_line + shorten(line, terminal_width() - 4)).c_str(), stderr);
}

}  // namespace ceptor::cli
