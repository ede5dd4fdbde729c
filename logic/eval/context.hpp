// What the formulas of one run share: the grounding, and all that is worked out once for a whole range of individuals.
#pragma once

#include <map>
#include <optional>
#include <unordered_map>
#include <utility>

#include "logic/eval/index.hpp"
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
  bool is_exact;  ///< Nothing is in doubt, so it is above 1/2 for all of them.
  bool is_crisp;  ///< It is 0 or 1.
};

/// Results by key, each with the caveats that came up while it was computed.
template <class T>
using Memo = std::map<std::string, std::pair<T, Caveats>>;

class Context {
 public:
  /// Without `minds_doubt`, learned conceptors are taken at their value, and only open quantifiers have bounds.
  Context(Grounding& grounding, bool minds_doubt, Monitor monitor = {})
      : monitor(std::move(monitor)), grounding_(&grounding), terms_(std::in_place, grounding, minds_doubt) {}
  /// For conditions on columns, which need no grounding.
  Context() = default;

  Grounding& grounding() const { return *grounding_; }
  const Theory& theory() const { return grounding_->theory(); }
  Terms& terms() { return *terms_; }

  const Subset& data(const std::string& name, const Place& place) const { return grounding_->data({name, {}, place}); }
  /// The range of an `individual` that is one of some data. Others are Ungrounded.
  const Subset& individual(const Expr& name);

  /// A column by row, valid on the range.
  const double* numbers(const Column& column, const Subset& range);
  /// The same for text: equal texts get equal codes, in all columns.
  const std::uint32_t* codes(const Column& column, const Subset& range, bool allows_missing = false);
  std::uint32_t code(std::string_view text);

  template <class T, class Compute>
  const T& remember(Memo<T>& memo, const std::string& key, const Compute& compute) {
    auto known = memo.find(key);
    if (known == memo.end()) {
      const Caveats before = std::exchange(caveats, {});
      T result = compute();
      known = memo.emplace(key, std::pair(std::move(result), std::exchange(caveats, before))).first;
    }
    caveats.merge(known->second.second);
    return known->second.first;
  }

  Monitor monitor;
  /// Of all that was compiled since it was last cleared.
  Caveats caveats;

  Memo<Subset> individuals;
  Memo<Narrowing> narrowings;
  Memo<Index> indexes;
  Memo<std::vector<double>> columns;  ///< By row.
  Memo<Tables> tables;
  Memo<Readings<double>> constants;
  Memo<LearnedAtom> learned_atoms;
  std::size_t tabulated_pairs = 0;

 private:
  using ColumnRange = std::pair<const Column*, const Subset*>;

  Grounding* grounding_ = nullptr;
  std::optional<Terms> terms_;
  std::map<ColumnRange, const double*> numbers_;
  std::set<ColumnRange> complete_;
  std::map<const Column*, std::vector<std::uint32_t>> codes_;
  std::unordered_map<std::string, std::uint32_t> dictionary_;
};

/// Something that outlives the context, as part of a key.
inline std::string address(const void* object) {
  return '@' + std::to_string(reinterpret_cast<std::uintptr_t>(object));
}

}  // namespace ceptor::eval
