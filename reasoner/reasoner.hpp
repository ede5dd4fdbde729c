// Reasoning over hard conceptors, which are classical sets: consistency, empty concepts, the hierarchy and claims.
// An answer is definite only where it is proved. Every call keeps its time budget, and says why it gave up.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "logic/theory/theory.hpp"
#include "prover/core/judgement.hpp"
#include "support/monitor.hpp"

namespace ceptor {

struct Entailment {
  using Verdict = Judgement::Verdict;
  Verdict verdict = Verdict::Unknown;
  Justification uses;
  /// Proved only because the axioms that it uses contradict each other.
  bool is_vacuous = false;
  /// A weight for each kind of element of a counter-model, for each conceptor that the claim names or that is not 0
  /// there. Every other conceptor is 0 throughout. The claim's outer conceptor variables are listed too.
  std::map<std::string, std::vector<bool>> counter_model;
  std::string reason;  ///< Why it is unknown.
};

/// Reads the axioms once, for any number of questions. One thread may use it at a time.
class Reasoner {
 public:
  /// What it may assume of a theory: its axioms too, or only what declarations and definitions say.
  enum class Given : std::uint8_t { Axioms, Declarations };

  /// The theory's imports are read in full, whatever data they have.
  explicit Reasoner(const Theory& theory, Given given = Given::Axioms);
  explicit Reasoner(const owl::Ontology& ontology);
  ~Reasoner();

  const std::vector<LeftOutAxiom>& left_out() const;

  /// Whether the axioms entail a formula that was resolved in the theory.
  Entailment entails(const Expr& claim, const Deadline& deadline);

  /// Consistency and empty concepts: conceptors, an ontology's classes, and predicates of one argument.
  Coherence coherence(const Deadline& deadline);

  /// The same, and the hierarchy.
  Taxonomy classify(const Deadline& deadline, const Monitor& monitor = {});

 private:
  class Base;
  std::unique_ptr<Base> base_;
};

}  // namespace ceptor
