// The weights that a stage starts from.
#pragma once

#include "model/training/workspace.hpp"

namespace ceptor::training {

/// Solves the stage's ridge readouts, and gives its other symbols their first weights.
Trainees start_stage(Workspace& workspace, const Stage& stage);

/// Copies the trainees' parameters into the symbols.
void publish(Trainees& trainees, Learned& learned);

}  // namespace ceptor::training
