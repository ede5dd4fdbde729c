// The `prove` command: laws from nothing, and claims from the axioms.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/inputs.hpp"
#include "logic/theory/theory.hpp"
#include "prover/core/judgement.hpp"

namespace ceptor {

struct ProveOptions {
  /// If empty, claims are over hard conceptors and laws over diagonal ones. With a bound, both are over diagonal ones.
  std::optional<ConceptorClass> over;
  double seconds = default_proof_seconds;  ///< For each statement.
  std::uint64_t seed = 1;
  Monitor monitor = {};
};

struct ProveResult : Judgement {
  Statement statement;  ///< A law or a claim.
  double seconds = 0;

  const Assertion& assertion() const { return *statement.as<Assertion>(); }
};

/// Each law and claim, in the theory's order. They run in parallel.
std::vector<ProveResult> prove(const Theory& theory, const ProveOptions& options = {});
/// Learns nothing.
std::vector<ProveResult> prove(const Inputs& inputs, const ProveOptions& options = {});

/// Laws in the theory language, whose free names stand for all conceptors. Each is named by its text.
std::vector<ProveResult> prove_laws(const std::vector<std::string>& formulas, const ProveOptions& options = {});

}  // namespace ceptor
