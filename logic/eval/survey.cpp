#include "logic/eval/survey.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "logic/algebra/threshold.hpp"
#include "logic/eval/enumerator.hpp"
#include "logic/eval/pace.hpp"
#include "logic/eval/tasks.hpp"
#include "logic/syntax/printer.hpp"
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

/// Equal for bindings with the same instances.
std::string binding_key(const Binding& binding) {
  std::string key;
  for (const Scope::Entry& entry : binding.own()) key += address(entry.operand.range);
  if (binding.crisp.empty() && !binding.fuzzy) return key;
  for (const Scope::Entry& entry : binding.own()) key += ' ' + print_name(entry.name);
  for (const Expr& conjunct : binding.crisp) key += '\n' + print(conjunct);
  return binding.fuzzy ? fmt::format("{}\n{} {}", key, static_cast<int>(binding.logic), print(*binding.fuzzy)) : key;
}

}  // namespace

class Survey::Sweep {
 public:
  Sweep(Context& context, Binding binding, bool is_mirrored) : context_(context), is_mirrored_(is_mirrored) {
    Binding joined = binding;
    std::erase_if(joined.crisp, [](const Expr& conjunct) { return !is_join(conjunct) && !is_negated_join(conjunct); });
    joined.fuzzy.reset();
    is_count_exact_ = joined.crisp.size() == binding.crisp.size() && !binding.fuzzy;
    count_ = count_instances(context, joined);
    binding.scope.instances = static_cast<double>(count_);
    plan_ = make_plan(context, binding);
    plan_.stages.back().is_triangular = is_mirrored;
  }

  /// A share keeps 80 KB of counts in each running task.
  bool is_full() const { return shares_ >= 64; }

  /// `total` counts the instances that an index skips too.
  std::size_t add(const Question& question, Binding binding, std::optional<std::uint64_t> total) {
    binding.scope.instances = static_cast<double>(count_);
    Entry entry{question, binding.scope, total, {probe(question, binding, program_.constant(1))}};
    if (is_mirrored_) {
      auto& variables = binding.scope.entries;
      std::swap(variables[0].operand, variables[1].operand);
      const auto row = [&](std::size_t v) { return Value::exactly(row_number(program_, variables[v].operand)); };
      entry.probes.push_back(
          probe(question, binding, Circuit(program_).compare(Comparison::Unequal, row(0), row(1)).value));
      entry.probes.back().is_mirrored = true;
    }
    shares_ += question.quantifier->aggregator.kind == Aggregator::Kind::Share ? 1 : 0;
    has_costly_body_ = has_costly_body_ || any_part(question.quantifier->body(), std::mem_fn(&Expr::is_quantifier));
    entries_.push_back(std::move(entry));
    return entries_.size() - 1;
  }

  void run() {
    if (entries_.empty()) return;
    tallies_ = empty_tallies();
    std::vector<std::vector<Slot>> groups;
    for (const Entry& entry : entries_) {
      for (const Probe& probe : entry.probes) groups.push_back(probe.slots());
    }
    // The division into tasks depends on the data alone, so the sums are the same on any number of threads.
    const Rows first = Enumerator::first_candidates(plan_);
    const bool is_light = plan_.stages.size() == 1 && !has_costly_body_;
    const std::size_t chunk = std::max<std::size_t>(first.size() / 256, is_light ? 32 * batch_capacity : 16);
    const std::size_t tasks = (first.size() + chunk - 1) / chunk;
    Pace pace(context_.monitor, title(), count_, is_count_exact_);
    run_tasks(tasks, [&](std::size_t task) -> Commit {
      const auto part = std::make_shared<std::vector<Tally>>(empty_tallies());
      Machine machine(program_, groups);
      Enumerator(plan_).run(first.subspan(task * chunk, std::min(chunk, first.size() - task * chunk)),
                            [&](const Batch& batch) {
                              tally(batch, machine, *part);
                              pace.advance(batch.size * (is_mirrored_ ? 2 : 1));
                            });
      return [this, part] {
        for (std::size_t i = 0; i < entries_.size(); ++i) tallies_[i].merge((*part)[i]);
      };
    });
  }

  Answer answer(std::size_t index) {
    const Entry& entry = entries_[index];
    const Aggregation& aggregation = entry.probes.front().aggregation;
    Tally& tally = tallies_[index];
    if (entry.total) {
      const bool is_universal = entry.question.quantifier->op == Op::Forall;
      tally.add_skipped(aggregation, *entry.total - tally.instances, is_universal ? 1 : 0,
                        !is_universal && entry.question.bound.value_or(1) > 0);
    }
    return {aggregation.fold_of.map([&](std::size_t fold) { return tally.folds[fold].result(); }), std::move(tally),
            entry.scope};
  }

 private:
  struct Entry {
    Question question;
    Scope scope;
    std::optional<std::uint64_t> total;
    std::vector<Probe> probes;
  };

  Probe probe(const Question& question, const Binding& binding, Slot is_wanted) {
    const double threshold = question.bound ? reaching(*question.bound) : above_half;
    Probe probe{aggregate(context_, program_, binding, *question.quantifier, is_wanted, threshold)};
    const Aggregation& folds = probe.aggregation;
    const bool is_share = question.quantifier->aggregator.kind == Aggregator::Kind::Share;
    const double least = question.bound ? threshold : 1;
    probe.fails = elementwise(program_, fmt::format("misses {}", least),
                              question.bound ? folds.body.fuzzy.value : folds.body.classical.value,
                              is_share ? folds.is_in_support : folds.is_instance,
                              [least](double degree, double counts) { return degree < least ? counts : 0.0; });
    return probe;
  }

  std::vector<Tally> empty_tallies() const {
    std::vector<Tally> tallies;
    tallies.reserve(entries_.size());
    for (const Entry& entry : entries_)
      tallies.emplace_back(entry.probes.front().aggregation, entry.question.histogram_bins);
    return tallies;
  }

  void tally(const Batch& batch, Machine& machine, std::vector<Tally>& tallies) const {
    std::size_t group = 0;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      for (const Probe& probe : entries_[i].probes) {
        machine.compute(batch, group++);
        tallies[i].add(probe, machine, batch);
      }
    }
  }

  std::string title() const {
    const std::string first = shorten(entries_.front().question.name);
    return entries_.size() == 1 ? first : fmt::format("{} and {} more", first, with_commas(entries_.size() - 1));
  }

  Context& context_;
  bool is_mirrored_;
  std::uint64_t count_ = 0;  ///< Of the instances that pass the joins.
  bool is_count_exact_ = false;
  Plan plan_;
  Program program_;
  std::vector<Entry> entries_;
  std::vector<Tally> tallies_;
  int shares_ = 0;
  bool has_costly_body_ = false;
};

Survey::Survey(Context& context) : context_(context) {}

Survey::~Survey() = default;

void Survey::add(const Question& question) {
  Binding binding = make_binding(context_, {}, *question.quantifier, question.logic);
  std::optional<std::uint64_t> total;
  if (std::vector<Expr> joins = deciding_joins(*question.quantifier);
      !joins.empty() && !binding.fuzzy && binding.own().size() > 1) {
    total = count_instances(context_, binding);
    binding.crisp.insert(binding.crisp.end(), joins.begin(), joins.end());
  }
  const bool is_mirrored = is_worth_mirroring(binding, question.quantifier->body());
  Sweep*& sweep = open_sweeps_[(is_mirrored ? "mirrored " : "") + binding_key(binding)];
  if (sweep == nullptr || sweep->is_full()) {
    sweep = sweeps_.emplace_back(std::make_unique<Sweep>(context_, binding, is_mirrored)).get();
  }
  questions_.emplace_back(sweep, sweep->add(question, std::move(binding), total));
}

std::vector<Answer> Survey::run() {
  for (const auto& sweep : sweeps_) sweep->run();
  std::vector<Answer> answers;
  answers.reserve(questions_.size());
  for (const auto& [sweep, index] : questions_) answers.push_back(sweep->answer(index));
  return answers;
}

}  // namespace ceptor::eval
