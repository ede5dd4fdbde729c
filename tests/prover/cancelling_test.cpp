#include <chrono>
#include <thread>

#include "prover/claims/claims.hpp"
#include "prover/claims/graded.hpp"
#include "prover/solver/z3_job.hpp"
#include "reasoner/hard_claims.hpp"
#include "reasoner/weighted.hpp"
#include "tests/prover/helpers.hpp"

namespace ceptor::testing {
namespace {

TEST_CASE("cancelled work throws, and never answers unknown") {
  std::stop_source source;
  source.request_stop();
  const ProverSettings settings{.seconds = ample_seconds, .stop = source.get_token()};
  const Theory theory = theory_of("conceptor A, B\naxiom a: A <= B");
  const Expr claim = resolve_formula(parse_expression("~B <= ~A"), theory);
  std::vector<LeftOutAxiom> left_out;
  CHECK_THROWS_AS(prove_law(law_of("A & B <= A"), settings), Cancelled);
  CHECK_THROWS_AS(prove_claim(theory, claim, settings), Cancelled);
  CHECK_THROWS_AS(prove_graded_law({claim, 1}, settings.deadline()), Cancelled);
  CHECK_THROWS_AS(HardClaims(theory).prove(claim, settings), Cancelled);
  CHECK_THROWS_AS(Reasoner(theory).classify(settings.deadline()), Cancelled);
  CHECK_THROWS_AS(classify_weighted(theory, settings, left_out), Cancelled);
}

/// That 21 pigeons fit into 20 holes, one to a hole. Refuting it takes a SAT solver exponential time.
z3::expr pigeonholes(z3::context& context) {
  constexpr int holes = 20;
  const auto sits = [&](int pigeon, int hole) {
    return context.constant(context.int_symbol(pigeon * holes + hole), context.bool_sort());
  };
  z3::expr_vector all(context);
  for (int pigeon = 0; pigeon <= holes; ++pigeon) {
    z3::expr_vector somewhere(context);
    for (int hole = 0; hole < holes; ++hole) {
      somewhere.push_back(sits(pigeon, hole));
      for (int other = 0; other < pigeon; ++other) all.push_back(!sits(pigeon, hole) || !sits(other, hole));
    }
    all.push_back(z3::mk_or(somewhere));
  }
  return z3::mk_and(all);
}

TEST_CASE("a Z3 job is interrupted, and has ended when its call does") {
  std::stop_source source;
  bool has_ended = false;
  const auto job = [&](z3::context& context) {
    source.request_stop();
    // What an interrupted Z3 answers is of no account, and it may throw instead.
    try {
      prover::find_model(pigeonholes(context), prover::Fragment::Propositional);
    } catch (...) {
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(200));  // Slow to end after an interrupt.
    has_ended = true;
  };
  SECTION("by a stop") { CHECK_THROWS_AS(prover::run_z3({ample_seconds, source.get_token()}, job), Cancelled); }
  SECTION("by its deadline") { CHECK_THROWS_AS(prover::run_z3(0.5, job), GaveUp); }
  CHECK(has_ended);
}

}  // namespace
}  // namespace ceptor::testing
