// Z3 under a deadline. Z3 can overrun its own time-out by seconds, so a job runs on a thread and a context of its own,
// and the caller interrupts it from the deadline on, until it ends.
#pragma once

#include <z3++.h>

#include <functional>
#include <optional>

#include "support/deadline.hpp"

namespace ceptor::prover {

/// Only Z3's own work can be interrupted, so the job checks the deadline in its own loops. Throws GaveUp if it is late
/// or Z3 fails.
void run_z3(const Deadline& deadline, const std::function<void(z3::context&)>& job);

template <class Job>
auto with_z3(const Deadline& deadline, const Job& job) {
  std::invoke_result_t<Job, z3::context&> result{};
  run_z3(deadline, [&](z3::context& context) { result = job(context); });
  return result;
}

enum class Fragment : std::uint8_t { Propositional, Polynomial, Quantified };

/// A model of the question, or none if there is none. `effort` is a limit in Z3's own repeatable steps, or 0.
/// Throws GaveUp if Z3 can't tell.
std::optional<z3::model> find_model(const z3::expr& question, Fragment fragment, unsigned effort = 0);

}  // namespace ceptor::prover
