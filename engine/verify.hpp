// The `verify` command: replays saved proofs.
#pragma once

#include <filesystem>
#include <vector>

#include "prover/checker/checker.hpp"
#include "prover/core/proof_file.hpp"

namespace ceptor {

inline constexpr double default_replay_seconds = 60;

struct ReplayedProof : NamedProof {
  ProofCheck check;
};

/// In the file's order. The time is for each proof.
std::vector<ReplayedProof> verify(const std::filesystem::path& file, double seconds = default_replay_seconds);

}  // namespace ceptor
