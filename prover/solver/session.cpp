#include "prover/solver/session.hpp"

#include <future>
#include <thread>

namespace ceptor::prover {
namespace {

constexpr std::chrono::milliseconds between_interrupts{5};
constexpr int most_interrupts = 10;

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

void run_z3(const Deadline& deadline, std::function<void(z3::context&)> job) {
  deadline.check();
  const auto context = std::make_shared<z3::context>();
  std::packaged_task<void()> task([&solving = *context, job = std::move(job)] { job(solving); });
  std::future<void> done = task.get_future();
  std::thread worker([context, task = std::move(task)]() mutable { task(); });

  bool is_done = done.wait_until(deadline.end()) == std::future_status::ready;
  const bool is_late = !is_done;
  // An interrupt that falls between two questions is lost, so it is repeated.
  for (int count = 0; !is_done && count < most_interrupts; ++count) {
    Z3_interrupt(*context);
    is_done = done.wait_for(between_interrupts) == std::future_status::ready;
  }
  is_done ? worker.join() : worker.detach();
  if (is_late) throw GaveUp(out_of_time);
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
