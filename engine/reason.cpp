#include "engine/reason.hpp"

#include <algorithm>

#include "engine/load.hpp"
#include "logic/owl/binding.hpp"
#include "logic/owl/import.hpp"
#include "logic/syntax/numbers.hpp"
#include "prover/deadline.hpp"
#include "prover/reasoner/weighted.hpp"

namespace ceptor {
namespace {

Reasoning reason_about_ontology(const Inputs& inputs, const proving::Deadline& deadline) {
  const owl::Ontology ontology = owl::read_ontology(inputs.theory);
  Reasoner reasoner(ontology);
  Reasoning result{ConceptorClass::Hard, ontology.axioms.size(),
                   reasoner.classify(deadline.seconds_left(), inputs.monitor), std::nullopt, reasoner.omitted()};
  for (const owl::Entity& entity : ontology.entities) {
    const auto repeats_name = [&](const std::string& label) {
      return owl::loose_spelling(label) == owl::loose_spelling(entity.name);
    };
    if (entity.kind == owl::Term::Kind::Class && entity.labels.size() == 1 && !repeats_name(entity.labels.front())) {
      result.labels[entity.name] = entity.labels.front();
    }
  }
  return result;
}

/// Whether an axiom that hard conceptors satisfy thereby reaches its bound. A variable also ranges over graded
/// conceptors, a number keeps its own degree, and an individual may lie partly in a hard conceptor.
bool is_settled_by_hard_models(const Statement& statement) {
  const auto* axiom = statement.as<Assertion>();
  if (axiom == nullptr || axiom->role != Assertion::Role::Axiom) return true;
  return !any_part(axiom->formula, [&](const Expr& part) {
    if (part.op == Op::Degree) return denominator(exact_number(part.text)) != 1;
    return part.op == Op::ConceptorVariable || (part.op == Op::Member && axiom->bound.has_value());
  });
}

Reasoning reason_about_theory(const Inputs& inputs, ConceptorClass over, const proving::Deadline& deadline) {
  const Theory theory = load_theory(inputs);
  Reasoning result{over};
  std::set<std::string> bounded;
  for (const Statement& statement : theory.statements) {
    const auto* assertion = statement.as<Assertion>();
    if (assertion == nullptr || assertion->role != Assertion::Role::Axiom) continue;
    ++result.axioms;
    if (assertion->bound) bounded.insert(statement.name);
  }
  const double crisp_seconds = deadline.seconds_left() * (bounded.empty() ? 1 : 0.7);
  if (over == ConceptorClass::Hard) {
    const proving::Deadline crisp_deadline(crisp_seconds);
    Reasoner reasoner(theory);
    result.crisp = reasoner.classify(crisp_deadline.seconds_left(), inputs.monitor);
    result.omitted = reasoner.omitted();
  } else {
    result.crisp = classify_weighted(theory, {over, crisp_seconds, inputs.seed}, result.omitted);
  }
  if (bounded.empty()) return result;
  result.graded = graded_consistency(without_stand_ins(theory), deadline.seconds_left());
  const auto has_bound = [&](const OmittedAxiom& axiom) { return bounded.contains(axiom.name); };
  if (!result.graded->is_consistent && over == ConceptorClass::Hard && result.crisp.is_consistent == true &&
      std::none_of(result.omitted.begin(), result.omitted.end(), has_bound) &&
      std::all_of(theory.statements.begin(), theory.statements.end(), is_settled_by_hard_models)) {
    result.graded = {true};
  }
  return result;
}

}  // namespace

std::optional<bool> Reasoning::is_consistent() const {
  if (!graded || crisp.is_consistent == false || graded->is_consistent == true) return crisp.is_consistent;
  return graded->is_consistent;
}

Justification Reasoning::conflict() const {
  if (crisp.is_consistent == false || !graded) return crisp.conflict;
  return {graded->conflict, graded->is_minimal};
}

bool Reasoning::is_complete() const {
  return is_consistent() == false || (is_consistent() == true && crisp.gap.empty());
}

Reasoning reason(const Inputs& inputs, ConceptorClass over, double seconds) {
  const proving::Deadline deadline(seconds);
  if (!owl::is_ontology_file(inputs.theory)) return reason_about_theory(inputs, over, deadline);
  if (over != ConceptorClass::Hard) {
    throw InputError(
        inputs.theory,
        "OWL classes are sets, so --over must be hard; import the file into a theory to read it otherwise");
  }
  return reason_about_ontology(inputs, deadline);
}

}  // namespace ceptor
