#include "logic/eval/quantifiers/scans.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "logic/algebra/threshold.hpp"
#include "logic/eval/planner/enumerator.hpp"
#include "logic/eval/quantifiers/progress.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace ceptor::eval {
namespace {

bool is_symmetric(const Expr& conjunct) {
  const bool is_equality = conjunct.op != Op::Relation && (is_join(conjunct) || is_negated_join(conjunct));
  return is_equality && free_variables(conjunct).size() == 2 &&
         (conjunct.op == Op::Identity || conjunct.args[0].text == conjunct.args[1].text);
}

/// If (y, x) is an instance whenever (x, y) is, both are evaluated together, and P(x, y) and P(y, x) serve twice.
bool is_worth_mirroring(const Binding& binding, const Expr& body) {
  const auto own = binding.own();
  return own.size() == 2 && own[0].operand.range == own[1].operand.range && !binding.fuzzy &&
         std::all_of(binding.crisp.begin(), binding.crisp.end(), is_symmetric) &&
         any_part(body, [](const Expr& part) { return part.op == Op::Predicate && part.args.size() > 1; });
}

}  // namespace

/// One pass over the instances of a binding.
class SharedScans::Scan {
 public:
  Scan(Context& context, Binding binding, bool is_mirrored) : context_(context), is_mirrored_(is_mirrored) {
    Binding joined = binding;
    std::erase_if(joined.crisp, [](const Expr& conjunct) { return !is_join(conjunct) && !is_negated_join(conjunct); });
    joined.fuzzy.reset();
    is_count_exact_ = joined.crisp.size() == binding.crisp.size() && !binding.fuzzy;
    count_ = count_instances(context, joined);
    binding.scope.instances = static_cast<double>(count_);
    plan_ = make_plan(context, binding);
    plan_.loops.back().is_triangular = is_mirrored;
  }

  /// A share keeps 80 KB of counts in each running task, so a scan takes only so many.
  bool is_full() const { return shares_ >= 64; }

  /// `total` counts the instances that an index skips too.
  std::size_t add(const QuantifierRequest& request, Binding binding, std::optional<std::uint64_t> total) {
    binding.scope.instances = static_cast<double>(count_);
    Entry entry{request, binding.scope, total, {compile(request, binding, program_.constant(1))}};
    if (is_mirrored_) {
      auto& variables = binding.scope.entries;
      std::swap(variables[0].operand, variables[1].operand);
      const auto row = [&](std::size_t v) { return Value::exactly(row_number(program_, variables[v].operand)); };
      entry.orientations.push_back(
          compile(request, binding, ProgramBuilder(program_).compare(Comparison::Unequal, row(0), row(1)).value));
      entry.orientations.back().is_mirrored = true;
    }
    shares_ += request.quantifier->aggregator.kind == Aggregator::Kind::Share ? 1 : 0;
    has_costly_body_ = has_costly_body_ || request.quantifier->body().has_quantifier();
    entries_.push_back(std::move(entry));
    return entries_.size() - 1;
  }

  void run() {
    if (entries_.empty()) return;
    tallies_ = empty_tallies();
    std::vector<std::vector<Slot>> groups;
    for (const Entry& entry : entries_) {
      for (const TallySlots& slots : entry.orientations) groups.push_back(slots.all());
    }
    // The division into tasks depends on the data alone, so the sums are the same on any number of threads.
    const Rows first = Enumerator::first_candidates(plan_);
    const bool is_light = plan_.loops.size() == 1 && !has_costly_body_;
    const std::size_t chunk = std::max<std::size_t>(first.size() / 256, is_light ? 32 * batch_capacity : 16);
    const std::size_t tasks = (first.size() + chunk - 1) / chunk;
    ScanProgress progress(context_.monitor, title(), count_, is_count_exact_);
    run_tasks(tasks, [&](std::size_t task) -> Commit {
      const auto part = std::make_shared<std::vector<Tally>>(empty_tallies());
      Machine machine(program_, groups);
      Enumerator(plan_).run(first.subspan(task * chunk, std::min(chunk, first.size() - task * chunk)),
                            [&](const Batch& batch) {
                              tally(batch, machine, *part);
                              progress.advance(batch.size * (is_mirrored_ ? 2 : 1));
                            });
      return [this, part] {
        for (std::size_t i = 0; i < entries_.size(); ++i) tallies_[i].merge((*part)[i]);
      };
    });
  }

  QuantifierResult result(std::size_t index) {
    const Entry& entry = entries_[index];
    const CompiledQuantifier& quantifier = entry.orientations.front().quantifier;
    Tally& tally = tallies_[index];
    if (entry.total) {
      const bool is_universal = entry.request.quantifier->op == Op::Forall;
      tally.add_skipped(quantifier, *entry.total - tally.instances, is_universal ? 1 : 0,
                        !is_universal && entry.request.bound.value_or(1) > 0);
    }
    return {quantifier.fold_of.map([&](std::size_t fold) { return tally.folds[fold].result(); }), std::move(tally),
            entry.scope};
  }

 private:
  struct Entry {
    QuantifierRequest request;
    Scope scope;
    std::optional<std::uint64_t> total;
    std::vector<TallySlots> orientations;  ///< For (x, y) and, in a mirrored scan, for (y, x).
  };

  TallySlots compile(const QuantifierRequest& request, const Binding& binding, Slot is_wanted) {
    const double threshold = request.bound ? reaching(*request.bound) : above_half;
    TallySlots slots{compile_quantifier(context_, program_, binding, *request.quantifier, is_wanted, threshold)};
    const CompiledQuantifier& folds = slots.quantifier;
    const bool is_share = request.quantifier->aggregator.kind == Aggregator::Kind::Share;
    const double least = request.bound ? threshold : 1;
    slots.fails = elementwise(program_, {.code = Opcode::Misses, .number = least},
                              request.bound ? folds.body.fuzzy.value : folds.body.classical.value,
                              is_share ? folds.is_in_support : folds.is_instance,
                              [least](double degree, double counts) { return degree < least ? counts : 0.0; });
    return slots;
  }

  std::vector<Tally> empty_tallies() const {
    std::vector<Tally> tallies;
    tallies.reserve(entries_.size());
    for (const Entry& entry : entries_)
      tallies.emplace_back(entry.orientations.front().quantifier, entry.request.histogram_bins);
    return tallies;
  }

  void tally(const Batch& batch, Machine& machine, std::vector<Tally>& tallies) const {
    std::size_t group = 0;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      for (const TallySlots& slots : entries_[i].orientations) {
        machine.compute(batch, group++);
        tallies[i].add(slots, machine, batch);
      }
    }
  }

  std::string title() const {
    const std::string first = shorten(entries_.front().request.name);
    return entries_.size() == 1 ? first : fmt::format("{} and {} more", first, with_commas(entries_.size() - 1));
  }

  Context& context_;
  bool is_mirrored_;
  std::uint64_t count_ = 0;  ///< Of the instances that pass the joins.
  bool is_count_exact_ = false;
  JoinPlan plan_;
  Program program_;
  std::vector<Entry> entries_;
  std::vector<Tally> tallies_;
  int shares_ = 0;
  bool has_costly_body_ = false;
};

SharedScans::SharedScans(Context& context) : context_(context) {}

SharedScans::~SharedScans() = default;

void SharedScans::add(const QuantifierRequest& request) {
  Binding binding = make_binding(context_, {}, *request.quantifier, request.logic);
  std::optional<std::uint64_t> total;
  if (std::vector<Expr> joins = deciding_joins(*request.quantifier);
      !joins.empty() && !binding.fuzzy && binding.own().size() > 1) {
    total = count_instances(context_, binding);
    binding.crisp.insert(binding.crisp.end(), joins.begin(), joins.end());
  }
  const bool is_mirrored = is_worth_mirroring(binding, request.quantifier->body());
  Key key{.is_mirrored = is_mirrored};
  for (const Scope::Entry& entry : binding.own()) {
    key.ranges.push_back(entry.operand.range);
    if (!binding.crisp.empty() || binding.fuzzy) key.names.push_back(entry.name);
  }
  for (const Expr& conjunct : binding.crisp) key.crisp.push_back(context_.id_of(conjunct));
  if (binding.fuzzy) key.fuzzy = {context_.id_of(*binding.fuzzy), binding.logic};
  Scan*& scan = open_scans_[key];
  if (scan == nullptr || scan->is_full()) {
    scan = scans_.emplace_back(std::make_unique<Scan>(context_, binding, is_mirrored)).get();
  }
  requests_.emplace_back(scan, scan->add(request, std::move(binding), total));
}

std::vector<QuantifierResult> SharedScans::run() {
  for (const auto& scan : scans_) scan->run();
  std::vector<QuantifierResult> results;
  results.reserve(requests_.size());
  for (const auto& [scan, index] : requests_) results.push_back(scan->result(index));
  return results;
}

}  // namespace ceptor::eval
