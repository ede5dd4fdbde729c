// `discover`: the ontology that the data supports, without redundancy.
#include <fmt/format.h>

#include <algorithm>
#include <boost/dynamic_bitset.hpp>
#include <set>

#include "engine/branches.hpp"
#include "engine/commands.hpp"
#include "logic/algebra/threshold.hpp"
#include "logic/eval/inclusions.hpp"
#include "logic/syntax/printer.hpp"
#include "support/transitive_reduction.hpp"

namespace ceptor::engine {
namespace {

class Discovery {
 public:
  explicit Discovery(const Theory& theory) {
    for (const auto& entry : theory.assertions) taken_.insert(entry.first);
  }

  void add(const InclusionTable& table) {
    table_ = &table;
    const std::vector<std::size_t> distinct = add_equalities();
    const std::vector<Set> above = closure(distinct);
    UpperSets upper_sets;
    for (const std::size_t a : distinct) {
      std::ranges::copy_if(distinct, std::back_inserter(upper_sets[a]), [&](std::size_t b) { return above[a][b]; });
    }
    for (const auto& [a, b] : transitive_reduction(upper_sets)) emit(a, "in", b, "{} <= {}");
    add_disjointness(distinct, above);
  }

  void add(DiscoveredAxiom axiom) {
    while (!taken_.insert(axiom.name).second) axiom.name += '_';
    axioms.push_back(std::move(axiom));
  }

  std::vector<DiscoveredAxiom> axioms;

 private:
  using Set = boost::dynamic_bitset<>;

  bool is_included(std::size_t a, std::size_t b) const { return table_->pairs[a][b].is_included; }

  /// Returns the first of each set of equal conceptors.
  std::vector<std::size_t> add_equalities() {
    std::vector<std::size_t> distinct;
    for (std::size_t b = 0; b < table_->names.size(); ++b) {
      const auto equal = std::find_if(distinct.begin(), distinct.end(),
                                      [&](std::size_t a) { return is_included(a, b) && is_included(b, a); });
      equal == distinct.end() ? distinct.push_back(b) : emit(*equal, "is", b, "{} = {}");
    }
    return distinct;
  }

  /// For each, those strictly above it. An inclusion that would close a cycle of near-equal conceptors is left out.
  std::vector<Set> closure(const std::vector<std::size_t>& distinct) const {
    std::vector<Set> above(table_->names.size(), Set(table_->names.size()));
    for (const std::size_t a : distinct) {
      for (const std::size_t b : distinct) {
        if (a == b || !is_included(a, b) || above[a][b] || above[b][a]) continue;
        for (const std::size_t below : distinct) {
          if (below == a || above[below][a]) above[below].set(b) |= above[b];
        }
      }
    }
    return above;
  }

  /// Disjointness is inherited downwards, so only the topmost pairs are stated.
  void add_disjointness(const std::vector<std::size_t>& distinct, const std::vector<Set>& above) {
    std::vector<Set> apart(above.size(), Set(above.size()));
    for (const std::size_t a : distinct) {
      for (const std::size_t b : distinct) apart[a][b] = table_->pairs[a][b].is_disjoint;
    }
    for (const std::size_t a : distinct) {
      Set inherited(above.size());
      for (const std::size_t parent : distinct) {
        if (above[a][parent]) inherited |= apart[parent];
      }
      const Set either = inherited | apart[a];
      for (const std::size_t b : distinct) {
        if (a < b && apart[a][b] && !inherited[b] && !either.intersects(above[b])) emit(a, "not", b, "{} & {} <= 0");
      }
    }
  }

  void emit(std::size_t a, std::string_view word, std::size_t b, std::string_view pattern) {
    const std::string &left = table_->names[a], &right = table_->names[b];
    add(DiscoveredAxiom{fmt::format("{}_{}_{}", left, word, right),
                        fmt::format(fmt::runtime(pattern), print_name(left), print_name(right))});
  }

  const InclusionTable* table_ = nullptr;
  std::set<std::string> taken_;
};

}  // namespace

std::vector<DiscoveredAxiom> discover(SessionState& session) {
  model::Model& model = session.model();
  std::vector<std::string> names = conceptors_with_data(model.theory());
  std::map<std::string, std::vector<std::string>> by_vector_space;
  for (const std::string& name : names) {
    const Space* space = model.conceptor(name).space;
    if (space != nullptr && space->kind() != SpaceDeclaration::Kind::Evidence)
      by_vector_space[space->name()].push_back(name);
  }
  // An empty conceptor lies within, and apart from, every other; and only an evidence space gives 1/2 a meaning.
  std::erase_if(names, [&](const std::string& name) {
    const GroundConceptor& ground = model.conceptor(name);
    return ground.value.greatest() < above_half ||
           (ground.space != nullptr && ground.space->kind() != SpaceDeclaration::Kind::Evidence);
  });
  Discovery discovery(model.theory());
  for (const InclusionTable& table : inclusion_tables(model, names, session.monitor())) discovery.add(table);
  for (const auto& [space, conceptors] : by_vector_space) {
    for (DiscoveredAxiom& axiom : supported_branches(model, conceptors, session.inputs().seed))
      discovery.add(std::move(axiom));
  }
  return std::move(discovery.axioms);
}

}  // namespace ceptor::engine
