#include <cmath>

#include "ceptor/conceptor.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor::testing {
namespace {

using ConceptorEntries = std::vector<double>;

void check_entries(const ConceptorEntries& actual, const ConceptorEntries& expected) {
  REQUIRE(actual.size() == expected.size());
  for (std::size_t i = 0; i < actual.size(); ++i) CHECK(actual[i] == Approx(expected[i]).margin(1e-12));
}

}  // namespace

// The states (1, 1) and (-1, -1) have the energy 2 along the diagonal, which at aperture 1 gives the weight 2/3.
TEST_CASE("A conceptor value has the weights of the formula") {
  const ConceptorEntries states{1, 1, -1, -1};
  const Conceptor c = Conceptor::learn(states, 2, 1);
  check_entries(c.matrix(), {1. / 3, 1. / 3, 1. / 3, 1. / 3});
  check_entries(c.apply(ConceptorEntries{3, 3, 1, -1}), {2, 2, 0, 0});
  check_entries(c.evidence(ConceptorEntries{3, 3, 1, -1}), {12, 0});
  const Conceptor same = Conceptor::learn(states, 2, 1);
  check_entries((c | same).matrix(), {0.4, 0.4, 0.4, 0.4});
  check_entries((c & same).matrix(), {0.25, 0.25, 0.25, 0.25});
  check_entries(Conceptor::learn(states, 2, 1, Conceptor::Shape::Diagonal).matrix(), {0.5, 0, 0, 0.5});
  CHECK(c.quota() == Approx(1. / 3));
  CHECK(c.similarity(Conceptor::from_weights(ConceptorEntries{1, 0})) == Approx(0.5));
  CHECK(c.phi(std::sqrt(2)) == (c | same));
}

TEST_CASE("Conceptor values are partly ordered") {
  const Conceptor a = Conceptor::from_weights(ConceptorEntries{0.6, 0.6});
  const Conceptor b = Conceptor::from_matrix(ConceptorEntries{0.4, 0.3, 0.3, 0.4}, 2);
  CHECK(((a & b) < b && b < (a | b) && b == ~~b));
  CHECK_FALSE((b <= a || a <= b));  // Although each entry of a's diagonal is the greater.
}

TEST_CASE("A conceptor value refuses what is no conceptor") {
  CHECK_CONTAINS(error_of([] { Conceptor::from_matrix(ConceptorEntries{1, 1, 1, 1}, 2); }), "has 2");
  CHECK_CONTAINS(error_of([] { Conceptor::from_matrix(ConceptorEntries{1, 1, 0, 1}, 2); }), "symmetric");
  CHECK_CONTAINS(error_of([] { Conceptor::learn(ConceptorEntries{1, 2, NAN, 4}, 2); }), "row 2, column 1");
  CHECK_CONTAINS(error_of([] { Conceptor::learn({}, 2); }), "no states");
  const Conceptor one = Conceptor::from_weights(ConceptorEntries{1});
  CHECK_CONTAINS(error_of([&] { return one & Conceptor::from_weights(ConceptorEntries{1, 0}); }), "1 and 2");
}

}  // namespace ceptor::testing
