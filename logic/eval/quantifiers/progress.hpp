#pragma once

#include <atomic>
#include <chrono>
#include <string>

#include "support/monitor.hpp"

namespace ceptor::eval {

/// Reports the progress of a scan. If its first quarter of a second shows that it will be long, notes an estimate.
class ScanProgress {
 public:
  /// Unless `is_exact`, a guard may leave fewer instances.
  ScanProgress(const Monitor& monitor, std::string title, std::uint64_t instances, bool is_exact)
      : monitor_(monitor), title_(std::move(title)), instances_(instances), is_exact_(is_exact) {}

  /// From any thread.
  void advance(std::uint64_t instances);

 private:
  const Monitor& monitor_;
  std::string title_;
  std::uint64_t instances_;
  bool is_exact_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::atomic<std::uint64_t> done_ = 0;
  std::atomic<bool> has_estimated_ = false;
};

}  // namespace ceptor::eval
