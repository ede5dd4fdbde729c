#pragma once

#include <tbb/task_arena.h>

#include <atomic>
#include <mutex>

namespace ceptor {

/// A value that the first thread to ask for it makes. Making it may run in parallel, and may throw.
template <class T>
class Lazy {
 public:
  template <class Make>
  const T& get(const Make& make) {
    if (!is_made_.load(std::memory_order_acquire)) {
      const std::scoped_lock lock(mutex_);
      // Isolated, or a thread that waits in `make` could pick up a task that asks for this very value.
      if (!is_made_) value_ = tbb::this_task_arena::isolate(make);
      is_made_.store(true, std::memory_order_release);
    }
    return value_;
  }

 private:
  std::atomic<bool> is_made_ = false;
  std::mutex mutex_;
  T value_;
};

}  // namespace ceptor
