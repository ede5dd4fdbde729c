// `compare`, and `distance` and `within` in axioms.
#include "ceptor/ceptor.hpp"
#include "support/random.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor {
namespace {

/// Twenty talkers of each dialect, with two rows each. The dialects lie at 0, 0.3 and 3 along f1.
Inputs three_dialects(const std::string& statements, const std::string& third = "far") {
  Random random(1, "dialects");
  std::vector<double> f1, f2;
  std::vector<std::string> kinds;
  std::vector<std::int64_t> talkers;
  for (const auto& [name, centre] : {std::pair<std::string, double>("west", 0), {"mid", 0.3}, {third, 3}}) {
    for (int talker = 0; talker < 20; ++talker) {
      const double own = centre + random.normal(), other = random.normal();
      for (int row = 0; row < 2; ++row) {
        f1.push_back(own + 0.1 * random.normal());
        f2.push_back(other + 0.1 * random.normal());
        talkers.push_back(std::ssize(kinds) / 2);
        kinds.push_back(name);
      }
    }
  }
  return {
      .data = {{"d", Table().add("f1", f1).add("f2", f2).add("kind", kinds).add("talker", talkers)}},
      .text = "data d with features: \"f*\", group: talker\nspace s = features(d)\nconceptors = learn(d by kind)\n" +
              statements};
}

TEST_CASE("compare finds the distant set and the feature that sets it apart, as `distance` does") {
  Session session(three_dialects(""));
  const SetComparison result = session.compare("d by kind");
  REQUIRE(result.pairs.size() == 3);
  CHECK(result.sets[0].name == "far");
  CHECK(result.sets[0].units == 20);
  CHECK(result.pairs[0].is_distinct);
  CHECK(result.pairs[0].features.at(0).name == "f1");
  CHECK_FALSE(result.pairs[2].is_distinct);
  CHECK(std::get<Degree>(session.evaluate("distance(far, mid)")).value == Approx(result.pairs[0].distance.value));
  CHECK(std::get<Degree>(session.evaluate("within(far, mid)")).value == Approx(result.pairs[0].a_within_b.value));
  CHECK_CONTAINS(report::render(result), "Tree: (far:");
  CHECK_CONTAINS(testing::error_of([&] { session.compare("d by talker"); }), "fewer than two values of 'talker'");
}

TEST_CASE("axioms on distances are decided by their bounds, and discovered where those allow") {
  Session session(three_dialects(R"(axiom near: distance(mid, west) < distance(mid, far)
      axiom converse: distance(mid, west) > distance(mid, far)
      axiom close_call: distance(far, mid) < distance(far, west)
      axiom inside: within(far, west) < 0.9)"));
  std::vector<Verdict> verdicts;
  for (const Finding& finding : session.check().findings) verdicts.push_back(finding.verdict);
  CHECK(verdicts == std::vector{Verdict::Holds, Verdict::Violated, Verdict::Undecided, Verdict::Holds});
  const std::vector<DiscoveredAxiom> found = session.discover();
  REQUIRE(found.size() == 1);
  CHECK(check(three_dialects("axiom a: " + found[0].formula)).findings.at(0).verdict == Verdict::Holds);
  CHECK_CONTAINS(testing::error_of([&] { session.evaluate("distance(mid | west, far)"); }),
                 "takes the names of conceptors");
}

TEST_CASE("a set's name stays text in the tree and on the page") {
  const SetComparison result = Session(three_dialects("", "<b>it's (x)")).compare("d by kind");
  CHECK_CONTAINS(report::render(result), "('<b>it''s (x)':");
  CHECK(report::render(result, {report::Format::Html}).find("<b>it") == std::string::npos);
}

}  // namespace
}  // namespace ceptor
