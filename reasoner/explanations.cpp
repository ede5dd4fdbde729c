#include "reasoner/explanations.hpp"

#include <set>

namespace ceptor::reasoner {
namespace {

std::size_t cited_count(const AxiomSet& axioms) {
  return std::count_if(axioms.begin(), axioms.end(), [](const NormalAxiom* axiom) { return !axiom->name.empty(); });
}

class Explainer {
 public:
  Explainer(Knowledge& knowledge, Modules& modules, const Deadline& deadline)
      : knowledge_(knowledge), modules_(modules), deadline_(deadline) {
    for (const NormalAxiom& axiom : knowledge.axioms()) {
      if (!axiom.name.empty()) continue;
      for (const SymbolId symbol : knowledge.signature(axiom)) in_background_.insert(symbol);
    }
  }

  std::vector<EmptyConcept> run(const std::vector<SymbolId>& empty) {
    // A superclass has the smaller module, and its explanation can often be reused.
    std::vector<std::pair<std::size_t, SymbolId>> order;
    for (const SymbolId set : empty) {
      const bool has_time = !deadline_.has_passed();
      order.emplace_back(has_time ? modules_.around({set}).size() : -1, set);
      if (has_time) deadline_.spend(order.back().first);
      cases_[set];
    }
    std::sort(order.begin(), order.end());
    for (const auto& [size, set] : order) {
      if (!deadline_.has_passed()) explain(set);
    }
    std::vector<EmptyConcept> concepts;
    for (const auto& [size, set] : order) {
      const Case& found = cases_[set];
      concepts.push_back({name(set), justification_of(found.core), found.cause ? name(*found.cause) : ""});
    }
    trace_to_roots(concepts);
    return concepts;
  }

 private:
  struct Case {
    Core core{{}, false};  ///< Without the question.
    std::optional<SymbolId> cause;
    bool is_explained = false;
  };

  void explain(SymbolId set) {
    const AxiomSet module = modules_.around({set});
    Case& found = cases_[set];
    if (!inherit(set, module, found)) {
      found.core = core_for(set, module, deadline_.share(0.5));
      found.cause = cause_within(set, found.core.axioms);
    }
    found.is_explained = true;
  }

  /// "A <= B" and a minimal explanation of B are a minimal one of A, if nothing else there speaks of A.
  bool inherit(SymbolId set, const AxiomSet& module, Case& found) {
    if (in_background_.contains(set)) return false;
    const Concept sub = knowledge_.name(set);
    for (const NormalAxiom* axiom : module) {
      const std::vector<SymbolId> pair =
          axiom->everywhere.size() == 1 ? knowledge_.signature(*axiom) : std::vector<SymbolId>();
      if (pair.size() != 2 || !has_sorted(pair, set) || !axiom->somewhere.empty() || !axiom->formulas.empty()) continue;
      const auto super = cases_.find(pair[0] == set ? pair[1] : pair[0]);
      if (super == cases_.end() || !super->second.is_explained) continue;
      if (axiom->everywhere[0] != knowledge_.implies(sub, knowledge_.name(super->first))) continue;
      if (has_sorted(symbols_of(super->second.core.axioms), set)) continue;
      found = {super->second.core, super->first};
      const auto is_cited = [&](const NormalAxiom* one) { return one == axiom || has(super->second.core.axioms, one); };
      found.core.axioms.clear();
      std::copy_if(module.begin(), module.end(), std::back_inserter(found.core.axioms), is_cited);
      return true;
    }
    return false;
  }

  std::optional<SymbolId> cause_within(SymbolId set, const AxiomSet& axioms) {
    for (const SymbolId other : symbols_of(axioms)) {
      if (other == set || !cases_.contains(other)) continue;
      const NormalAxiom question{.somewhere = {knowledge_.name(other)}};
      if (!decide(knowledge_, with(axioms, question), deadline_.share(0.1)).is_unsatisfiable()) continue;
      const bool is_defined_later = in_background_.contains(set) && other < set;
      if (is_defined_later || cited_count(core_for(other, axioms, deadline_.share(0.1)).axioms) < cited_count(axioms))
        return other;
    }
    return std::nullopt;
  }

  Core core_for(SymbolId set, const AxiomSet& axioms, const Deadline& deadline) {
    const NormalAxiom question{.somewhere = {knowledge_.name(set)}};
    Core core = minimal_core(knowledge_, with(axioms, question), deadline);
    core.axioms.pop_back();
    return core;
  }

  std::vector<SymbolId> symbols_of(const AxiomSet& axioms) const {
    std::vector<SymbolId> symbols;
    for (const NormalAxiom* axiom : axioms) {
      for (const SymbolId symbol : knowledge_.signature(*axiom)) symbols.push_back(symbol);
    }
    sort_unique(symbols);
    return symbols;
  }

  template <class T>
  static bool has(const std::vector<T>& items, const T& item) {
    return std::find(items.begin(), items.end(), item) != items.end();
  }
  static AxiomSet with(AxiomSet axioms, const NormalAxiom& question) {
    axioms.push_back(&question);
    return axioms;
  }
  const std::string& name(SymbolId set) const { return knowledge_.symbols()[set].name; }

  Knowledge& knowledge_;
  Modules& modules_;
  const Deadline& deadline_;
  std::set<SymbolId> in_background_;
  std::map<SymbolId, Case> cases_;
};

}  // namespace

Justification justification_of(const Core& core) {
  Justification justification{{}, core.is_minimal};
  for (const NormalAxiom* axiom : core.axioms) {
    if (!axiom->name.empty()) justification.axioms.push_back(axiom->name);
  }
  return justification;
}

void trace_to_roots(std::vector<EmptyConcept>& empty) {
  std::map<std::string, EmptyConcept*> by_name;
  for (EmptyConcept& one : empty) by_name[one.name] = &one;
  for (EmptyConcept& one : empty) {
    std::set<EmptyConcept*> path;
    EmptyConcept* root = &one;
    while (!root->root.empty() && path.insert(root).second) root = by_name.at(root->root);
    for (EmptyConcept* step : path) step->root = root->name;
    root->root.clear();
  }
  std::stable_partition(empty.begin(), empty.end(), [](const EmptyConcept& one) { return one.root.empty(); });
}

std::vector<EmptyConcept> explain_empty(Knowledge& knowledge, Modules& modules, const std::vector<SymbolId>& empty,
                                        const Deadline& deadline) {
  return empty.empty() ? std::vector<EmptyConcept>() : Explainer(knowledge, modules, deadline).run(empty);
}

}  // namespace ceptor::reasoner
