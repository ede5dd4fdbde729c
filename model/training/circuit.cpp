#include "model/training/circuit.hpp"

#include <algorithm>
#include <boost/range/adaptor/reversed.hpp>

#include "logic/eval/binding.hpp"
#include "logic/syntax/printer.hpp"

namespace ceptor::training {
namespace {

constexpr std::ptrdiff_t floats_for_encodings = 20 << 20U;
constexpr std::size_t facts_in_all_pools = std::size_t{1} << 23U;
/// With nested quantifiers, the outermost pool and batch shrink until the inner ones are about this large.
constexpr std::size_t inner_pool = std::size_t{1} << 20U, inner_batch = 4096;

bool has_quantifier(const Expr& expr) {
  return any_part(expr, [](const Expr& part) { return part.is_quantifier(); });
}

/// Whether the value falls as this operand rises.
bool is_reversed_in(const Expr& expr, std::size_t operand) {
  switch (expr.op) {
    case Op::Not:
    case Op::Negate: return true;
    case Op::Implies:
    case Op::Residuum: return operand == 0;
    case Op::Subtract:
    case Op::Divide: return operand == 1;
    case Op::Compare:
      return (operand == 0) == (expr.comparison == Comparison::Less || expr.comparison == Comparison::LessEqual);
    default: return false;
  }
}

}  // namespace

Circuit::Circuit(Workspace& workspace, const Stage& stage, const std::vector<Clause>& clauses, Trainees& trainees,
                 Random& random)
    : workspace_(workspace),
      trainees_(trainees),
      live_(stage.symbols),
      fact_pool_(std::clamp<std::size_t>(facts_in_all_pools / (2 * live_.size()), 4096, largest_pool)),
      spare_floats_(floats_for_encodings) {
  for (const Clause& clause : clauses) {
    roots_.emplace_back();
    roots_.back().node = &build(clause.formula, {&clause, &top_, true, &random});
  }
}

Node& Circuit::build(const Expr& expr, const Site& site) {
  const bool is_fixed = !is_live(expr);
  // Each clause must meet its own outermost quantifiers, and only a quantifier depends on the sign.
  if (expr.is_quantifier() && !is_fixed) return build_quantifier(expr, site);
  if (has_quantifier(expr) && !is_fixed) return build_operator(expr, site);
  Node*& node = node_by_text_[{site.sample, site.clause->logic, print(expr)}];
  if (node != nullptr) return *node;
  if (is_fixed) {
    const Instances& pool = site.sample->pool();
    node = &add(fixed_node(*site.sample, pool.size() == 0
                                             ? std::vector<double>{}
                                             : degrees_of(workspace_.grounding, expr, site.clause->logic, pool)));
  } else if (expr.op == Op::Predicate || expr.op == Op::Identity) {
    node = &build_atom(expr, *site.sample);
  } else {
    node = &build_operator(expr, site);
  }
  return *node;
}

Node& Circuit::build_operator(const Expr& expr, const Site& site) {
  const auto operand = [&](std::size_t k) -> Node& {
    return build(expr.args[k], {site.clause, site.sample, site.is_positive != is_reversed_in(expr, k), site.random});
  };
  Node* result = &operand(0);
  if (expr.args.size() == 1) return add(operator_node(expr, site.clause->logic, *result, *result));
  for (std::size_t k = 1; k < expr.args.size(); ++k) {
    result = &add(operator_node(expr, site.clause->logic, *result, operand(k)));
  }
  return *result;
}

Node& Circuit::build_atom(const Expr& atom, const Sample& sample) {
  if (sample.pool().size() > 0) reached_.merge(workspace_.plan.symbols_in(atom));
  Application application(atom, workspace_.learned);
  const Predicate* predicate = application.predicate();
  if (application.has_functions()) {
    Instances arguments = workspace_.values_of(application.leaves(), sample.pool(), {});
    std::vector<const Matrix*> tables;
    for (std::size_t k = 0; k < arguments.ranges.size(); ++k) {
      tables.push_back(&workspace_.tables.features(
          application.leaves()[k].map, arguments.ranges[k].individuals->dataset, arguments.rows[k], atom.place));
    }
    if (predicate != nullptr && live_.contains(atom.text))
      workspace_.mark_as_trained_on(predicate->embedding, arguments);
    return add(application_node(sample, std::move(application), std::move(arguments), std::move(tables), trainees_));
  }
  const Reading*& reading = reading_by_arguments_[{&sample, predicate->embedding, print(node(Op::List, atom.args))}];
  if (reading == nullptr) {
    Examples& examples =
        examples_.try_emplace(predicate->embedding, workspace_, atom.text, spare_floats_).first->second;
    const std::vector<std::string>& names = workspace_.plan.declaration(atom.text).variables;
    readings_.push_back(
        {&sample, &examples, examples.add(workspace_.values_of(application.leaves(), sample.pool(), names))});
    reading = &readings_.back();
  }
  Node& result = add(std::make_unique<Node>());
  predicates_.try_emplace(atom.text, atom.text, predicate->decoder, trainees_).first->second.add_atom(*reading, result);
  return result;
}

Node& Circuit::build_quantifier(const Expr& quantifier, const Site& site) {
  Sample& sample = sample_for(quantifier, site);
  const bool is_outermost = site.sample == &top_;
  if (is_outermost) roots_.back().samples.push_back(&sample);
  const Site inside{site.clause, &sample, site.is_positive, site.random};
  const Expr& body = quantifier.body();
  Quantification how{
      .aggregation = aggregation_of(quantifier, site.is_positive, workspace_.plan.recipe().mean_power),
      .of_none = quantifier.op == Op::Forall ? 1.0 : 0.0,
      .body = &build(body, inside),
      .keeps_witness = is_outermost && seeks_witness(quantifier, site.is_positive),
  };
  if (const Expr* guard = quantifier.guard(); guard != nullptr && is_live(*guard))
    how.filters.push_back(&build(*guard, inside));
  if (quantifier.aggregator.kind == Aggregator::Kind::Share && eval::antecedent(body) != nullptr) {
    how.filters.push_back(&build(body.args[0], inside));
  }
  return add(quantifier_node(sample, std::move(how)));
}

Sample& Circuit::sample_for(const Expr& quantifier, const Site& site) {
  const bool is_outermost = site.sample == &top_;
  if (is_outermost && (site.clause->kind != Clause::Kind::Constraint || seeks_witness(quantifier, site.is_positive) ||
                       std::ranges::any_of(quantifier.args, has_quantifier))) {
    return samples_.emplace_back(outermost_sample(quantifier, site));
  }
  Sample*& shared = sample_by_binding_[{site.sample, print_binding(quantifier.variables, quantifier.guard())}];
  if (shared == nullptr) {
    shared = &samples_.emplace_back(
        is_outermost ? outermost_sample(quantifier, site)
                     : Sample(*site.sample, instances_within(quantifier, *site.clause, site.sample->pool())));
  }
  return *shared;
}

Sample Circuit::outermost_sample(const Expr& quantifier, const Site& site) {
  const Clause& clause = *site.clause;
  const std::optional<Expr> guard = fixed_guard(quantifier);
  const auto draw = [&](std::size_t limit) {
    return draw_instances(workspace_.grounding, ranges_of(quantifier, clause), guard ? &*guard : nullptr, clause.logic,
                          limit, *site.random);
  };
  const bool is_constraint = clause.kind == Clause::Kind::Constraint;
  std::size_t pool = is_constraint ? largest_pool : fact_pool_;
  std::size_t batch = is_constraint ? workspace_.plan.recipe().instances : workspace_.plan.recipe().facts;
  if (is_constraint && std::ranges::any_of(quantifier.args, has_quantifier)) {
    const Instances probe = draw(8);
    std::size_t inner = 0;
    for (const Expr& part : quantifier.args) inner += count_inner_instances(part, clause, probe);
    const std::size_t each = inner / std::max<std::size_t>(probe.size(), 1) + 1;
    pool = std::clamp<std::size_t>(inner_pool / each, 8, pool);
    batch = std::min(batch, std::max<std::size_t>(inner_batch / each, 2));
  }
  Instances instances = draw(pool);
  const bool is_partial = instances.size() == pool;
  return {std::move(instances), is_partial, batch, *site.random};
}

std::vector<Range> Circuit::ranges_of(const Expr& quantifier, const Clause& clause) {
  std::vector<Range> ranges;
  for (const Variable& variable : quantifier.variables) {
    if (variable.data.empty()) {
      throw InputError(quantifier.place, "a constraint trains on data, so this quantifier needs some, as in `x in D`");
    }
    const DataRef data =
        clause.domains.empty() ? DataRef{variable.data, std::nullopt, quantifier.place} : clause.domains[ranges.size()];
    ranges.push_back({variable.name, &workspace_.grounding.data(data)});
  }
  return ranges;
}

/// A conjunction is above 1/2 only where each conjunct is, so those that training does not change narrow the pool.
std::optional<Expr> Circuit::fixed_guard(const Expr& quantifier) const {
  if (quantifier.guard() == nullptr) return std::nullopt;
  std::vector<Expr> parts = conjuncts_of(*quantifier.guard());
  std::erase_if(parts, [&](const Expr& part) { return is_live(part); });
  return parts.empty() ? std::nullopt : std::optional(chain(Op::And, std::move(parts)));
}

InnerInstances Circuit::instances_within(const Expr& quantifier, const Clause& clause, const Instances& outer) {
  const std::optional<Expr> guard = fixed_guard(quantifier);
  return inner_instances(workspace_.grounding, outer, ranges_of(quantifier, clause), guard ? &*guard : nullptr,
                         clause.logic);
}

std::size_t Circuit::count_inner_instances(const Expr& expr, const Clause& clause, const Instances& outer) {
  if (!is_live(expr)) return 0;
  const Instances inner = expr.is_quantifier() ? instances_within(expr, clause, outer).instances : Instances{};
  std::size_t count = expr.is_quantifier() ? inner.size() : 0;
  for (const Expr& part : expr.args) count += count_inner_instances(part, clause, expr.is_quantifier() ? inner : outer);
  return count;
}

std::size_t Circuit::pool_size(std::size_t clause) const {
  std::size_t size = roots_[clause].samples.empty() ? 1 : 0;
  for (const Sample* sample : roots_[clause].samples) size += sample->pool().size();
  return size;
}

std::size_t Circuit::batch_size(std::size_t clause) const {
  std::size_t size = roots_[clause].samples.empty() ? 1 : 0;
  for (const Sample* sample : roots_[clause].samples) size += sample->batch().size();
  return size;
}

bool Circuit::is_spent() const { return std::ranges::any_of(samples_, &Sample::is_spent); }

void Circuit::advance(std::size_t scale) {
  for (Sample& sample : samples_) sample.advance(scale);
  for (auto& [embedding, examples] : examples_) examples.clear_batch();
  for (Reading& reading : readings_) {
    reading.of_batch.clear();
    for (const std::uint32_t i : reading.sample->batch())
      reading.of_batch.push_back(reading.examples->want(reading.of_pool[i]));
  }
}

std::vector<double> Circuit::forward(Random* noise_source) {
  for (auto& [embedding, examples] : examples_) examples.encode_batch(noise_source);
  for_each_symbol(predicates_, &PredicateBatch::forward);
  for (const auto& part : nodes_) part->forward(noise_source != nullptr);
  std::vector<double> degrees;
  for (const Root& root : roots_) degrees.push_back(root.node->values.front());
  return degrees;
}

void Circuit::backward(std::span<const double> of_clauses) {
  for (const auto& part : nodes_) part->adjoints.assign(part->values.size(), 0);
  for (std::size_t c = 0; c < roots_.size(); ++c) roots_[c].node->adjoints.front() += of_clauses[c];
  for (const auto& part : boost::adaptors::reverse(nodes_)) part->backward();
  for_each_symbol(predicates_, &PredicateBatch::backward);
}

}  // namespace ceptor::training
