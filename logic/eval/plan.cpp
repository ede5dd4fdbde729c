#include "logic/eval/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "logic/eval/compiler.hpp"
#include "logic/eval/enumerator.hpp"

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

  Plan plan() {
    Plan plan{binding_.first, binding_.scope.width};
    while (plan.stages.size() < binding_.own().size()) {
      Stage stage{next_variable()};
      choose_source(stage);
      is_bound_[stage.bound.variable] = true;
      std::erase_if(pending_, [&](const Expr* conjunct) {
        if (!is_testable(*conjunct)) return false;
        stage.filters.push_back(filter(*conjunct));
        return true;
      });
      plan.stages.push_back(std::move(stage));
    }
    if (binding_.fuzzy) plan.stages.back().filters.push_back(filter(*binding_.fuzzy));
    return plan;
  }

 private:
  /// How few candidates a conjunct leaves for a variable, by its kind alone.
  enum class Grip : std::uint8_t { None, InRelation, EqualColumn, RelatedToBound, Identical };

  bool is_bound(const Operand& operand) const {
    return operand.variable == Operand::fixed || is_bound_[operand.variable];
  }

  Operand operand_of(const Expr& side) { return side.op == Op::Column ? names_.owner(side) : names_.operand(side); }

  Grip grip(const Expr& conjunct, const Operand& variable) {
    if (!is_join(conjunct)) return Grip::None;
    bool is_named = false, has_bound = false;
    for (const Expr& side : conjunct.args) {
      is_named = is_named || operand_of(side) == variable;
      has_bound = has_bound || is_bound(operand_of(side));
    }
    if (!is_named) return Grip::None;
    if (conjunct.op == Op::Relation) return has_bound ? Grip::RelatedToBound : Grip::InRelation;
    if (!has_bound) return Grip::None;
    if (conjunct.op == Op::Compare) return Grip::EqualColumn;
    const bool can_match =
        are_same_individuals(operand_of(conjunct.args[0]).dataset(), operand_of(conjunct.args[1]).dataset());
    return can_match ? Grip::Identical : Grip::None;
  }

  std::pair<Grip, const Expr*> tightest(const Operand& variable) {
    std::pair<Grip, const Expr*> best{Grip::None, nullptr};
    for (const Expr* conjunct : pending_) {
      if (const Grip found = grip(*conjunct, variable); found > best.first) best = {found, conjunct};
    }
    return best;
  }

  Operand next_variable() {
    const Operand* best = nullptr;
    for (const Scope::Entry& entry : binding_.own()) {
      if (is_bound(entry.operand)) continue;
      if (best == nullptr || tightest(entry.operand).first > tightest(*best).first) best = &entry.operand;
    }
    return *best;
  }

  void choose_source(Stage& stage) {
    const auto [best, conjunct] = tightest(stage.bound);
    if (best == Grip::InRelation || best == Grip::RelatedToBound) {
      index_relation(stage, *conjunct);
    } else if (best != Grip::None) {
      index_equalities(stage);
    }
  }

  /// The relation stays a filter too, since it may have further arguments or repeat one.
  void index_relation(Stage& stage, const Expr& atom) {
    std::size_t own = 0;
    std::vector<std::size_t> known;
    std::string key = address(stage.bound.range);
    for (std::size_t k = 0; k < atom.args.size(); ++k) {
      const Operand argument = operand_of(atom.args[k]);
      key += argument == stage.bound ? " own" : is_bound(argument) ? " key" : " free";
      if (argument == stage.bound) own = k;
      if (!is_bound(argument)) continue;
      known.push_back(k);
      stage.key.push_back({argument});
    }
    stage.index = &context_.remember(context_.indexes, key + ' ' + atom.text, [&] {
      const Relation& relation = context_.grounding().relation(atom.text);
      const std::vector<Row>& range = stage.bound.range->rows;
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
  void index_equalities(Stage& stage) {
    const auto codes = [&](const Expr& side) {
      return side.op == Op::Column ? context_.codes(names_.column(side), *operand_of(side).range) : nullptr;
    };
    std::vector<const std::uint32_t*> own_codes;
    std::string key = address(stage.bound.range);
    std::erase_if(pending_, [&](const Expr* conjunct) {
      if (conjunct->op == Op::Relation || grip(*conjunct, stage.bound) == Grip::None) return false;
      const std::size_t own = operand_of(conjunct->args[0]) == stage.bound ? 0 : 1;
      stage.key.push_back({operand_of(conjunct->args[1 - own]), codes(conjunct->args[1 - own])});
      own_codes.push_back(codes(conjunct->args[own]));
      key += address(own_codes.back());
      return true;
    });
    stage.index = &context_.remember(context_.indexes, key, [&] {
      std::vector<Index::Numbers> keys(own_codes.size());
      for (std::size_t k = 0; k < keys.size(); ++k) {
        for (const Row row : stage.bound.range->rows)
          keys[k].push_back(own_codes[k] == nullptr ? row : own_codes[k][row]);
      }
      return Index(keys, stage.bound.range->rows);
    });
  }

  bool is_testable(const Expr& conjunct) const {
    const std::vector<std::string> names = free_variables(conjunct);
    return std::all_of(names.begin(), names.end(),
                       [&](const std::string& name) { return is_bound(binding_.scope.find(name)); });
  }

  Stage::Filter filter(const Expr& conjunct) {
    const auto program = std::make_shared<Program>();
    const Truth truth = Compiler(context_, *program, binding_.scope, binding_.logic).formula(conjunct);
    return {program, truth.is_crisp() ? truth.fuzzy.high : Circuit(*program).round(truth.fuzzy).high};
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

Rows Stage::candidates(const Batch& batch, std::size_t instance, std::vector<std::uint32_t>& scratch) const {
  if (index == nullptr) return bound.range->rows;
  scratch.clear();
  for (const KeyPart& part : key) {
    const Row row = part.operand.row(batch, instance);
    scratch.push_back(part.codes == nullptr ? row : part.codes[row]);
  }
  return index->find(scratch);
}

Plan make_plan(Context& context, const Binding& binding) { return Planner(context, binding).plan(); }

std::uint64_t count_instances(Context& context, const Binding& binding) {
  // Those with `a != b` are all of them less those with `a = b`. Each such conjunct doubles the work.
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
  Plan plan = make_plan(context, binding);
  std::uint64_t factor = 1;
  std::erase_if(plan.stages, [&](const Stage& stage) {
    const bool is_free = stage.filters.empty() && !guarded.contains(stage.bound.variable);
    if (is_free) factor = checked_product(factor, stage.bound.range->rows.size(), binding.place);
    return is_free;
  });
  return plan.stages.empty() ? factor : checked_product(factor, Enumerator(plan).count(), binding.place);
}

}  // namespace ceptor::eval
