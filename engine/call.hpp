// How every call of the public API runs.
#pragma once

#include <optional>

#include "ceptor/error.hpp"
#include "ceptor/monitor.hpp"
#include "support/parallel.hpp"

namespace ceptor::engine {

/// Runs `work` on at most `threads` threads. A stop that is requested before it returns is never missed.
template <class Work>
auto run_call(int threads, const Monitor& monitor, const Work& work) {
  std::optional<decltype(work())> result;
  monitor.check();
  run_with_threads(threads, [&] { result.emplace(work()); });
  monitor.check();
  return std::move(*result);
}

inline void require_time_limit(double seconds) {
  if (!(seconds > 0 && seconds <= 1e6)) throw InputError("a time limit must lie above 0 and at most at 1e6 seconds");
}

}  // namespace ceptor::engine
