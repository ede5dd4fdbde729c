#include "logic/eval/planner/join_plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "logic/eval/compiler/compiler.hpp"
#include "logic/eval/planner/enumerator.hpp"

namespace ceptor::eval {
namespace {

class Planner {
 public:
  Planner(Context& context, const Binding& binding)
      : context_(context),
        binding_(binding),
        names_(context, unused_, binding.scope, binding.logic),
        is_bound_(binding.scope.width) {
    std::fill_n(is_bound_.begin(), binding.first, true);
    for (const Expr& conjunct : binding.crisp) pending_.push_back(&conjunct);
  }

  JoinPlan plan() {
    JoinPlan plan{&context_.monitor, binding_.first, binding_.scope.width};
    while (plan.loops.size() < binding_.own().size()) {
      JoinLoop loop{next_variable()};
      choose_source(loop);
      is_bound_[loop.bound.variable] = true;
      std::erase_if(pending_, [&](const Expr* conjunct) {
        if (!is_testable(*conjunct)) return false;
        loop.filters.push_back(filter(*conjunct));
        return true;
      });
      plan.loops.push_back(std::move(loop));
    }
    if (binding_.fuzzy) plan.loops.back().filters.push_back(filter(*binding_.fuzzy));
    return plan;
  }

 private:
  /// How a conjunct finds the candidates for a variable. A higher value usually leaves fewer.
  enum class AccessPath : std::uint8_t { None = 0, InRelation = 1, EqualColumn = 2, RelatedToBound = 3, Identical = 4 };

  bool is_bound(const Operand& operand) const {
    return operand.variable == Operand::fixed || is_bound_[operand.variable];
  }

  Operand operand_of(const Expr& side) { return side.op == Op::Column ? names_.owner(side) : names_.operand(side); }

  AccessPath access_path(const Expr& conjunct, const Operand& variable) {
    if (!is_join(conjunct)) return AccessPath::None;
    bool is_named = false, has_bound = false;
    for (const Expr& side : conjunct.args) {
      is_named = is_named || operand_of(side) == variable;
      has_bound = has_bound || is_bound(operand_of(side));
    }
    if (!is_named) return AccessPath::None;
    if (conjunct.op == Op::Relation) return has_bound ? AccessPath::RelatedToBound : AccessPath::InRelation;
    if (!has_bound) return AccessPath::None;
    if (conjunct.op == Op::Compare) return AccessPath::EqualColumn;
    const bool can_match =
        operand_of(conjunct.args[0]).dataset().has_same_individuals(operand_of(conjunct.args[1]).dataset());
    return can_match ? AccessPath::Identical : AccessPath::None;
  }

  std::pair<AccessPath, const Expr*> best_access(const Operand& variable) {
    std::pair<AccessPath, const Expr*> best{AccessPath::None, nullptr};
    for (const Expr* conjunct : pending_) {
      if (const AccessPath found = access_path(*conjunct, variable); found > best.first) best = {found, conjunct};
    }
    return best;
  }

  Operand next_variable() {
    const Operand* best = nullptr;
    for (const Scope::Entry& entry : binding_.own()) {
      if (is_bound(entry.operand)) continue;
      if (best == nullptr || best_access(entry.operand).first > best_access(*best).first) best = &entry.operand;
    }
    return *best;
  }

  void choose_source(JoinLoop& loop) {
    const auto [best, conjunct] = best_access(loop.bound);
    if (best == AccessPath::InRelation || best == AccessPath::RelatedToBound) {
      index_relation(loop, *conjunct);
    } else if (best != AccessPath::None) {
      index_equalities(loop);
    }
  }

  /// The relation stays a filter too, since it may have further arguments or repeat one.
  void index_relation(JoinLoop& loop, const Expr& atom) {
    std::size_t own = 0;
    std::vector<std::size_t> known;
    std::vector<ArgumentUse> uses;
    for (std::size_t k = 0; k < atom.args.size(); ++k) {
      const Operand argument = operand_of(atom.args[k]);
      uses.push_back(argument == loop.bound ? ArgumentUse::Result
                     : is_bound(argument)   ? ArgumentUse::Key
                                            : ArgumentUse::Ignored);
      if (argument == loop.bound) own = k;
      if (!is_bound(argument)) continue;
      known.push_back(k);
      loop.key.push_back({argument});
    }
    loop.index = &context_.remember(context_.relation_indexes, {atom.text, uses, loop.bound.range}, [&] {
      const Relation& relation = context_.grounding().relation(atom.text);
      const std::vector<Row>& range = loop.bound.range->rows;
      std::vector<Index::Numbers> keys(known.size());
      std::vector<Row> rows;
      for (std::size_t tuple = 0; tuple < relation.rows[own].size(); ++tuple) {
        if (!std::binary_search(range.begin(), range.end(), relation.rows[own][tuple])) continue;
        for (std::size_t k = 0; k < known.size(); ++k) keys[k].push_back(relation.rows[known[k]][tuple]);
        rows.push_back(relation.rows[own][tuple]);
      }
      return Index(keys, rows);
    });
  }

  /// All equalities with earlier variables make one key, and need no further test.
  void index_equalities(JoinLoop& loop) {
    const auto codes = [&](const Expr& side) {
      return side.op == Op::Column ? context_.codes(names_.column(side), *operand_of(side).range) : nullptr;
    };
    std::vector<const std::uint32_t*> own_codes;
    std::vector<const Column*> own_columns;
    std::erase_if(pending_, [&](const Expr* conjunct) {
      if (conjunct->op == Op::Relation || access_path(*conjunct, loop.bound) == AccessPath::None) return false;
      const std::size_t own = operand_of(conjunct->args[0]) == loop.bound ? 0 : 1;
      loop.key.push_back({operand_of(conjunct->args[1 - own]), codes(conjunct->args[1 - own])});
      own_codes.push_back(codes(conjunct->args[own]));
      own_columns.push_back(conjunct->op == Op::Compare ? &names_.column(conjunct->args[own]) : nullptr);
      return true;
    });
    loop.index = &context_.remember(context_.column_indexes, {own_columns, loop.bound.range}, [&] {
      std::vector<Index::Numbers> keys(own_codes.size());
      for (std::size_t k = 0; k < keys.size(); ++k) {
        for (const Row row : loop.bound.range->rows)
          keys[k].push_back(own_codes[k] == nullptr ? row : own_codes[k][row]);
      }
      return Index(keys, loop.bound.range->rows);
    });
  }

  bool is_testable(const Expr& conjunct) const {
    const std::vector<std::string> names = free_variables(conjunct);
    return std::all_of(names.begin(), names.end(),
                       [&](const std::string& name) { return is_bound(binding_.scope.find(name)); });
  }

  JoinLoop::Filter filter(const Expr& conjunct) {
    const auto program = std::make_shared<Program>();
    const Truth truth = Compiler(context_, *program, binding_.scope, binding_.logic).formula(conjunct);
    return {program, truth.is_crisp() ? truth.fuzzy.high : ProgramBuilder(*program).round(truth.fuzzy).high};
  }

  Context& context_;
  const Binding& binding_;
  Program unused_;
  Compiler names_;  ///< Only looks up names.
  std::vector<bool> is_bound_;
  std::vector<const Expr*> pending_;
};

std::uint64_t checked_product(std::uint64_t a, std::uint64_t b, const Place& place) {
  std::uint64_t product = 0;
  if (__builtin_mul_overflow(a, b, &product)) throw InputError(place, "this has more than 10^19 instances");
  return product;
}

}  // namespace

Rows JoinLoop::candidates(const Batch& batch, std::size_t instance, std::vector<std::uint32_t>& scratch) const {
  if (index == nullptr) return bound.range->rows;
  scratch.clear();
  for (const KeyPart& part : key) {
    const Row row = part.operand.row(batch, instance);
    scratch.push_back(part.codes == nullptr ? row : part.codes[row]);
  }
  return index->find(scratch);
}

JoinPlan make_plan(Context& context, const Binding& binding) { return Planner(context, binding).plan(); }

std::uint64_t count_instances(Context& context, const Binding& binding) {
  // count(G and a != b) = count(G) - count(G and a = b), which are joins. Each such conjunct doubles the work.
  const auto unequal = std::find_if(binding.crisp.begin(), binding.crisp.end(), is_negated_join);
  if (unequal != binding.crisp.end() && std::count_if(unequal, binding.crisp.end(), is_negated_join) <= 6) {
    Binding all = binding, equal = binding;
    all.crisp.erase(all.crisp.begin() + (unequal - binding.crisp.begin()));
    equal.crisp[unequal - binding.crisp.begin()].comparison = Comparison::Equal;
    return count_instances(context, all) - count_instances(context, equal);
  }
  std::set<int> guarded;
  const auto add_variables = [&](const Expr& conjunct) {
    for (const std::string& name : free_variables(conjunct)) guarded.insert(binding.scope.find(name).variable);
  };
  std::for_each(binding.crisp.begin(), binding.crisp.end(), add_variables);
  if (binding.fuzzy) add_variables(*binding.fuzzy);
  JoinPlan plan = make_plan(context, binding);
  std::uint64_t factor = 1;
  std::erase_if(plan.loops, [&](const JoinLoop& loop) {
    const bool is_free = loop.filters.empty() && !guarded.contains(loop.bound.variable);
    if (is_free) factor = checked_product(factor, loop.bound.range->rows.size(), binding.place);
    return is_free;
  });
  return plan.loops.empty() ? factor : checked_product(factor, Enumerator(plan).count(), binding.place);
}

}  // namespace ceptor::eval
