// The example of learned predicates, run as its documentation runs it.
#include <nlohmann/json.hpp>

#include "tests/harness/harness.hpp"

namespace ceptor::testing {
namespace {

TEST_CASE("in the parts example the axioms hold, and the learned predicates beat the paper's baselines") {
  const Scratch scratch;
  const std::string theory = source_path("examples/parts/parts.cpt");
  const Finished learned = scratch.ceptor({"learn", theory, "-o", "model"});
  REQUIRE(learned.status == 0);
  CHECK_CONTAINS(learned.err, "  asymmetric\n");
  CHECK(scratch.ceptor({"check", theory, "--model", "model"}).status == 0);

  const auto average_precision = [&](const std::string& query, const std::string& truth) {
    const Finished scored =
        scratch.ceptor({"eval", theory, query, "--against", truth, "--model", "model", "--format", "json"});
    return nlohmann::json::parse(scored.out).at("average_precision").get<double>();
  };
  const std::string pairs = "x, y in test where x.image = y.image: ", is_cap = "x.label = \"Cap\"";
  CHECK(average_precision(pairs + "PartOf(x, y)", "part_of(x, y)") > 0.9);
  CHECK(average_precision(pairs + "DetectedPartOf(x, y)", "part_of(x, y)") < 0.5);
  CHECK(average_precision("x in test: Cap(x)", is_cap) > average_precision("x in test: DetectedCap(x)", is_cap) + 0.1);
}

}  // namespace
}  // namespace ceptor::testing
