// Saved proofs are parsed and replayed. Z3 is not asked.
#include "fuzz/target.hpp"
#include "prover/checker/checker.hpp"
#include "prover/core/proof_file.hpp"

void ceptor::fuzzing::read_input(const std::string& bytes) {
  for (const NamedProof& named : parse_proofs(bytes, "input.json")) {
    const ProofCheck check = check_proof(named.proof, 1, Z3Steps::Trust);
    require(check.result == ProofCheck::Result::Valid || !check.reason.empty(), "a rejection has a reason");
  }
}
