// `ceptor reason`: what follows from the axioms alone, with no look at the data.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "engine/inputs.hpp"
#include "prover/claims/claims.hpp"
#include "reasoner/reasoner.hpp"

namespace ceptor {

inline constexpr double default_reasoning_seconds = 60;

struct Reasoning {
  ConceptorClass over = ConceptorClass::Hard;
  std::size_t axioms = 0;
  Taxonomy crisp;
  /// If some axiom has a bound: whether all can reach theirs.
  std::optional<GradedConsistency> graded;
  std::vector<LeftOutAxiom> left_out;
  /// The label of an OWL class that has just one, where it says more than the name.
  std::map<std::string, std::string> labels;

  /// In both readings.
  std::optional<bool> is_consistent() const;
  /// The crisp conflict, or else the graded one.
  Justification conflict() const;
  bool is_complete() const;
};

/// `inputs.theory` is a theory or an OWL file. The time to read it counts towards `seconds`.
Reasoning reason(const Inputs& inputs, ConceptorClass over = ConceptorClass::Hard,
                 double seconds = default_reasoning_seconds);

}  // namespace ceptor
