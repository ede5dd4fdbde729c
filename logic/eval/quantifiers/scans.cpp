#include "logic/eval/quantifiers/scans.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "logic/algebra/threshold.hpp"
#include "logic/eval/quantifiers/scan_run.hpp"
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

/// Those of `exists` have degree 0.
bool do_neutral_instances_fail(const QuantifierRequest& request) {
  return request.quantifier->op == Op::Exists && request.bound.value_or(1) > 0;
}

}  // namespace

/// One pass over the instances of a binding.
class SharedScans::Scan {
 public:
  Scan(Context& context, Binding binding, bool is_mirrored)
      : context_(context), is_mirrored_(is_mirrored), instances_(estimate_instances(context, binding)) {
    binding.scope.instances = static_cast<double>(instances_.count);
    scan_.plan = make_plan(context, binding);
    scan_.plan.loops.back().is_triangular = is_mirrored;
  }

  /// A share keeps 80 KB of counts in each running task, so a scan takes only so many.
  bool is_full() const { return shares_ >= 64; }

  std::size_t add(const QuantifierRequest& request, Binding binding, const std::optional<Totals>& totals) {
    binding.scope.instances = static_cast<double>(instances_.count);
    const Expr& quantifier = *request.quantifier;
    const bool is_universal = quantifier.op == Op::Forall;
    const bool is_share = quantifier.aggregator.kind == Aggregator::Kind::Share;
    ScanEntry entry{request.assertion,
                    binding.scope,
                    {compile(request, binding, scan_.program.constant(1))},
                    is_universal && !quantifier.aggregator.is_soft(),
                    request.earlier};
    if (is_mirrored_) {
      auto& variables = binding.scope.entries;
      std::swap(variables[0].operand, variables[1].operand);
      const auto row = [&](std::size_t v) { return Value::exactly(row_number(scan_.program, variables[v].operand)); };
      entry.orientations.push_back(
          compile(request, binding, ProgramBuilder(scan_.program).compare(Comparison::Unequal, row(0), row(1)).value));
      entry.orientations.back().is_mirrored = true;
    }
    shares_ += is_share ? 1 : 0;
    scan_.has_costly_body = scan_.has_costly_body || quantifier.body().has_quantifier();
    if (scan_.entries.empty()) first_name_ = request.name;
    scan_.entries.push_back(std::move(entry));
    skipped_.emplace_back();
    if (totals) {
      skipped_.back() = {totals->instances, totals->support, is_universal ? 1.0 : 0.0,
                         do_neutral_instances_fail(request), is_share};
    }
    return scan_.entries.size() - 1;
  }

  void run(const ScanOptions& options, std::size_t first_shard) {
    if (scan_.entries.empty()) return;
    scan_.first_shard = first_shard;
    ScanProgress progress(
        context_.monitor, title(), scan_.plan, instances_, 1 / static_cast<double>(options.shards),
        scan_.has_costly_body ? [this](const Batch& batch) { evaluate_bodies(batch); } : Enumerator::Sink());
    tallies_ = run_scan(scan_, options, progress);
    for (std::size_t i = 0; i < tallies_.size(); ++i) {
      tallies_[i].skipped = skipped_[i];
      if (options.shards == 1) tallies_[i].add_skipped();
    }
  }

  QuantifierResult result(std::size_t index) { return {std::move(tallies_[index]), scan_.entries[index].scope}; }

 private:
  TallySlots compile(const QuantifierRequest& request, const Binding& binding, Slot is_wanted) {
    TallySlots slots{
        compile_quantifier(context_, scan_.program, binding, *request.quantifier, is_wanted, request.bound)};
    const CompiledQuantifier& folds = slots.quantifier;
    const bool is_share = request.quantifier->aggregator.kind == Aggregator::Kind::Share;
    slots.tested = request.bound ? folds.body.fuzzy.value : folds.body.classical.value;
    slots.least = request.bound ? folds.threshold : 1;
    slots.fails =
        elementwise(scan_.program, {.code = Opcode::Misses, .number = slots.least}, slots.tested,
                    is_share ? folds.is_in_support : folds.is_instance,
                    [least = slots.least](double degree, double counts) { return degree < least ? counts : 0.0; });
    return slots;
  }

  /// Only to see how long it takes.
  void evaluate_bodies(const Batch& batch) const {
    std::vector<Slot> bodies;
    for (const ScanEntry& entry : scan_.entries) {
      for (const TallySlots& slots : entry.orientations) bodies.push_back(slots.quantifier.body.fuzzy.value);
    }
    Machine(scan_.program, {bodies}).compute(batch);
  }

  std::string title() const {
    const std::size_t others = scan_.entries.size() - 1;
    return others == 0 ? shorten(first_name_)
                       : fmt::format("{} and {} more", shorten(first_name_), with_commas(others));
  }

  Context& context_;
  bool is_mirrored_;
  InstanceEstimate instances_;
  CompiledScan scan_;
  std::string first_name_;
  std::vector<std::optional<Skipped>> skipped_;  ///< For each entry.
  std::vector<Tally> tallies_;
  int shares_ = 0;
};

SharedScans::SharedScans(Context& context, ScanOptions options) : context_(context), options_(std::move(options)) {}

SharedScans::~SharedScans() = default;

void SharedScans::add(const QuantifierRequest& request) {
  Binding binding = make_binding(context_, {}, *request.quantifier, request.logic);
  const bool may_skip = !(options_.lists_failures() && do_neutral_instances_fail(request));
  const std::optional<Totals> totals =
      may_skip ? skip_neutral_instances(context_, binding, *request.quantifier) : std::nullopt;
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
  requests_.emplace_back(scan, scan->add(request, std::move(binding), totals));
}

std::vector<QuantifierResult> SharedScans::run() {
  for (std::size_t i = 0; i < scans_.size(); ++i) scans_[i]->run(options_, i);
  std::vector<QuantifierResult> results;
  results.reserve(requests_.size());
  for (const auto& [scan, index] : requests_) results.push_back(scan->result(index));
  return results;
}

}  // namespace ceptor::eval
