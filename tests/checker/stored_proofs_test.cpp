// This suite links to the checker alone, so it fails to build if the checker calls the search.
#include "prover/checker/checker.hpp"
#include "prover/core/proof_file.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor::testing {
namespace {

std::vector<NamedProof> stored_proofs() {
  const auto path = source_path("tests/checker/proofs_version_1.json");
  return parse_proofs(read_text(path), path);
}

TEST_CASE("proofs of format 1 are valid without the search") {
  const std::vector<NamedProof> proofs = stored_proofs();
  REQUIRE_FALSE(proofs.empty());
  for (const NamedProof& named : proofs) {
    INFO(named.name);
    CHECK(check_proof(named.proof, Deadline()).result == ProofCheck::Result::Valid);
  }
}

TEST_CASE("a cancelled check has no result") {
  std::stop_source source;
  source.request_stop();
  for (const NamedProof& named : stored_proofs()) {
    INFO(named.name);
    CHECK_THROWS_AS(check_proof(named.proof, Deadline(Deadline::never, source.get_token())), Cancelled);
  }
}

}  // namespace
}  // namespace ceptor::testing
