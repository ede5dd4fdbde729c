#include "reasoner/decide.hpp"

#include "prover/core/minimal_core.hpp"
#include "support/text.hpp"

namespace ceptor::reasoner {
namespace {

constexpr int most_guessing_rounds = 20;
constexpr std::size_t steps_to_read_an_axiom = 10;

SatResult decide_with_types(const Knowledge& knowledge, const AxiomSet& axioms, const Deadline& deadline) {
  deadline.spend(steps_to_read_an_axiom * axioms.size());
  const Rules rules(knowledge, axioms);
  auto graph = std::make_unique<TypeGraph>(rules);
  const TypeGraph::Outcome outcome = graph->find({}, deadline);
  if (outcome == TypeGraph::Outcome::Impossible) return {SatResult::Kind::Unsatisfiable};
  if (std::any_of(axioms.begin(), axioms.end(), [](const NormalAxiom* axiom) { return !axiom->formulas.empty(); }))
    return {};
  if (outcome == TypeGraph::Outcome::Unsure) graph = retry_with_guesses(rules, *graph, deadline);
  if (!graph) return {};
  SatResult answer{SatResult::Kind::Satisfiable};
  for (const Type* type : graph->model()) answer.elements.push_back(sets_of(type->atoms, rules));
  return answer;
}

}  // namespace

SatResult decide(const Knowledge& knowledge, const AxiomSet& axioms, const Deadline& deadline) {
  try {
    SatResult answer = decide_with_types(knowledge, axioms, deadline.share(0.5));
    if (answer.kind != SatResult::Kind::Unknown) return answer;
  } catch (const GaveUp&) {  // Z3 has the other half of the time.
  }
  try {
    return decide_with_z3(knowledge, axioms, deadline);
  } catch (const GaveUp& reason) {
    return {.reason = reason.what()};
  }
}

std::unique_ptr<TypeGraph> retry_with_guesses(const Rules& rules, const TypeGraph& unsure, const Deadline& deadline) {
  std::vector<Clause> guesses = unsure.unmet_needs();
  for (int round = 0; round < most_guessing_rounds && !guesses.empty(); ++round) {
    auto graph = std::make_unique<TypeGraph>(rules, guesses);
    const TypeGraph::Outcome outcome = graph->find({}, deadline);
    if (outcome == TypeGraph::Outcome::Possible) return graph;
    if (outcome == TypeGraph::Outcome::Impossible || graph->unmet_needs().empty()) break;
    guesses.insert(guesses.end(), graph->unmet_needs().begin(), graph->unmet_needs().end());
  }
  return nullptr;
}

std::vector<SymbolId> sets_of(const std::vector<Literal>& atoms, const Rules& rules) {
  std::vector<SymbolId> sets;
  for (const Literal atom : atoms) {
    if (rules[atom].kind == Atom::Kind::Name) sets.push_back(rules[atom].id);
  }
  std::sort(sets.begin(), sets.end());
  return sets;
}

std::string opacity(const Knowledge& knowledge, const AxiomSet& axioms) {
  for (const NormalAxiom* axiom : axioms) {
    for (const SymbolId symbol : knowledge.signature(*axiom)) {
      const SymbolInfo& info = knowledge.symbols()[symbol];
      if (info.is_opaque) return "the reasoner does not follow the computation in " + quote(info.name);
    }
  }
  return "";
}

Core minimal_core(const Knowledge& knowledge, AxiomSet unsatisfiable, const Deadline& deadline) {
  Core core{std::move(unsatisfiable)};
  AxiomSet named;
  std::copy_if(core.axioms.begin(), core.axioms.end(), std::back_inserter(named),
               [](const NormalAxiom* axiom) { return !axiom->name.empty(); });
  core.is_minimal =
      prover::shrink_to_core(core.axioms, std::move(named), deadline, [&](const AxiomSet& rest, std::size_t dropped) {
        const SatResult answer = decide(knowledge, rest, deadline.share(dropped > 1 ? 0.1 : 0.5));
        return answer.kind == SatResult::Kind::Unknown ? std::nullopt : std::optional(answer.is_unsatisfiable());
      });
  return core;
}

}  // namespace ceptor::reasoner
