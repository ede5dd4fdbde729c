// Saved proofs are parsed, printed, parsed again and replayed. Z3 is not asked.
#include "fuzz/target.hpp"
#include "prover/checker/checker.hpp"
#include "prover/proof_file.hpp"

void ceptor::fuzzing::read_input(const std::string& bytes) {
  const std::vector<NamedProof> proofs = parse_proofs(bytes, "input.json");
  std::size_t printed = 0;
  ignoring_refusal([&] { printed = parse_proofs(print_proofs(proofs), "printed.json").size(); });
  require(printed == proofs.size(), "printed proofs parse back");
  for (const NamedProof& named : proofs) {
    const ProofCheck check = check_proof(named.proof, 1, Z3Steps::Trust);
    require(check.result == ProofCheck::Result::Valid || !check.reason.empty(), "a rejection has a reason");
  }
}
