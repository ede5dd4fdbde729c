// `classify`: recognises data in an evidence space, and counts the errors where the data has labels.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "dataset/cell.hpp"
#include "engine/commands.hpp"
#include "model/evidence_space.hpp"
#include "neural/recognition/strangers.hpp"
#include "support/text.hpp"

namespace ceptor::engine {
namespace {

std::string chosen_evidence_space(const Theory& theory, const std::string& asked, const std::filesystem::path& file) {
  std::vector<std::string> names;
  for (const auto& [name, symbol] : theory.spaces) {
    const auto* space = theory.statements[symbol.statement].as<SpaceDeclaration>();
    if (space->kind == SpaceDeclaration::Kind::Evidence) names.push_back(name);
  }
  if (names.empty()) throw InputError(file, "there is no evidence space; declare `space s = evidence(DATA by COLUMN)`");
  if (asked.empty() && names.size() == 1) return names.front();
  if (std::ranges::find(names, asked) != names.end()) return asked;
  throw InputError(file, fmt::format("choose an evidence space with --space: {}", listed(names, 8, "or")));
}

/// Null for data without that column.
const Column* label_column(const Dataset& dataset, const std::string& name) {
  const std::vector<std::string>& names = dataset.column_names();
  return std::ranges::find(names, lower_case(name), lower_case) == names.end() ? nullptr : &dataset.column(name, {});
}

void count_errors(ClassifyReport& result, const std::vector<const Reading*>& readings) {
  std::map<std::string, int> numbers;
  const auto number_of = [&](const std::string& label) {
    const auto [entry, is_new] = numbers.emplace(label, numbers.size());
    if (is_new) {
      result.labels.push_back(label);
      result.confusion.emplace_back(result.classes.size());
    }
    return entry->second;
  };
  for (const std::string& name : result.classes) number_of(name);
  for (std::size_t i = 0; i < readings.size(); ++i) {
    if (result.individuals[i].label.empty()) continue;
    const int label = number_of(result.individuals[i].label);
    ++result.labelled;
    ++result.confusion[label][readings[i]->best];
    result.errors.positive += readings[i]->by_positive != label ? 1 : 0;
    result.errors.negative += readings[i]->by_negative != label ? 1 : 0;
    result.errors.combined += readings[i]->by_combined != label ? 1 : 0;
    result.errors.calibrated += readings[i]->best != label ? 1 : 0;
  }
}

}  // namespace

ClassifyReport classify(SessionState& session, const std::string& data, const std::string& space) {
  Model& model = session.model();
  const Theory& theory = model.theory();
  ClassifyReport result{chosen_evidence_space(theory, space, session.inputs().theory), data};
  const Subset& individuals = model.data({data});
  const auto& evidence = dynamic_cast<const EvidenceSpace&>(model.space(result.space));
  const std::vector<const Reading*> readings = evidence.readings(individuals);
  const Column* labels =
      label_column(*individuals.dataset, theory.declaration(theory.spaces, result.space).as<SpaceDeclaration>()->by);

  result.classes = evidence.classes();
  for (std::size_t i = 0; i < readings.size(); ++i) {
    const Reading& reading = *readings[i];
    const Row row = individuals.rows[i];
    const std::string_view label = labels == nullptr || is_missing(labels->text(row)) ? "" : labels->text(row);
    if (!label.empty()) labels->require_text({&row, 1});  // Refuses one that changes within a sequence.
    result.individuals.push_back({individuals.dataset->id(row), std::string(label), result.classes[reading.best],
                                  reading.probabilities(reading.best),
                                  stranger_probability(reading, evidence.state().recogniser.records())});
    result.left_out += reading.own_class != no_class ? 1 : 0;
  }
  count_errors(result, readings);
  result.notes = model.notes();
  return result;
}

}  // namespace ceptor::engine
