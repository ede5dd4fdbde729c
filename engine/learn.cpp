#include "engine/learn.hpp"

#include <algorithm>

#include "dataset/names.hpp"
#include "model/model_file.hpp"
#include "support/files.hpp"

namespace ceptor {
namespace {

/// Refuses an output that is one of the sources, or any file of the theory or its data.
void refuse_to_replace(const std::filesystem::path& output, std::vector<std::filesystem::path> sources,
                       const Theory& theory) {
  for (const Statement& statement : theory.statements) {
    if (statement.place.source) sources.push_back(statement.place.source->path());
    sources.push_back(file_named_by(statement));
  }
  for (const std::filesystem::path& source : sources) {
    std::error_code ignored;
    if (std::filesystem::equivalent(source, output, ignored)) {
      throw InputError(output, "this is one of the inputs; give the model a file of its own");
    }
  }
}

}  // namespace

LearnReport learn(const Inputs& inputs, const std::filesystem::path& output, const std::vector<Addition>& additions) {
  const std::unique_ptr<Model> model = load_model(inputs, additions);
  std::vector<std::filesystem::path> sources{inputs.theory};
  for (const auto& [name, path] : inputs.data) sources.push_back(path);
  for (const Addition& addition : additions) sources.push_back(addition.path);
  refuse_to_replace(output, std::move(sources), model->theory());

  const SavedModel saved = model->save();
  if (saved.definitions.empty()) {
    throw InputError(inputs.theory, "there is nothing to learn: it has no space, and no learned predicate or function");
  }
  const std::string bytes = model_bytes(saved);
  write_file(output, bytes);

  LearnReport report{.recognition = model->recognition(), .notes = model->notes(), .bytes = bytes.size()};
  const Theory& theory = model->theory();
  for (const auto& [name, symbol] : theory.spaces) report.spaces.push_back(name);
  for (const auto& [name, lesson] : saved.lessons) report.conceptors.push_back(name);
  for (const auto& [name, symbol] : theory.predicates) {
    if (theory.is_learned(name)) report.predicates.push_back(name);
  }
  std::ranges::sort(report.conceptors, natural_less);
  if (!report.predicates.empty()) report.training = model->training();
  return report;
}

}  // namespace ceptor
