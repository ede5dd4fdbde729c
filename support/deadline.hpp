// Every search has a budget, and says why it stopped.
#pragma once

#include <algorithm>
#include <chrono>
#include <stdexcept>

namespace ceptor::prover {

/// Unwinds a search that has run out of time or room. Its message becomes the reason for `unknown`.
class GaveUp : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline constexpr const char* out_of_time = "the time ran out";

class Deadline {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Deadline(double seconds = 1e8)
      : end_(Clock::now() + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds))) {}

  Clock::time_point end() const { return end_; }
  double seconds_left() const { return std::max(0.0, std::chrono::duration<double>(end_ - Clock::now()).count()); }
  bool has_passed() const { return Clock::now() >= end_; }
  /// An earlier deadline, after this share of the time that is left.
  Deadline share(double part) const { return Deadline(seconds_left() * part); }

  void check() const {
    if (has_passed()) throw GaveUp(out_of_time);
  }

 private:
  Clock::time_point end_;
};

}  // namespace ceptor::prover
