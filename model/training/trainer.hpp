// Learning as best satisfiability: gradient descent on a mean of the clauses' degrees.
#pragma once

#include "model/training/workspace.hpp"

namespace ceptor::model::training {

/// Trains every stage, and completes the summary.
void train(Workspace& workspace);

}  // namespace ceptor::model::training
