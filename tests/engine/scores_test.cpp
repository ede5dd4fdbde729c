#include <cmath>

#include "ceptor/session.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor {
namespace {

/// Row r has the score r / 4096 and the number r.
CheckResult check_scores(const std::string& axiom, std::optional<float> in_row_3000 = {}) {
  std::vector<float> scores;
  std::vector<std::int64_t> numbers;
  for (int row = 0; row < 4096; ++row) {
    scores.push_back(row == 3000 && in_row_3000 ? *in_row_3000 : static_cast<float>(row) / 4096);
    numbers.push_back(row);
  }
  Table table;
  table.add("s_a", std::move(scores)).add("n", std::move(numbers));
  return Session({.data = {{"d", table}}, .text = "data d\npredicates = columns(d, \"s_*\")\naxiom t: " + axiom})
      .check();
}

TEST_CASE("scores in memory are read in place, whichever rows are asked for") {
  const Finding all = check_scores("forall x in d: not a(x)").findings.at(0);
  CHECK(all.counts.value().failing == 2047);
  CHECK(all.degree == 1.0 / 4096);
  const Finding some = check_scores("forall[mean] x in d where x.n in {1, 2, 20, 900, 4000}: a(x)").findings.at(0);
  CHECK(some.degree.value() == Approx(4923.0 / 5 / 4096).epsilon(1e-15));
}

TEST_CASE("a score in single precision reaches the bound that it prints as, and the next lower does not") {
  const auto failing = [](float score) {
    const Finding finding =
        Session({.data = {{"d", Table().add("s_a", std::vector{score, 0.9F})}},
                 .text = "data d\npredicates = columns(d, \"s_*\")\naxiom t >= 0.7: forall x in d: a(x)"})
            .check()
            .findings.at(0);
    CHECK((finding.verdict == Verdict::Holds) == (finding.counts.value().failing == 0));
    return finding.counts->failing;
  };
  CHECK(failing(0.7F) == 0);
  CHECK(failing(std::nextafter(0.7F, 0.0F)) == 1);
}

TEST_CASE("scores in memory that are no degrees are refused where they are used, and only there") {
  for (const std::string axiom : {"forall x in d: a(x)", "forall x, y in d where x.n = y.n: a(x)"}) {
    CHECK_CONTAINS(testing::error_of([&] { check_scores(axiom, NAN); }), "3001: column 's_a' has a missing value");
    CHECK_CONTAINS(testing::error_of([&] { check_scores(axiom, HUGE_VALF); }), "which is not a number");
    CHECK_CONTAINS(testing::error_of([&] { check_scores(axiom, 1.5F); }), "is 1.5, but a degree lies in [0, 1]");
  }
  CHECK(check_scores("forall x in d where x.n != 3000: a(x)", NAN).findings.at(0).counts.value().failing == 2049);
}

}  // namespace
}  // namespace ceptor
