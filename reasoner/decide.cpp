#include "reasoner/decide.hpp"

#include <unordered_set>

#include "support/text.hpp"

namespace ceptor::reasoner {
namespace {

constexpr int most_wish_rounds = 20;

Answer decide_with_types(const Knowledge& knowledge, const Axioms& axioms, const Deadline& deadline) {
  const Rules rules(knowledge, axioms);
  auto graph = std::make_unique<TypeGraph>(rules);
  const TypeGraph::Outcome outcome = graph->find({}, deadline);
  if (outcome == TypeGraph::Outcome::Impossible) return {Answer::Kind::Unsatisfiable};
  if (std::any_of(axioms.begin(), axioms.end(), [](const Axiom* axiom) { return !axiom->formulas.empty(); })) return {};
  if (outcome == TypeGraph::Outcome::Unsure) graph = grant_wishes(rules, *graph, deadline);
  if (!graph) return {};
  Answer answer{Answer::Kind::Satisfiable};
  for (const Type* type : graph->model()) answer.elements.push_back(sets_of(type->atoms, rules));
  return answer;
}

}  // namespace

Answer decide(const Knowledge& knowledge, const Axioms& axioms, const Deadline& deadline) {
  try {
    Answer answer = decide_with_types(knowledge, axioms, deadline.share(0.5));
    if (answer.kind != Answer::Kind::Unknown) return answer;
  } catch (const GaveUp&) {  // Z3 has the other half of the time.
  }
  try {
    return decide_with_z3(knowledge, axioms, deadline);
  } catch (const GaveUp& reason) {
    return {.reason = reason.what()};
  }
}

std::unique_ptr<TypeGraph> grant_wishes(const Rules& rules, const TypeGraph& unsure, const Deadline& deadline) {
  std::vector<Clause> guesses = unsure.wishes();
  for (int round = 0; round < most_wish_rounds && !guesses.empty(); ++round) {
    auto graph = std::make_unique<TypeGraph>(rules, guesses);
    const TypeGraph::Outcome outcome = graph->find({}, deadline);
    if (outcome == TypeGraph::Outcome::Possible) return graph;
    if (outcome == TypeGraph::Outcome::Impossible || graph->wishes().empty()) break;
    guesses.insert(guesses.end(), graph->wishes().begin(), graph->wishes().end());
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

std::string opacity(const Knowledge& knowledge, const Axioms& axioms) {
  for (const Axiom* axiom : axioms) {
    for (const SymbolId symbol : knowledge.signature(*axiom)) {
      const SymbolInfo& info = knowledge.symbols()[symbol];
      if (info.is_opaque) return "the reasoner does not follow the computation in " + quote(info.name);
    }
  }
  return "";
}

/// Deletion in halving blocks: about k log(n) questions for a core of k among n.
Core minimal_core(const Knowledge& knowledge, Axioms unsatisfiable, const Deadline& deadline) {
  Core core{std::move(unsatisfiable)};
  Axioms named;
  std::copy_if(core.axioms.begin(), core.axioms.end(), std::back_inserter(named),
               [](const Axiom* axiom) { return !axiom->name.empty(); });
  std::vector<std::span<const Axiom* const>> blocks;
  if (!named.empty()) blocks.emplace_back(named);
  while (!blocks.empty() && !deadline.has_passed()) {
    const std::span<const Axiom* const> block = blocks.back();
    blocks.pop_back();
    const std::unordered_set<const Axiom*> dropped(block.begin(), block.end());
    Axioms rest = core.axioms;
    std::erase_if(rest, [&](const Axiom* axiom) { return dropped.contains(axiom); });
    const Answer answer = decide(knowledge, rest, deadline.share(block.size() > 1 ? 0.1 : 0.5));
    if (answer.is_unsatisfiable()) {
      core.axioms = std::move(rest);
    } else if (block.size() > 1) {
      blocks.insert(blocks.end(), {block.first(block.size() / 2), block.subspan(block.size() / 2)});
    } else if (!answer.is_satisfiable()) {
      core.is_minimal = false;
    }
  }
  core.is_minimal = core.is_minimal && blocks.empty();
  return core;
}

}  // namespace ceptor::reasoner
