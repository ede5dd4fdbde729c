// Z3 under a deadline. Z3 can overrun its own time-out by seconds, so a job runs on a thread of its own, with a context
// of its own. At the deadline it is interrupted, and if it does not answer that, it is left behind.
#pragma once

#include <z3++.h>

#include <functional>
#include <memory>
#include <optional>

#include "support/deadline.hpp"

namespace ceptor::prover {

/// The job may outlive this call, so it must own all that it uses. Throws GaveUp if it is late or Z3 fails.
void run_z3(const Deadline& deadline, std::function<void(z3::context&)> job);

template <class Job>
auto with_z3(const Deadline& deadline, Job job) {
  const auto result = std::make_shared<std::invoke_result_t<Job, z3::context&>>();
  run_z3(deadline, [result, job = std::move(job)](z3::context& context) { *result = job(context); });
  return std::move(*result);
}

enum class Fragment : std::uint8_t { Propositional, Polynomial, Quantified };

/// A model of the question, or none if there is none. `effort` is a limit in Z3's own repeatable steps, or 0.
/// Throws GaveUp if Z3 can't tell.
std::optional<z3::model> find_model(const z3::expr& question, Fragment fragment, unsigned effort = 0);

}  // namespace ceptor::prover
