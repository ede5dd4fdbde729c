#include "logic/eval/planner/join_plan.hpp"

#include <algorithm>

#include "logic/eval/formulas.hpp"
#include "logic/eval/planner/access.hpp"
#include "logic/eval/planner/two_orders.hpp"

namespace ceptor::eval {
namespace {

class Planner {
 public:
  Planner(Context& context, const Binding& binding)
      : context_(context), binding_(binding), bound_(context, binding.scope, binding.first) {
    for (const Expr& conjunct : binding.crisp) pending_.push_back(&conjunct);
  }

  JoinPlan plan() {
    JoinPlan plan{&context_.monitor, binding_.first, binding_.scope.width};
    while (plan.loops.size() < binding_.own().size()) {
      const auto [variable, access] = next_variable();
      JoinLoop& loop = plan.loops.emplace_back(JoinLoop{variable});
      for (const AccessPath& path : access.paths) {
        loop.lookups.push_back(path.relation != nullptr ? in_relation(variable, *path.relation)
                                                        : in_columns(variable, path));
      }
      if (access.paths.size() == 1) {
        for (const Expr* conjunct : access.paths[0].settled) {
          if (is_join(*conjunct)) compile_test(context_, binding_, *conjunct);  // For its refusals and caveats.
          std::erase(pending_, conjunct);
        }
      }
      if (access.paths.size() == 1) use_second_order(loop, access.paths[0]);
      bound_.add(variable);
      add_filters(loop);
    }
    if (binding_.fuzzy) add_filter(plan.loops.back(), *binding_.fuzzy);
    return plan;
  }

 private:
  std::pair<Operand, Access> next_variable() {
    std::pair<Operand, Access> best{{}, {-1}};
    for (const Scope::Entry& entry : binding_.own()) {
      if (bound_.has(entry.operand)) continue;
      Access access = bound_.best_access(entry, pending_);
      if (access.score > best.second.score) best = {entry.operand, std::move(access)};
    }
    return best;
  }

  Lookup in_relation(const Operand& variable, const Expr& atom) {
    compile_test(context_, binding_, atom);  // Refuses individuals of other data.
    Lookup lookup;
    std::size_t own = 0;
    std::vector<std::size_t> known;
    std::vector<ArgumentUse> uses;
    for (std::size_t k = 0; k < atom.args.size(); ++k) {
      const Operand argument = bound_.operand_of(atom.args[k]);
      uses.push_back(argument == variable   ? ArgumentUse::Result
                     : bound_.has(argument) ? ArgumentUse::Key
                                            : ArgumentUse::Ignored);
      if (argument == variable) own = k;
      if (!bound_.has(argument)) continue;
      known.push_back(k);
      lookup.key.push_back({argument});
    }
    lookup.index = &context_.remember(context_.relation_indexes, {atom.text, uses, variable.range}, [&] {
      const Relation& relation = context_.grounding().relation(atom.text);
      std::vector<bool> is_in_range(variable.dataset().size());
      for (const Row row : variable.range->rows) is_in_range[row] = true;
      std::vector<Index::Numbers> keys(known.size());
      std::vector<Row> rows;
      for (std::size_t tuple = 0; tuple < relation.rows[own].size(); ++tuple) {
        if (!is_in_range[relation.rows[own][tuple]]) continue;
        for (std::size_t k = 0; k < known.size(); ++k) keys[k].push_back(relation.rows[known[k]][tuple]);
        rows.push_back(relation.rows[own][tuple]);
      }
      return Index(keys, rows);
    });
    return lookup;
  }

  /// All equalities with earlier variables make one key.
  Lookup in_columns(const Operand& variable, const AccessPath& path) {
    std::vector<Lookup::KeyPart> key;
    std::vector<const Column*> groups;
    for (const auto& [own, other] : path.equalities) {
      const Operand owner = bound_.operand_of(*other);
      const bool is_column = own->op == Op::Column;
      key.push_back({owner, is_column ? context_.codes(bound_.column(*other), *owner.range) : nullptr});
      groups.push_back(is_column ? &bound_.column(*own) : nullptr);
    }
    std::vector<Lookup::Limit> limits;
    limits.reserve(path.bounds.size());
    for (const auto& [test, direction] : path.bounds)
      limits.push_back({compile_test(context_, binding_, test), direction == Direction::Rising});
    Lookup lookup = lookup_in(context_, *variable.range, groups, limits.empty() ? nullptr : &bound_.column(path.order));
    lookup.key = std::move(key);
    lookup.limits = std::move(limits);
    lookup.anchor = anchor_of(variable, path);
    return lookup;
  }

  /// A bound on one side leaves half of a group, so a bound on another column is worth an index too.
  void use_second_order(JoinLoop& loop, const AccessPath& first) {
    const auto is_like_first = [&](const auto& bound) { return bound.second == first.bounds[0].second; };
    if (first.bounds.empty() || !std::all_of(first.bounds.begin(), first.bounds.end(), is_like_first)) return;
    Access access = bound_.best_access(binding_.own()[loop.bound.variable - binding_.first], pending_);
    if (access.paths.size() != 1 || access.paths[0].bounds.empty()) return;
    access.paths[0].equalities = first.equalities;
    std::vector<int> earlier;
    for (int variable = 0; variable < binding_.scope.width; ++variable) {
      if (bound_.has({nullptr, variable})) earlier.push_back(variable);
    }
    loop.make_shortlist = within_both(loop.lookups[0], in_columns(loop.bound, access.paths[0]), loop.bound.variable,
                                      std::move(earlier), binding_.scope.width);
  }

  /// In `y.t <= x.t + 3`, x.
  std::optional<Operand> anchor_of(const Operand& variable, const AccessPath& path) {
    for (const auto& bound : path.bounds) {
      for (const Expr& column : columns_in(bound.first)) {
        if (column.text != path.order.text || !mentions(bound.first, column.args[0].text)) continue;
        const Operand owner = bound_.operand_of(column);
        if (bound_.has(owner) && owner.dataset().has_same_individuals(variable.dataset())) return owner;
      }
    }
    return std::nullopt;
  }

  /// A conjunct that may fail waits for those before it, which may be there to protect it.
  void add_filters(JoinLoop& loop) {
    std::vector<const Expr*> waiting;
    for (const Expr* conjunct : pending_) {
      if (bound_.covers(*conjunct) && (waiting.empty() || !may_fail(*conjunct))) {
        add_filter(loop, *conjunct);
      } else {
        waiting.push_back(conjunct);
      }
    }
    pending_ = std::move(waiting);
  }

  void add_filter(JoinLoop& loop, const Expr& conjunct) {
    loop.filters.push_back(compile_test(context_, binding_, conjunct));
    loop.filtered.push_back(conjunct);
  }

  Context& context_;
  const Binding& binding_;
  BoundVariables bound_;
  std::vector<const Expr*> pending_;
};

}  // namespace

JoinPlan make_plan(Context& context, const Binding& binding) { return Planner(context, binding).plan(); }

}  // namespace ceptor::eval
