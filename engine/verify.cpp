#include "engine/verify.hpp"

#include "support/files.hpp"
#include "support/parallel.hpp"

namespace ceptor {

std::vector<ReplayedProof> verify(const std::filesystem::path& file, double seconds) {
  std::vector<NamedProof> proofs = parse_proofs(read_text(file, {}, largest_proof_file), file);
  std::vector<ReplayedProof> replayed(proofs.size());
  for_each_index(proofs.size(), [&](std::size_t i) {
    const ProofCheck check = check_proof(proofs[i].proof, seconds);
    replayed[i] = {std::move(proofs[i]), check};
  });
  return replayed;
}

}  // namespace ceptor
