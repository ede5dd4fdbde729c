// Checks a proof. It uses none of the search and none of the rewriter; it trusts the plain form of a formula, the
// polynomial algebra, and Z3 with its encoding.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ceptor/proving.hpp"
#include "prover/core/proof.hpp"
#include "support/deadline.hpp"

namespace ceptor {

struct ProofCheck {
  using Result = ReplayedProof::Verdict;

  Result result = Result::Unknown;
  std::string reason;  ///< Why it is not valid.
  std::size_t steps = 0;
  std::vector<std::size_t> asked_z3;  ///< The steps that Z3 was asked for, counted from 1 through all cases.
  bool holds_for_matrices = false;
};

/// `Trust` is for the prover, which has just had Z3's answers.
enum class Z3Steps : std::uint8_t { AskAgain, Trust };

ProofCheck check_proof(const Proof& proof, const Deadline& deadline, Z3Steps z3_steps = Z3Steps::AskAgain);

}  // namespace ceptor
