// From files to a theory, and to a model of it.
#pragma once

#include <memory>

#include "engine/inputs.hpp"
#include "logic/model/model.hpp"

namespace ceptor {

/// Learns nothing. A `by` column is read for its names.
Theory load_theory(const Inputs& inputs);

/// Checks the options of every statement. Data is opened, and learned from, when a formula needs it.
std::unique_ptr<Model> load_model(const Inputs& inputs);

}  // namespace ceptor
