// `classify`: recognises data in an evidence space, and counts the errors where the data has labels.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "dataset/cell.hpp"
#include "engine/commands.hpp"
#include "model/evidence_space.hpp"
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

void count_errors(ClassifyReport& result, const std::vector<const neural::Classification*>& readings) {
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
  model::Model& model = session.model();
  const Theory& theory = model.theory();
  ClassifyReport result{chosen_evidence_space(theory, space, session.inputs().theory), data};
  const Subset& individuals = model.data({data});
  const auto& evidence = dynamic_cast<const model::EvidenceSpace&>(model.space(result.space));
  const std::vector<const neural::Classification*> readings = evidence.readings(individuals);
  const Column* labels = evidence.labels(*individuals.dataset);

  result.classes = evidence.classes();
  for (std::size_t i = 0; i < readings.size(); ++i) {
    const neural::Classification& reading = *readings[i];
    const Row row = individuals.rows[i];
    const std::string_view label = labels == nullptr || labels->is_missing(row) ? "" : labels->text(row);
    if (!label.empty()) labels->require_text({&row, 1});  // Refuses one that changes within a sequence.
    result.individuals.push_back({individuals.dataset->id(row), std::string(label), result.classes[reading.best],
                                  reading.probabilities(reading.best), evidence.state().recogniser.novelty(reading)});
    result.individuals.back().probabilities.assign(reading.probabilities.begin(), reading.probabilities.end());
    result.left_out += reading.own_class != neural::no_class ? 1 : 0;
  }
  count_errors(result, readings);
  result.notes = model.notes();
  return result;
}

}  // namespace ceptor::engine
