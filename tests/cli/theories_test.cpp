// A regression is a theory that holds its expected results, as `# expect: VERDICT [DEGREE [WORDS]]` after each axiom.
#include <nlohmann/json.hpp>
#include <sstream>

#include "support/text.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor {
namespace {

void check_expectation(const nlohmann::json& result, const std::string& line) {
  INFO(line);
  const std::size_t mark = line.find("# expect:");
  REQUIRE(mark != std::string::npos);
  std::istringstream expected(line.substr(mark + 9));
  std::string verdict, words;
  expected >> verdict;
  CHECK(result["verdict"] == verdict);
  if (double degree = 0; expected >> degree) CHECK(result["degree"].get<double>() == Approx(degree).margin(1e-9));
  if (std::getline(expected, words)) CHECK_CONTAINS(result["reason"].dump() + result["details"].dump(), trim(words));
}

TEST_CASE("each theory gives the results that it expects") {
  for (const auto& entry : std::filesystem::directory_iterator(testing::source_path("tests/cli/theories"))) {
    if (entry.path().extension() != ".cpt") continue;
    const testing::Finished run = testing::Scratch().ceptor({"check", entry.path(), "--format", "json"});
    INFO(entry.path() << run.err);
    REQUIRE(run.status != 2);
    std::vector<std::string> lines;
    std::ifstream file(entry.path());
    for (std::string line; std::getline(file, line);) lines.push_back(line);
    const nlohmann::json report = nlohmann::json::parse(run.out);
    CHECK_FALSE(report["results"].empty());
    for (const nlohmann::json& result : report["results"])
      check_expectation(result, lines.at(result["line"].get<std::size_t>() - 1));
  }
}

}  // namespace
}  // namespace ceptor
