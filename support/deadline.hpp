// Every search has a budget, and says why it stopped.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <memory>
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

/// When work must end: at a time or after so many steps, with the answer `unknown`, or at the caller's request, with no
/// answer at all.
class Deadline {
 public:
  static constexpr double never = 1e8;

  /// So many seconds from now.
  Deadline(double seconds = never, std::stop_token stop = {})
      : end_(Clock::now() + std::chrono::duration_cast<Clock::duration>(Seconds(seconds))), stop_(std::move(stop)) {}

  /// After so many steps, however long they take, so that every run gets as far. A step is a small, bounded piece of
  /// work, like one of Z3's. One thread at a time may use this deadline and its shares.
  static Deadline after_steps(std::uint64_t steps, std::stop_token stop = {}) {
    Deadline deadline(never, std::move(stop));
    deadline.count_ = std::make_shared<StepCount>();
    deadline.last_step_ = steps;
    return deadline;
  }

  double seconds_left() const { return std::max(0.0, Seconds(end_ - Clock::now()).count()); }
  std::uint64_t steps_left() const { return count_ ? last_step_ - std::min(count_->taken, last_step_) : UINT64_MAX; }
  const std::stop_token& stop() const { return stop_; }
  /// An earlier deadline, after this share of what is left.
  Deadline share(double part) const {
    if (!count_) return {seconds_left() * part, stop_};
    Deadline earlier = *this;
    earlier.last_step_ = count_->taken + static_cast<std::uint64_t>(static_cast<double>(steps_left()) * part);
    return earlier;
  }

  void spend(std::uint64_t steps) const {
    if (count_) count_->taken += steps;
  }
  /// Whether it, or a share of it, was found to have no steps left.
  bool has_run_short() const { return count_ && count_->has_run_short; }

  /// Throws Cancelled once a stop is requested, so that no search takes that for a lack of time.
  bool has_passed() const {
    if (stop_.stop_requested()) throw Cancelled();
    if (!count_) return Clock::now() >= end_;
    count_->has_run_short |= steps_left() == 0;
    return steps_left() == 0;
  }

  /// Spends the steps first.
  void check(std::uint64_t steps = 1) const {
    spend(steps);
    if (has_passed()) throw GaveUp(out_of_time);
  }

 private:
  struct StepCount {
    std::uint64_t taken = 0;
    bool has_run_short = false;
  };

  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;

  Clock::time_point end_;
  std::stop_token stop_;
  std::shared_ptr<StepCount> count_;  ///< Null if time is counted.
  std::uint64_t last_step_ = 0;
};

}  // namespace ceptor
