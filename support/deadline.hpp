// Every search has a budget, and says why it stopped.
#pragma once

#include <algorithm>
#include <chrono>
#include <stdexcept>
#include <stop_token>
#include <utility>

#include "support/error.hpp"

namespace ceptor {

/// Unwinds a search that has run out of time or room. Its message becomes the reason for `unknown`.
class GaveUp : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline constexpr const char* out_of_time = "the time ran out";

/// When work must end: at a time, with the answer `unknown`, or at the caller's request, with no answer at all.
class Deadline {
 public:
  static constexpr double never = 1e8;

  /// So many seconds from now.
  Deadline(double seconds = never, std::stop_token stop = {})
      : end_(Clock::now() + std::chrono::duration_cast<Clock::duration>(Seconds(seconds))), stop_(std::move(stop)) {}

  double seconds_left() const { return std::max(0.0, Seconds(end_ - Clock::now()).count()); }
  const std::stop_token& stop() const { return stop_; }
  /// An earlier deadline, after this share of the time that is left.
  Deadline share(double part) const { return {seconds_left() * part, stop_}; }

  /// Throws Cancelled once a stop is requested, so that no search takes that for a lack of time.
  bool has_passed() const {
    if (stop_.stop_requested()) throw Cancelled();
    return Clock::now() >= end_;
  }

  void check() const {
    if (has_passed()) throw GaveUp(out_of_time);
  }

 private:
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;

  Clock::time_point end_;
  std::stop_token stop_;
};

}  // namespace ceptor
