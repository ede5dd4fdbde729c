// `ceptor learn`: all that a theory learns, in one file.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/load.hpp"
#include "model/training/summary.hpp"

namespace ceptor {

struct LearnReport {
  std::vector<std::string> spaces, conceptors, predicates;  ///< The names of what was saved.
  std::vector<Recognition> recognition;
  TrainingSummary training;
  std::vector<std::string> notes;
  std::size_t bytes = 0;
};

/// Replaces `output` in one step, so it may be the model of the inputs. Refuses to replace any other input.
LearnReport learn(const Inputs& inputs, const std::filesystem::path& output,
                  const std::vector<Addition>& additions = {});

}  // namespace ceptor
