// What the formulas of one run share: the grounding, and all that is worked out once for a whole range of individuals.
#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include "logic/eval/cell_values.hpp"
#include "logic/eval/planner/index.hpp"
#include "logic/eval/terms.hpp"
#include "support/monitor.hpp"

namespace ceptor::eval {

/// A subformula's readings for each combination of its variables' values. Readings that are the same share a table.
struct Tables {
  std::vector<std::vector<double>> distinct;
  Readings<std::size_t> reading;
};

/// The individuals for which a formula may be above 1/2.
struct Narrowing {
  Subset kept;
  bool is_exact;  ///< The formula has no bounds, so it is above 1/2 for all of them.
  bool is_crisp;  ///< Its degree is 0 or 1.
};

/// What an index on a relation does with one of its arguments.
enum class ArgumentUse : std::uint8_t { Key, Result, Ignored };

/// Results by key, each with the caveats that came up while it was computed.
template <class T, class... Key>
using Memo = std::map<std::tuple<Key...>, std::pair<T, Caveats>>;

class Context {
 public:
  /// Without `uses_bounds`, learned conceptors are taken at their value, and only open quantifiers have bounds.
  Context(Grounding& grounding, bool uses_bounds, Monitor monitor = {})
      : monitor(std::move(monitor)), grounding_(&grounding), terms_(std::in_place, grounding, uses_bounds) {}
  /// For conditions on columns, which need no grounding.
  Context() = default;

  Grounding& grounding() const { return *grounding_; }
  const Theory& theory() const { return grounding_->theory(); }
  TermEvaluator& terms() { return *terms_; }

  const Subset& data(const std::string& name, const Place& place);
  /// The range, of one row, of a declared `individual`. Throws Ungrounded for a given vector.
  const Subset& individual(const Expr& name);

  /// A column by row, valid on the range.
  const double* numbers(const Column& column, const Subset& range) { return cells.numbers(column, range); }
  /// The same as codes, which are equal exactly where `=` holds between two cells, of any columns.
  const std::uint32_t* codes(const Column& column, const Subset& range) {
    return cells.codes(column, range, merges_spellings);
  }

  /// Equal for equal trees.
  ExprId id_of(const Expr& expr) { return ids_(expr); }

  /// The result for a key, computed on first use. The key must hold all that `compute` depends on.
  template <class Map, class Compute>
  const auto& remember(Map& memo, const typename Map::key_type& key, const Compute& compute) {
    auto known = memo.find(key);
    if (known == memo.end()) {
      const Caveats before = std::exchange(caveats, {});
      auto result = compute();
      known = memo.emplace(key, std::pair(std::move(result), std::exchange(caveats, before))).first;
    }
    caveats.merge(known->second.second);
    return known->second.first;
  }

  Monitor monitor;
  /// Whether near spellings, such as cat and Cat, count as one text. Set before any use.
  bool merges_spellings = false;
  /// The caveats of all that was compiled since they were last cleared.
  Caveats caveats;
  CellValues cells;

  // Each memo lists its result, then its key. Ranges and columns outlive the context, so a pointer identifies one.
  // A key has no logic where the result is the same in all of them.
  Memo<Subset, std::string> individuals;
  Memo<Narrowing, const Subset*, ExprId, std::optional<Logic>> narrowings;
  Memo<Index, std::string> relations;
  Memo<Index, std::string, std::vector<ArgumentUse>, const Subset*> relation_indexes;
  Memo<SortedRows, std::vector<const Column*>, const Column*, const Subset*> sorted_rows;
  Memo<Subset, const Subset*, const Subset*> unions;
  Memo<std::vector<double>, ExprId, Side, const Subset*> memberships;
  Memo<std::vector<double>, const Subset*> positions;
  Memo<Subset, const Column*, const Subset*> present_rows;
  Memo<bool, const Column*, const Subset*, const Column*, const Subset*> spelling_checks;
  Memo<Tables, ExprId, std::optional<Logic>, std::vector<const Subset*>> tables;
  Memo<Readings<double>, ExprId, Logic> closed_quantifiers;
  Memo<LearnedAtom, ExprId, std::vector<const Subset*>> learned_atoms;
  std::size_t tabulated_pairs = 0;  ///< The entries of all tables over several variables.

 private:
  Grounding* grounding_ = nullptr;
  std::optional<TermEvaluator> terms_;
  ExprIds ids_;
  Memo<const Subset*, std::string> subsets_;
};

}  // namespace ceptor::eval
