#include "prover/solver/z3_job.hpp"

#include <future>

namespace ceptor::prover {
namespace {

constexpr std::chrono::milliseconds between_interrupts{5};

z3::solver solver_for(z3::context& context, Fragment fragment) {
  switch (fragment) {
    case Fragment::Propositional: return {context, z3::solver::simple()};
    case Fragment::Polynomial: return z3::tactic(context, "qfnra-nlsat").mk_solver();
    case Fragment::Quantified: break;
  }
  // Under a quantifier, an `ite` within a term must become a Boolean case split, or Z3 does not finish.
  const z3::tactic simplify(context, "simplify");
  return (simplify & z3::tactic(context, "blast-term-ite") & simplify & z3::tactic(context, "nlqsat")).mk_solver();
}

}  // namespace

void run_z3(const Deadline& deadline, const std::function<void(z3::context&)>& job) {
  deadline.check();
  z3::context context;
  std::future<void> done = std::async(std::launch::async, [&] { job(context); });
  bool is_interrupted = false;
  // An interrupt that falls between two questions is lost, so it is repeated.
  while (done.wait_for(between_interrupts) != std::future_status::ready) {
    is_interrupted = deadline.seconds_left() == 0 || deadline.stop().stop_requested();
    if (is_interrupted) Z3_interrupt(context);
  }
  if (is_interrupted) deadline.check();  // This throws, for no answer that follows an interrupt is trusted.
  try {
    done.get();
  } catch (const z3::exception& failure) {
    throw GaveUp(std::string("Z3 failed: ") + failure.msg());
  }
}

std::optional<z3::model> find_model(const z3::expr& question, Fragment fragment, unsigned effort) {
  z3::solver solver = solver_for(question.ctx(), fragment);
  z3::params parameters(question.ctx());
  parameters.set("ctrl_c", false);  // Otherwise Z3 takes Ctrl-C for itself, and the program goes on.
  parameters.set("rlimit", effort);
  solver.set(parameters);
  solver.add(question);
  const z3::check_result result = solver.check();
  if (result == z3::unknown) throw GaveUp("Z3 gave up: " + solver.reason_unknown());
  return result == z3::sat ? std::optional(solver.get_model()) : std::nullopt;
}

}  // namespace ceptor::prover
