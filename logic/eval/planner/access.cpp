#include "logic/eval/planner/access.hpp"

#include <algorithm>

#include "logic/eval/formulas.hpp"
#include "logic/eval/planner/conditions.hpp"

namespace ceptor::eval {
namespace {

/// The scores of access paths. Those of equal columns and of bounds add up, and each further equality adds 1.
namespace score {
constexpr int in_relation = 100, one_bound = 200, equal_column = 400, band = 500, related = 2000, identical = 3000;
}

}  // namespace

BoundVariables::BoundVariables(Context& context, const Scope& scope, int first)
    : scope_(scope), names_(context, unused_, scope, Logic::Goedel), is_bound_(scope.width) {
  std::fill_n(is_bound_.begin(), first, true);
}

bool BoundVariables::covers(const Expr& formula, const std::string& except) const {
  const std::vector<std::string> names = free_variables(formula);
  return std::all_of(names.begin(), names.end(),
                     [&](const std::string& name) { return name == except || has(scope_.find(name)); });
}

bool BoundVariables::is_empty() const { return std::find(is_bound_.begin(), is_bound_.end(), true) == is_bound_.end(); }

/// Each branch of an `or` is planned together with the conjuncts around it. A union is as good as its worst branch.
Access BoundVariables::best_access(const Scope::Entry& variable, std::vector<const Expr*> enclosing,
                                   const std::vector<const Expr*>& parts) {
  enclosing.insert(enclosing.end(), parts.begin(), parts.end());
  Access best;
  for (const AccessPath& path : {by_relation(variable.operand, enclosing), by_columns(variable, enclosing)}) {
    if (path.score > best.score) best = {path.score, {path}};
  }
  std::erase_if(enclosing, [](const Expr* conjunct) { return conjunct->op == Op::Or; });
  for (const Expr* part : parts) {
    if (part->op != Op::Or || is_empty()) continue;
    Access either{score::identical};
    for (std::size_t k = 0; k < part->args.size() && either.score > best.score; ++k) {
      const Access branch = best_access(variable, enclosing, conjuncts(part->args[k]));
      either.score = std::min(either.score, branch.score);
      either.paths.insert(either.paths.end(), branch.paths.begin(), branch.paths.end());
    }
    if (either.score > best.score && either.score >= score::equal_column) best = std::move(either);
  }
  return best;
}

/// A relation is settled only if the lookup binds its last argument, and binds it once.
AccessPath BoundVariables::by_relation(const Operand& variable, const std::vector<const Expr*>& conjuncts) {
  AccessPath best;
  for (const Expr* conjunct : conjuncts) {
    if (conjunct->op != Op::Relation) continue;
    std::size_t own = 0, known = 0;
    for (const Expr& arg : conjunct->args) {
      own += operand_of(arg) == variable ? 1 : 0;
      known += has(operand_of(arg)) ? 1 : 0;
    }
    const int found = own == 0 ? 0 : known == 0 ? score::in_relation : score::related;
    if (found <= best.score) continue;
    best = {found, conjunct};
    if (own == 1 && known + 1 == conjunct->args.size()) best.settled = {conjunct};
  }
  return best;
}

AccessPath BoundVariables::by_columns(const Scope::Entry& variable, const std::vector<const Expr*>& conjuncts) {
  AccessPath equal;
  Subject subject{variable.name};
  std::vector<const Expr*> others;
  for (const Expr* conjunct : conjuncts) {
    if (conjunct->op == Op::Relation || !mentions(*conjunct, variable.name) || !covers(*conjunct, variable.name))
      continue;
    if (!is_join(*conjunct)) {
      others.push_back(conjunct);
      continue;
    }
    const std::size_t side = operand_of(conjunct->args[0]) == variable.operand ? 0 : 1;
    const Expr &own = conjunct->args[side], &other = conjunct->args[1 - side];
    const bool is_identity = conjunct->op == Op::Identity;
    if (!has(operand_of(other))) continue;
    if (is_identity && !variable.operand.dataset().has_same_individuals(operand_of(other).dataset())) continue;
    equal.score = std::max(equal.score + 1, is_identity ? score::identical : score::equal_column);
    equal.equalities.emplace_back(&own, &other);
    equal.settled.push_back(conjunct);
    if (!is_identity) subject.held.insert(own.text);
  }
  // In one order, so that the same columns share an index.
  std::stable_sort(equal.equalities.begin(), equal.equalities.end(),
                   [](const auto& a, const auto& b) { return a.first->text < b.first->text; });
  if (is_empty() || equal.score >= score::identical) return equal;

  AccessPath best;
  std::set<std::string> tried;
  for (const Expr* conjunct : others) {
    for (const Expr& column : columns_in(*conjunct)) {
      if (column.args[0].text != variable.name || !tried.insert(column.text).second) continue;
      subject.part = column;
      if (AccessPath path = by_bounds(subject, others); path.score > best.score) best = std::move(path);
    }
  }
  best.score += equal.score;
  best.equalities = std::move(equal.equalities);
  best.settled.insert(best.settled.end(), equal.settled.begin(), equal.settled.end());
  return best;
}

AccessPath BoundVariables::by_bounds(const Subject& subject, const std::vector<const Expr*>& conjuncts) {
  AccessPath path{.order = subject.part};
  std::set<Direction> sides;
  for (const Expr* conjunct : conjuncts) {
    const ColumnBounds bounds = bounds_on(*conjunct, subject);
    path.bounds.insert(path.bounds.end(), bounds.tests.begin(), bounds.tests.end());
    if (bounds.is_exact) path.settled.push_back(conjunct);
    if (free_variables(*conjunct).size() > 1) {
      for (const auto& test : bounds.tests) sides.insert(test.second);
    }
  }
  // Quantifiers come last, when the plain bounds have left them little to search.
  std::stable_partition(path.bounds.begin(), path.bounds.end(),
                        [](const auto& bound) { return !bound.first.has_quantifier(); });
  path.score = sides.empty() ? 0 : sides.size() == 1 ? score::one_bound : score::band;
  return path;
}

}  // namespace ceptor::eval
