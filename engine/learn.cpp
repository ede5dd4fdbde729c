// `learn`: all that a theory learns, as the bytes of a model.
#include <algorithm>

#include "dataset/names.hpp"
#include "engine/commands.hpp"

namespace ceptor::engine {

LearnReport learn(SessionState& session) {
  model::Model& model = session.model();
  const model::SavedModel saved = model.save();
  if (saved.definitions.empty()) {
    throw InputError(session.inputs().theory,
                     "there is nothing to learn: it has no space, and no learned predicate or function");
  }
  LearnReport report{.recognition = model.recognition(), .notes = model.notes(), .model = model::model_bytes(saved)};
  report.bytes = report.model.size();
  const Theory& theory = model.theory();
  for (const auto& [name, symbol] : theory.spaces) report.spaces.push_back(name);
  for (const auto& [name, summary] : saved.conceptors) report.conceptors.push_back(name);
  for (const auto& [name, symbol] : theory.predicates) {
    if (theory.is_learned(name)) report.predicates.push_back(name);
  }
  std::ranges::sort(report.conceptors, natural_less);
  if (!report.predicates.empty()) report.training = model.training();
  return report;
}

}  // namespace ceptor::engine
