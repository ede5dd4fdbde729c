// From files to a theory, and to a model of it.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "engine/inputs.hpp"
#include "model/model.hpp"

namespace ceptor {

/// More individuals for the data of a name.
struct Addition {
  std::string data;
  std::filesystem::path path;
};

/// The file of a `data`, `relation` or `import` statement, and otherwise empty.
std::filesystem::path file_named_by(const Statement& statement);

/// Learns nothing. A `by` column is read for its names.
Theory load_theory(const Inputs& inputs);

/// Checks the options of every statement and, without a saved model, that its file exists. Data is opened, and learned
/// from, when a formula needs it. The additions are enrolled in the saved model, one after another.
std::unique_ptr<Model> load_model(const Inputs& inputs, const std::vector<Addition>& additions = {});

}  // namespace ceptor
