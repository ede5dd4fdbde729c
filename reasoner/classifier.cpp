#include "reasoner/classifier.hpp"

#include <utility>

#include "support/text.hpp"

namespace ceptor::reasoner {
namespace {

/// One hard concept must leave time for the others.
constexpr double share_for_one_question = 0.25;

std::vector<Concept> names_of(Knowledge& knowledge, const std::vector<SymbolId>& sets) {
  std::vector<Concept> names;
  names.reserve(sets.size());
  for (const SymbolId set : sets) names.push_back(knowledge.name(set));
  return names;
}

/// Whether a model of the axioms' rules may be none of the axioms themselves.
bool exceed_rules(const Knowledge& knowledge, const AxiomSet& axioms) {
  return std::any_of(axioms.begin(), axioms.end(), [](const NormalAxiom* axiom) { return !axiom->formulas.empty(); }) ||
         !opacity(knowledge, axioms).empty();
}

/// Keeps the candidates that hold every element of `set` in a model.
void prune(std::vector<SymbolId>& candidates, SymbolId set, const SatResult& model) {
  for (const std::vector<SymbolId>& element : model.elements) {
    if (has_sorted(element, set))
      std::erase_if(candidates, [&](SymbolId other) { return !has_sorted(element, other); });
  }
}

}  // namespace

Classifier::Classifier(Knowledge& knowledge, Modules& modules, const std::vector<SymbolId>& sets)
    : knowledge_(knowledge),
      modules_(modules),
      is_asked_(knowledge.symbols().size()),
      rules_(knowledge, modules.around(sets), names_of(knowledge, sets)),
      has_more_than_rules_(exceed_rules(knowledge, modules.around(sets))) {
  for (const SymbolId set : sets) is_asked_[set] = true;
}

SatResult::Kind Classifier::satisfiability(SymbolId set, const Deadline& deadline) {
  const SatResult answer = ask(set, {}, deadline);
  const auto has_it = [&](const std::vector<SymbolId>& element) { return has_sorted(element, set); };
  const auto member = std::find_if(answer.elements.begin(), answer.elements.end(), has_it);
  if (member != answer.elements.end()) {
    std::vector<SymbolId>& candidates = candidates_[set] = *member;
    std::erase_if(candidates, [&](SymbolId other) { return other == set || !is_asked_[other]; });
    prune(candidates, set, answer);
  }
  return answer.kind;
}

std::vector<SymbolId> Classifier::supersets(SymbolId set, const Deadline& deadline) {
  if (deadline.has_passed()) {
    note_gap(set, out_of_time);
    return {};
  }
  if (!graph_) graph_ = std::make_unique<TypeGraph>(rules_);
  std::vector<SymbolId> proved = sets_of(graph_->evident_from(literal(set)), rules_);
  std::erase_if(proved, [&](SymbolId other) { return other == set || !is_asked_[other]; });
  std::vector<SymbolId> candidates = std::move(candidates_[set]);
  std::erase_if(candidates, [&](SymbolId other) { return has_sorted(proved, other); });
  for (const SymbolId other : confirmed(set, std::move(candidates), deadline)) proved.push_back(other);
  std::sort(proved.begin(), proved.end());
  return proved;
}

std::vector<SymbolId> Classifier::confirmed(SymbolId set, std::vector<SymbolId> candidates, const Deadline& deadline) {
  std::vector<SymbolId> proved, hard;
  while (!candidates.empty()) {
    const SymbolId other = candidates.back();
    candidates.pop_back();
    const SatResult answer = ask_graph(set, {other}, deadline);
    if (!answer.is_satisfiable()) (answer.is_unsatisfiable() ? proved : hard).push_back(other);
    prune(candidates, set, answer);
  }
  // Z3 is slow to start, so it is asked about all that are left at once.
  while (!hard.empty()) {
    const SatResult answer = ask(set, hard, deadline);
    if (answer.is_unsatisfiable()) proved.insert(proved.end(), hard.begin(), hard.end());
    const std::size_t before = hard.size();
    prune(hard, set, answer);
    if (hard.size() == before) break;
  }
  return proved;
}

SatResult Classifier::ask(SymbolId set, const std::vector<SymbolId>& outside, const Deadline& deadline) {
  SatResult answer = outside.empty() ? ask_graph(set, {}, deadline) : SatResult();
  if (answer.kind != SatResult::Kind::Unknown) return answer;
  if (deadline.has_passed()) {
    answer.reason = out_of_time;
  } else {
    const Concept beyond = outside.empty() ? top : complement(knowledge_.all_of(names_of(knowledge_, outside)));
    const NormalAxiom question{.somewhere = {knowledge_.all_of({knowledge_.name(set), beyond})}};
    AxiomSet module = modules_.around({set});
    module.push_back(&question);
    answer = decide(knowledge_, module, deadline.share(share_for_one_question));
    if (answer.is_satisfiable()) answer.reason = opacity(knowledge_, module);
  }
  if (!answer.reason.empty()) note_gap(set, answer.reason);
  return answer;
}

void Classifier::note_gap(SymbolId set, const std::string& reason) {
  if (gap_.empty()) gap_ = "on " + quote(knowledge_.symbols()[set].name) + ", " + reason;
}

SatResult Classifier::ask_graph(SymbolId set, const std::vector<SymbolId>& outside, const Deadline& deadline) {
  if (deadline.has_passed()) return {};
  std::vector<Literal> needs{literal(set)};
  for (const SymbolId other : outside) needs.push_back(negated(literal(other)));
  const Deadline soon = deadline.share(share_for_one_question);
  try {
    if (!graph_) graph_ = std::make_unique<TypeGraph>(rules_);
    if (!std::exchange(has_guessed_, true) && graph_->find({}, soon) == TypeGraph::Outcome::Unsure) {
      guessing_graph_ = retry_with_guesses(rules_, *graph_, soon);
    }
    const TypeGraph::Outcome outcome = graph_->find(needs, soon);
    if (outcome == TypeGraph::Outcome::Impossible) return {SatResult::Kind::Unsatisfiable};
    if (has_more_than_rules_) {
      const AxiomSet module = modules_.around({set});
      deadline.spend(module.size());
      if (exceed_rules(knowledge_, module)) return {};
    }
    const bool is_sure = outcome == TypeGraph::Outcome::Possible;
    if (!is_sure && (!guessing_graph_ || guessing_graph_->find(needs, soon) != TypeGraph::Outcome::Possible)) return {};
    return {SatResult::Kind::Satisfiable, {sets_of((is_sure ? graph_ : guessing_graph_)->witness().atoms, rules_)}};
  } catch (const GaveUp&) {
    graph_.reset();
    guessing_graph_.reset();
    return {};
  }
}

}  // namespace ceptor::reasoner
