#include "logic/eval/quantifiers/progress.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace ceptor::eval {
namespace {

std::string rough_duration(double seconds) {
  if (seconds < 120) return fmt::format("{:.0f} s", seconds);
  if (seconds < 7200) return fmt::format("{:.0f} min", seconds / 60);
  return seconds < 172800 ? fmt::format("{:.0f} h", seconds / 3600) : fmt::format("{:.0f} days", seconds / 86400);
}

}  // namespace

void ScanProgress::advance(std::uint64_t instances) {
  constexpr double sampling_seconds = 0.25, long_seconds = 2;
  const double done = static_cast<double>(done_ += instances) / static_cast<double>(instances_);
  const double elapsed = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  if (elapsed < sampling_seconds) return;
  if (!has_estimated_.exchange(true) && elapsed / done > long_seconds) {
    monitor_.note(fmt::format("{}: {}{}, {} {}", title_, is_exact_ ? "" : "up to ", counted(instances_, "instance"),
                              is_exact_ ? "about" : "at most", rough_duration(elapsed / done)));
  }
  monitor_.progress(title_, done, {});
}

}  // namespace ceptor::eval
