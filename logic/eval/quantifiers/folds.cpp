#include "logic/eval/quantifiers/folds.hpp"

#include <algorithm>

#include "logic/algebra/threshold.hpp"
#include "logic/eval/compiler/compiler.hpp"
#include "logic/eval/planner/enumerator.hpp"
#include "logic/eval/windows/window.hpp"

namespace ceptor::eval {
namespace {

class FoldMaker {
 public:
  FoldMaker(Program& program, const Expr& quantifier, double threshold, std::vector<Fold>& folds)
      : builder_(program), quantifier_(quantifier), threshold_(threshold), folds_(folds) {}

  /// The folds for a value and its bounds. Where `counts` has bounds, an instance may or may not be inside the guard.
  /// The lower bound then takes its degree as 0 and the upper as 1, except that an infimum cannot fall below the
  /// instance's own degree, nor a supremum rise above it.
  Bounded<std::size_t> folds(const Value& degree, const Value& counts, Accumulator::Reading reading,
                             bool is_of_support) {
    const auto fold = [&](Slot values, Slot mask) { return find_or_add(values, mask, reading, is_of_support); };
    const std::size_t value = fold(degree.value, counts.value);
    if (counts.is_exact()) return {value, fold(degree.low, counts.value), fold(degree.high, counts.value)};
    const bool is_soft = quantifier_.aggregator.is_soft(), is_universal = quantifier_.op == Op::Forall;
    return {value, fold(is_universal && !is_soft ? degree.low : builder_.least(degree.low, counts.low), counts.high),
            fold(!is_universal && !is_soft ? degree.high : builder_.greatest(degree.high, builder_.negate(counts.low)),
                 counts.high)};
  }

 private:
  std::size_t find_or_add(Slot degree, Slot mask, Accumulator::Reading reading, bool is_of_support) {
    if (!quantifier_.aggregator.is_soft()) reading = Accumulator::Reading::Fuzzy;
    const auto [entry, is_new] = known_.try_emplace({degree, mask, reading}, folds_.size());
    if (is_new) {
      folds_.push_back({Accumulator(quantifier_.aggregator, quantifier_.op == Op::Forall, reading, threshold_), degree,
                        mask, is_of_support});
    }
    return entry->second;
  }

  ProgramBuilder builder_;
  const Expr& quantifier_;
  double threshold_;
  std::vector<Fold>& folds_;
  std::map<std::tuple<Slot, Slot, Accumulator::Reading>, std::size_t> known_;
};

struct Subquery {
  JoinPlan plan;
  Program program;
  CompiledQuantifier quantifier;
};

/// Inner instances arrive in the order of their outer ones, so one set of accumulators serves them all in turn.
class SubqueryRunner {
 public:
  explicit SubqueryRunner(std::shared_ptr<const Subquery> query)
      : query_(std::move(query)), enumerator_(query_->plan), machine_(query_->program, {query_->quantifier.slots()}) {
    for (const Fold& fold : folds()) accumulators_.push_back(fold.empty);
  }

  void run(const Batch& outer, std::span<double* const> out) {
    std::size_t finished = 0;
    const auto finish_before = [&](std::size_t end) {
      for (; finished < end; ++finished) {
        for (std::size_t f = 0; f < accumulators_.size(); ++f) {
          out[f][finished] = accumulators_[f].result();
          accumulators_[f] = folds()[f].empty;
        }
      }
    };
    enumerator_.extend(outer, [&](const Batch& inner) {
      machine_.compute(inner);
      const std::uint32_t* owner = inner.outer.data();
      for (std::size_t start = 0, end = 0; start < inner.size; start = end) {
        end = std::upper_bound(owner + start, owner + inner.size, owner[start]) - owner;
        finish_before(owner[start]);
        for (std::size_t f = 0; f < accumulators_.size(); ++f) {
          accumulators_[f].add({machine_.values(folds()[f].degree) + start, end - start},
                               machine_.values(folds()[f].mask) + start);
        }
      }
    });
    finish_before(outer.size);
  }

 private:
  const std::vector<Fold>& folds() const { return query_->quantifier.folds; }

  std::shared_ptr<const Subquery> query_;
  Enumerator enumerator_;
  Machine machine_;
  std::vector<Accumulator> accumulators_;
};

/// The joins whose failure leaves a nested quantifier as it is. A mean needs the number of such neutral instances too,
/// and so does a share unless they lie outside its support.
std::vector<Expr> deciding_joins(Context& context, const Expr& quantifier) {
  if (!quantifier.aggregator.is_soft()) return joins_against(context, quantifier.body(), quantifier.op == Op::Forall);
  const Expr* premise = antecedent(quantifier.body());
  const bool is_share_of_support = quantifier.aggregator.kind == Aggregator::Kind::Share && premise != nullptr;
  return is_share_of_support ? joins_against(context, *premise, false) : std::vector<Expr>();
}

/// Gives the plan a shortlist, or returns a step that needs no plan, if the quantifier's form allows either.
std::optional<FoldingStep> use_window(Context& context, const Binding& binding, const Expr& quantifier,
                                      JoinPlan& plan) {
  const Caveats before = context.caveats;
  try {
    const std::optional<Window> window = window_of(context, binding, plan);
    if (!window || !is_worth_a_tree(*window, binding)) return std::nullopt;
    if (quantifier.aggregator.is_soft()) return sliding_mean(context, binding, *window, quantifier);
    const Expr body = assuming(context, quantifier.body(), binding.crisp);
    std::function<Shortlist()> make_shortlist;
    if (quantifier.op == Op::Exists) make_shortlist = until_rows(context, binding, *window, body);
    if (!make_shortlist) make_shortlist = extreme_rows(context, binding, *window, body, quantifier.op == Op::Forall);
    if (make_shortlist) {
      plan.loops.front().lookups = {window->lookup};
      plan.loops.front().make_shortlist = std::move(make_shortlist);
    }
  } catch (const InputError&) {
    context.caveats = before;  // The bad row may be in no window, and only an actual instance may be refused.
  }
  return std::nullopt;
}

FoldingStep folding_step(Context& context, Binding binding, const Expr& quantifier) {
  add_conditions(binding, deciding_joins(context, quantifier));
  const double outer_instances = binding.scope.instances;
  if (std::none_of(binding.crisp.begin(), binding.crisp.end(), is_selective)) {
    for (const Scope::Entry& entry : binding.own())
      binding.scope.instances *= static_cast<double>(entry.operand.range->rows.size());
  }
  const auto query = std::make_shared<Subquery>();
  query->plan = make_plan(context, binding);
  if (std::optional<FoldingStep> step = use_window(context, binding, quantifier, query->plan)) return *step;
  if (query->plan.loops.front().make_shortlist) binding.scope.instances = outer_instances;
  query->quantifier = compile_quantifier(context, query->program, binding, quantifier, query->program.constant(1));
  const auto make_kernel = [query]() -> Kernel {
    return [runner = std::make_shared<SubqueryRunner>(query)](const Batch& batch, auto /*in*/, auto out) {
      runner->run(batch, out);
    };
  };
  return {make_kernel, static_cast<Slot>(query->quantifier.folds.size()), query->quantifier.fold_of};
}

}  // namespace

std::vector<Slot> CompiledQuantifier::slots() const {
  std::vector<Slot> all;
  for (const Fold& fold : folds) all.insert(all.end(), {fold.degree, fold.mask});
  return all;
}

CompiledQuantifier compile_quantifier(Context& context, Program& program, const Binding& binding,
                                      const Expr& quantifier, Slot is_wanted, std::optional<double> bound) {
  Compiler compiler(context, program, binding.scope, binding.logic);
  ProgramBuilder builder(program);
  const Value everything = Value::exactly(program.constant(1));
  const auto restrict = [&](const Value& mask, const Value& degree) {
    return mask == everything ? builder.round(degree) : builder.least(mask, builder.round(degree));
  };
  Value in_guard = Value::exactly(is_wanted);
  if (binding.fuzzy) {  // The plan has applied it already, unless it has bounds.
    if (const Value guard = compiler.formula(*binding.fuzzy).fuzzy; !guard.is_exact())
      in_guard = restrict(in_guard, guard);
  }
  CompiledQuantifier result{};
  Value in_support = in_guard;
  const Expr& body = quantifier.body();
  if (const Expr* condition = antecedent(body)) {
    const Truth premise = compiler.formula(*condition);
    result.body = builder.connect(body.op, binding.logic, premise, compiler.formula(body.args[1]));
    result.is_implication = true;
    in_support = restrict(in_guard, premise.fuzzy);
  } else {
    result.body = compiler.formula(body);
  }
  result.is_instance = in_guard.value;
  result.is_in_support = in_support.value;

  result.threshold = bound ? reaching(*bound, context.caveats.has_single_scores) : above_half;
  FoldMaker maker(program, quantifier, result.threshold, result.folds);
  const auto folds = [&](const Value& degree, Accumulator::Reading reading, bool wants_support) {
    const bool is_of_support = wants_support && result.is_implication;
    return maker.folds(degree, is_of_support ? in_support : in_guard, reading, is_of_support);
  };
  result.fold_of = {
      folds(result.body.fuzzy, Accumulator::Reading::Fuzzy, quantifier.aggregator.kind == Aggregator::Kind::Share),
      folds(result.body.classical, Accumulator::Reading::Classical, quantifier.aggregator.is_soft())};
  return result;
}

Truth nested_quantifier(Context& context, Program& program, const Scope& scope, const Expr& quantifier, Logic logic) {
  const FoldingStep step = folding_step(context, make_binding(context, scope, quantifier, logic), quantifier);
  Operation operation{.code = Opcode::Quantifier, .logic = logic, .formula = context.id_of(quantifier)};
  for (const std::string& name : free_variables(quantifier)) operation.operands.push_back(scope.find(name));
  const Slot first = program.add(std::move(operation), {}, step.make_kernel, step.outputs);
  return step.fold_of.map([first](std::size_t fold) { return static_cast<Slot>(first + fold); });
}

}  // namespace ceptor::eval
