#pragma once

#include <atomic>
#include <mutex>

#include "support/parallel.hpp"

namespace ceptor {

/// A value that the first thread to ask for it makes. Making it may run in parallel, and may throw.
template <class T>
class Lazy {
 public:
  template <class Make>
  const T& get(const Make& make) {
    if (!is_made_.load(std::memory_order_acquire)) {
      const std::scoped_lock lock(mutex_);
      if (!is_made_) run_isolated([&] { value_ = make(); });
      is_made_.store(true, std::memory_order_release);
    }
    return value_;
  }

 private:
  std::atomic<bool> is_made_ = false;
  std::mutex mutex_;
  T value_{};
};

}  // namespace ceptor
