#include "logic/eval/quantifiers/progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/text.hpp"

namespace ceptor::eval {
namespace {

std::string rough_duration(double seconds) {
  if (seconds < 120) return fmt::format("{:.0f} s", seconds);
  if (seconds < 7200) return fmt::format("{:.0f} min", seconds / 60);
  return seconds < 172800 ? fmt::format("{:.0f} h", seconds / 3600) : fmt::format("{:.0f} days", seconds / 86400);
}

/// The processor time of this thread.
double thread_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

/// To two digits.
std::uint64_t rough_count(double count) {
  const double unit = count < 100 ? 1 : std::pow(10, std::floor(std::log10(count)) - 1);
  return static_cast<std::uint64_t>(std::min(std::round(count / unit) * unit, 1e19));
}

}  // namespace

ScanProgress::ScanProgress(const Monitor& monitor, std::string title, const JoinPlan& plan, InstanceEstimate instances,
                           double share, Enumerator::Sink trial)
    : monitor_(monitor),
      title_(std::move(title)),
      plan_(plan),
      instances_(instances),
      share_(share),
      trial_(std::move(trial)) {}

void ScanProgress::advance(std::uint64_t candidates) {
  constexpr double sampling_seconds = 0.25;
  done_ += candidates;
  if (candidates_ == 0 && elapsed() >= sampling_seconds && !has_estimated_.exchange(true)) estimate();
  if (candidates_ > 0) monitor_.progress(title_, std::min(1.0, static_cast<double>(done_) / candidates_), {});
}

double ScanProgress::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

/// The pace so far misleads where the cost of an instance grows along the data, as that of `exists y where y.t < x.t`
/// may. So costly instances are timed on a sample from everywhere. Cheap ones would look slow there, out of the cache.
void ScanProgress::estimate() try {
  constexpr double long_seconds = 2, costly_seconds = 1e-5;
  const double so_far = elapsed(), done = static_cast<double>(done_);
  const double busy_cores = static_cast<double>(std::clock() - processor_start_) / CLOCKS_PER_SEC / so_far;
  const Survey survey = Enumerator(plan_).survey();
  candidates_ = std::max(survey.candidates * share_, done);
  double seconds = so_far * candidates_ / done;
  if (const double each = trial_ ? seconds_per_instance(survey.sample) : 0; each > costly_seconds) {
    const double of_instances = each * survey.instances * share_ / busy_cores;
    const bool is_filtered =
        std::ranges::any_of(plan_.loops, [](const JoinLoop& loop) { return !loop.filters.empty(); });
    seconds = is_filtered ? std::max(seconds, of_instances) : of_instances;
  }
  if (seconds <= long_seconds) return;
  const bool is_exact = instances_.is_exact && share_ == 1;
  const double sampled = survey.instances * share_ * (plan_.loops.back().is_triangular ? 2 : 1);
  const std::string count = is_exact      ? counted(instances_.count, "instance")
                            : sampled > 0 ? "about " + counted(rough_count(sampled), "instance")
                                          : "about " + counted(rough_count(candidates_), "candidate");
  monitor_.note(fmt::format("{}: {}, about {}", title_, count, rough_duration(seconds)));
} catch (const InputError&) {
  return;  // The scan will come to that instance, and refuse the first such.
}

/// On ever more of the sample, until that takes long enough to measure.
double ScanProgress::seconds_per_instance(const Batch& sample) const {
  if (sample.size == 0) return 0;
  Batch part = sample;
  for (std::size_t size = 4;; size *= 4) {
    part.size = std::min(size, sample.size);
    for (std::size_t v = 0; v < part.rows.size(); ++v) {
      for (std::size_t i = 0; i < part.size; ++i)
        part.rows[v][i] = sample.rows[v][(2 * i + 1) * sample.size / (2 * part.size)];
    }
    const double before = thread_seconds();
    trial_(part);
    const double taken = thread_seconds() - before;
    if (taken > 0.02 || part.size == sample.size) return taken / static_cast<double>(part.size);
  }
}

}  // namespace ceptor::eval
