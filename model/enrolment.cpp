// Enrolment: more individuals, and perhaps more classes, for a saved model whose training data is gone.
#include <fmt/format.h>

#include <set>
#include <unordered_map>

#include "model/catalog.hpp"
#include "model/definitions.hpp"
#include "model/model.hpp"
#include "model/model_file.hpp"
#include "support/text.hpp"

namespace ceptor::model {
namespace {

std::vector<std::string> conceptors_declared_by(const Statement& statement, const Theory& theory) {
  std::vector<std::string> names;
  for (const auto& [name, symbol] : theory.conceptors) {
    if (&theory.statements[symbol.statement] == &statement) names.push_back(name);
  }
  return names;
}

}  // namespace

void Model::enrol(Catalog& added) {
  // A summary is checked against its space as that was saved.
  std::vector<std::string> names;
  for (const auto& [name, saved] : saved_->conceptors) names.push_back(name);
  for (const std::string& name : names) statistics_of(name);
  std::set<std::string> grown;
  for (const auto& [name, symbol] : theory_.spaces) {
    if (enrol_in_space(theory_.statements[symbol.statement], added)) grown.insert(name);
  }
  bool has_effect = !grown.empty();
  for (const Statement& statement : theory_.statements) {
    if (statement.as<LearnedConceptor>() == nullptr) continue;
    if (grown.contains(conceptor_settings(statement, theory_).space)) follow_space(statement, added);
    has_effect = enrol_in_conceptors(statement, added) || has_effect;
  }
  if (!has_effect)
    throw InputError(
        "--add changes nothing: no space or conceptor learns from these individuals, or it has them already");
  if (saved_->definitions.contains(predicates_key)) monitor_.note("learned predicates and functions stay as they were");
}

bool Model::enrol_in_space(const Statement& statement, Catalog& added) {
  const auto& declaration = std::get<SpaceDeclaration>(statement.form);
  if (declaration.kind != SpaceDeclaration::Kind::Evidence || !added.is_bound(declaration.data.name)) return false;
  const Subset& individuals = added.data(declaration.data);
  if (individuals.rows.empty()) return false;
  auto& space = dynamic_cast<EvidenceSpace&>(learned_space(statement.name));
  const Subset enrolled = space.enrol(individuals);
  const std::size_t fresh = enrolled.rows.size();
  saved_->provenance["space " + statement.name].all += space.digest(enrolled);
  if (fresh == 0) throw InputError(individuals.dataset->path(), "all of these individuals are enrolled already");
  if (fresh < individuals.rows.size()) {
    monitor_.note(fmt::format("{} knew {} already", quote(statement.name),
                              counted(individuals.rows.size() - fresh, "individual")));
  }
  return true;
}

// What was of no class may now have one, so a conceptor is learned again if its data is at hand.
void Model::follow_space(const Statement& statement, const Catalog& added) {
  const std::string& source = statement.as<LearnedConceptor>()->data.name;
  const bool is_at_hand = !added.is_bound(source) && catalog_->is_at_hand(source);
  const std::size_t classes = learned_space(conceptor_settings(statement, theory_).space).classes().size();
  std::vector<std::string> stale, open;
  for (const std::string& name : conceptors_declared_by(statement, theory_)) {
    const auto found = saved_->conceptors.find(name);
    if (found == saved_->conceptors.end()) continue;
    if (is_at_hand && !found->second.is_from_other_files) {
      saved_->conceptors.erase(found);
      stale.push_back(name);
    } else if (!found->second.composition->extend(classes)) {
      open.push_back(name);
    }
  }
  if (!stale.empty()) {
    // Now, and not when first needed: a later addition must find the individuals that it adds to.
    std::map<std::string, SufficientStatistics> fresh = learn(statement, *catalog_, parts_of(statement, *catalog_));
    for (const std::string& name : stale) saved_->conceptors.insert(fresh.extract(name));
  }
  if (open.empty()) return;
  monitor_.note(
      fmt::format("without their earlier data, it stays open whether {} hold any of the new classes", listed(open)));
}

bool Model::enrol_in_conceptors(const Statement& statement, Catalog& added) {
  const std::string& source = statement.as<LearnedConceptor>()->data.name;
  if (!added.is_bound(source)) return false;
  const auto is_saved = [&](const std::string& name) { return saved_->conceptors.contains(name); };
  const std::vector<std::string> family = conceptors_declared_by(statement, theory_);
  if (std::ranges::none_of(family, is_saved)) {
    throw InputError(statement.place, fmt::format("{} does not hold this, so nothing can be added to it; give it data "
                                                  "of its own, or learn it before enrolling",
                                                  saved_->file.string()));
  }
  const Subset& individuals = added.data(statement.as<LearnedConceptor>()->data);
  const Dataset& dataset = *individuals.dataset;
  dataset.require_frames(individuals.rows, statement.place);
  std::unordered_multimap<std::uint64_t, std::string_view> known;
  for (const std::string& name : family) {
    if (!is_saved(name)) continue;
    for (const std::uint64_t print : saved_->conceptors.at(name).individuals) known.emplace(print, name);
  }
  Parts parts = parts_of(statement, added);
  for (auto& part : parts) {
    std::erase_if(part.second, [&](Row row) {
      const auto [first, last] = known.equal_range(fingerprint(dataset.frames(row)));
      if (first != last && std::none_of(first, last, [&](const auto& entry) { return entry.second == part.first; })) {
        refuse_relabelling(dataset, row, std::string(first->second));
      }
      return first != last;
    });
  }
  std::erase_if(parts, [](const auto& part) { return part.second.empty(); });
  const std::map<std::string, SufficientStatistics> summaries = learn(statement, added, parts);
  for (const auto& [name, more] : summaries) {
    const auto [entry, is_new] = saved_->conceptors.emplace(name, more);
    if (!is_new) entry->second.add(more);
    entry->second.is_from_other_files = true;
  }
  return !summaries.empty();
}

}  // namespace ceptor::model
