#include "logic/eval/quantifiers/scan_run.hpp"

#include <algorithm>
#include <limits>
#include <mutex>

#include "logic/eval/planner/enumerator.hpp"
#include "logic/eval/quantifiers/sieve.hpp"
#include "support/parallel.hpp"

namespace ceptor::eval {
namespace {

/// Failures wait for their task's turn, up to this many rows and degrees. A task with more is run again in its turn.
constexpr std::size_t most_waiting_failures = 1U << 20U;

std::vector<Tally> empty_tallies(const CompiledScan& scan, const ScanOptions& options) {
  std::vector<Tally> tallies;
  tallies.reserve(scan.entries.size());
  for (const ScanEntry& entry : scan.entries)
    tallies.emplace_back(entry.orientations.front().quantifier, options.histogram_bins, options.piece.value_or(0));
  return tallies;
}

/// Failures on their way to ScanOptions::on_failure.
class FailureQueue {
 public:
  FailureQueue(const CompiledScan& scan, const ScanOptions& options) : scan_(scan), options_(options) {}

  /// Valid until the next call.
  FailingInstance describe(std::size_t entry, std::span<const Row> rows, double degree) {
    binding_.clear();
    for (const Scope::Entry& variable : scan_.entries[entry].scope.entries)
      binding_.push_back({variable.name, &variable.operand.dataset(), rows[variable.operand.variable]});
    return {scan_.entries[entry].assertion, binding_, degree};
  }

  void push(std::size_t entry, std::span<const Row> rows, double degree) {
    has_overflowed_ = has_overflowed_ || (!is_its_turn_ && rows_.size() >= most_waiting_failures);
    if (has_overflowed_) return;
    if (is_its_turn_) return options_.on_failure(describe(entry, rows, degree));
    waiting_.emplace_back(entry, degree);
    rows_.insert(rows_.end(), rows.begin(), rows.end());
  }

  bool has_overflowed() const { return has_overflowed_; }

  /// Passes on what is waiting, and from now on whatever comes.
  void take_turn() {
    is_its_turn_ = true;
    const auto width = static_cast<std::size_t>(scan_.plan.width);
    for (std::size_t i = 0; i < waiting_.size(); ++i)
      push(waiting_[i].first, std::span(rows_).subspan(i * width, width), waiting_[i].second);
  }

 private:
  const CompiledScan& scan_;
  const ScanOptions& options_;
  std::vector<std::pair<std::size_t, double>> waiting_;  ///< Entries and degrees.
  std::vector<Row> rows_;
  std::vector<FailingInstance::Individual> binding_;
  bool is_its_turn_ = false, has_overflowed_ = false;
};

/// What the tasks of a scan share.
struct ScanSetup {
  /// One orientation of an entry. The machine computes a group of slots for each.
  struct Job {
    std::size_t entry;
    const TallySlots* slots;
  };

  ScanSetup(const CompiledScan& scan, const ScanOptions& options)
      : scan(scan), options(options), circuits(scan.program) {
    for (std::size_t entry = 0; entry < scan.entries.size(); ++entry) {
      const bool may_sift = scan.entries[entry].is_infimum && options.histogram_bins == 0;
      for (const TallySlots& slots : scan.entries[entry].orientations) {
        jobs.push_back({entry, &slots});
        sieves.push_back(may_sift ? compile_sieve(scan.program, circuits, slots) : std::nullopt);
        groups.push_back(sieves.back() ? circuits.take_leaves() : slots.all());
      }
    }
  }

  const CompiledScan& scan;
  const ScanOptions& options;
  Circuits circuits;
  std::vector<Job> jobs;
  std::vector<std::optional<SieveCircuits>> sieves;  ///< By job.
  std::vector<std::vector<Slot>> groups;             ///< By job.
};

/// The instances that begin with some values of the first variable.
class ScanTask {
 public:
  explicit ScanTask(const ScanSetup& setup)
      : tallies(empty_tallies(setup.scan, setup.options)),
        failures(setup.scan, setup.options),
        setup_(setup),
        rows_(setup.scan.plan.width) {}

  /// `progress` may be null.
  void run(Rows first_values, ScanProgress* progress) {
    Machine machine(setup_.scan.program, setup_.groups);
    CircuitMachine circuit_machine(setup_.circuits, machine);
    for (std::size_t j = 0; j < setup_.jobs.size(); ++j) {
      const ScanSetup::Job& job = setup_.jobs[j];
      sieves_.emplace_back();
      if (setup_.sieves[j]) sieves_.back().emplace(*setup_.sieves[j], *job.slots, tallies[job.entry]);
    }
    Enumerator enumerator(setup_.scan.plan, progress != nullptr ? progress->counter() : Enumerator::Counter());
    enumerator.run(first_values, [&](const Batch& batch) {
      if (!failures.has_overflowed()) add(batch, machine, circuit_machine);
    });
    for (std::optional<Sieve>& sieve : sieves_) {
      if (sieve) sieve->finish();
    }
  }

  std::vector<Tally> tallies;
  FailureQueue failures;

 private:
  void add(const Batch& batch, Machine& machine, CircuitMachine& circuit_machine) {
    // In a mirrored scan, either variable may come first.
    Row least_row = std::numeric_limits<Row>::max();
    for (std::size_t v = 0; v < setup_.scan.entries.front().orientations.size(); ++v) {
      for (const Row row : std::span(batch.rows[v]).first(batch.size)) least_row = lesser(least_row, row);
    }
    circuit_machine.start(batch);
    std::size_t j = 0;
    const FailureReport to_options = [&](std::size_t i, double degree) {
      return report(setup_.jobs[j].entry, *setup_.jobs[j].slots, batch, i, degree);
    };
    const FailureReport* wanted = setup_.options.lists_failures() ? &to_options : nullptr;
    for (; j < sieves_.size(); ++j) {
      machine.compute(batch, j);
      if (sieves_[j]) {
        sieves_[j]->add(circuit_machine, batch, least_row, wanted);
      } else {
        tally(setup_.jobs[j].entry, *setup_.jobs[j].slots, machine, batch);
      }
    }
  }

  void tally(std::size_t entry, const TallySlots& slots, const Machine& machine, const Batch& batch) {
    Tally& tally = tallies[entry];
    const std::uint64_t failing_before = tally.failing;
    tally.count(slots, machine, batch);
    if (!setup_.options.lists_failures() || tally.failing == 0) return tally.keep_worst(slots, machine, batch);
    if (tally.failing == failing_before) return;
    const double *fails = machine.values(slots.fails), *degrees = machine.values(slots.quantifier.body.fuzzy.value);
    for (std::size_t i = 0; i < batch.size; ++i) {
      if (fails[i] != 0) tally.consider(slots, batch, i, report(entry, slots, batch, i, degrees[i]), degrees[i]);
    }
  }

  /// Of an instance that fails.
  Standing report(std::size_t entry, const TallySlots& slots, const Batch& batch, std::size_t i, double degree) {
    const ScanOptions& options = setup_.options;
    for (std::size_t v = 0; v < rows_.size(); ++v) rows_[v] = slots.row(batch, v, i);
    if (options.on_failure) failures.push(entry, rows_, degree);
    if (!options.is_known || !options.is_known(failures.describe(entry, rows_, degree))) return Standing::NewFailure;
    ++tallies[entry].known;
    return Standing::KnownFailure;
  }

  const ScanSetup& setup_;
  std::vector<std::optional<Sieve>> sieves_;  ///< By job.
  std::vector<Row> rows_;
};

/// The first variable's values in each of the shard's tasks. It depends on the data and the options alone.
std::vector<Rows> divide_into_tasks(const CompiledScan& scan, const ScanOptions& options) {
  const Rows first = Enumerator::first_candidates(scan.plan);
  const bool is_light = scan.plan.loops.size() == 1 && !scan.has_costly_body;
  // Each failure of a light task is likely to find room in its queue.
  const std::size_t least = !is_light ? 16 : (options.on_failure ? 4 : 48) * batch_capacity;
  const std::size_t most_tasks = is_light && options.on_failure ? first.size() + 1 : 256 * options.shards;
  const std::size_t chunk = std::max(first.size() / most_tasks, std::min(least, first.size() / options.shards + 1));
  std::vector<Rows> tasks;
  for (std::size_t task = 0; task * chunk < first.size(); ++task) {
    if ((scan.first_shard + task) % options.shards != options.shard) continue;
    tasks.push_back(first.subspan(task * chunk, std::min(chunk, first.size() - task * chunk)));
  }
  return tasks;
}

}  // namespace

std::vector<Tally> run_scan(const CompiledScan& scan, const ScanOptions& options, ScanProgress& progress) {
  const ScanSetup setup(scan, options);
  const std::vector<Rows> tasks = divide_into_tasks(scan, options);
  std::vector<Tally> totals = empty_tallies(scan, options);
  for (std::size_t i = 0; i < totals.size(); ++i) {
    if (scan.entries[i].earlier != nullptr) totals[i].learn_from(*scan.entries[i].earlier);
  }
  std::mutex totals_mutex;
  const auto start_task = [&] {
    auto task = std::make_shared<ScanTask>(setup);
    const std::scoped_lock lock(totals_mutex);
    for (std::size_t i = 0; i < totals.size(); ++i) task->tallies[i].learn_from(totals[i]);
    return task;
  };
  run_tasks(tasks.size(), [&](std::size_t index) -> Commit {
    const std::shared_ptr<ScanTask> first_try = start_task();
    first_try->run(tasks[index], &progress);
    return [&, index, first_try] {
      const std::shared_ptr<ScanTask> task = first_try->failures.has_overflowed() ? start_task() : first_try;
      task->failures.take_turn();
      if (task != first_try) task->run(tasks[index], nullptr);
      const std::scoped_lock lock(totals_mutex);
      for (std::size_t i = 0; i < totals.size(); ++i) totals[i].merge(task->tallies[i]);
    };
  });
  return totals;
}

}  // namespace ceptor::eval
