#include "engine/load.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "logic/owl/import.hpp"
#include "logic/syntax/parser.hpp"
#include "logic/syntax/printer.hpp"
#include "model/catalog.hpp"
#include "model/model_file.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

/// A file that is not there is a mistake even if nothing reads it.
void require_files(const Theory& theory, const Inputs& inputs) {
  for (const Statement& statement : theory.statements) {
    const std::filesystem::path path = file_named_by(statement);
    std::error_code ignored;
    if (path.empty() || inputs.data.contains(statement.name) || std::filesystem::exists(path, ignored)) continue;
    read_file(path, statement.place);  // For its message.
  }
}

/// What resolving a theory has to ask: its data, a saved model, and the files to enrol.
class TheoryLoader {
 public:
  TheoryLoader(const Inputs& inputs, const std::vector<Addition>& additions)
      : monitor_(inputs.monitor),
        statements_(read_statements(inputs.theory)),
        catalog_(statements_, {inputs.data.begin(), inputs.data.end()}, monitor_),
        saved_(inputs.model.empty() ? SavedModel{.seed = inputs.seed}
                                    : parse_model(read_file(inputs.model), inputs.model)) {
    for (const Addition& addition : additions) {
      if (inputs.model.empty()) throw InputError("--add enrols individuals in a saved model, so it needs --model");
      if (catalog_.is_swapped(addition.data)) {
        throw InputError(fmt::format("{} can't have both --data and --add", quote(addition.data)));
      }
      added_.emplace_back(statements_, DataSwaps{{catalog_.root(addition.data), addition.path}}, monitor_);
    }
  }

  Theory theory() {
    const auto ids_of = [&](const std::string& data) {
      const Subset& individuals = catalog_.data({data});
      std::vector<std::string> ids;
      for (const Row row : individuals.rows) ids.push_back(individuals.dataset->id(row));
      return ids;
    };
    const auto imported = [&](const Statement& import, const Theory& so_far) {
      return import_statements(import, so_far, ids_of);
    };
    Theory theory =
        resolve_theory(std::move(statements_), {[&](const Statement& family) { return members(family); }, imported});
    saved_.families = std::move(families_);
    return theory;
  }

  std::unique_ptr<Model> model(const Inputs& inputs) {
    Theory resolved = theory();
    if (inputs.model.empty()) require_files(resolved, inputs);
    auto model = std::make_unique<Model>(std::move(resolved), std::move(catalog_), std::move(saved_), monitor_);
    for (Catalog& added : added_) model->enrol(added);
    return model;
  }

 private:
  /// Saved predicates keep their names. Conceptors of swapped data are learned again, and columns are not learned.
  bool keeps_saved_members(const Statement& family) const {
    if (const auto* conceptors = family.as<LearnedConceptor>()) return !catalog_.is_swapped(conceptors->data.name);
    const auto* columns = family.as<ColumnPredicates>();
    std::error_code ignored;
    return columns == nullptr || (!catalog_.is_swapped(columns->data.name) &&
                                  !std::filesystem::exists(catalog_.path(columns->data.name), ignored));
  }

  std::vector<FamilyMember> members(const Statement& family) {
    const std::string key = print(family);
    std::vector<FamilyMember> found;
    if (const auto saved = saved_.families.find(key); saved != saved_.families.end() && keeps_saved_members(family)) {
      for (const SavedMember& one : saved->second) found.push_back({one.suffix, one.member});
    } else {
      found = catalog_.members(family);
    }
    const auto* conceptors = family.as<LearnedConceptor>();
    for (Catalog& added : added_) {
      if (conceptors == nullptr || !added.is_swapped(conceptors->data.name)) continue;
      for (const FamilyMember& one : added.members(family)) {
        if (std::ranges::find(found, one.suffix, &FamilyMember::suffix) == found.end()) found.push_back(one);
      }
    }
    for (const FamilyMember& one : found) families_[key].push_back({one.suffix, one.member});
    return found;
  }

  Monitor monitor_;
  std::vector<Statement> statements_;
  Catalog catalog_;
  SavedModel saved_;
  std::vector<Catalog> added_;
  decltype(SavedModel::families) families_;
};

}  // namespace

std::filesystem::path file_named_by(const Statement& statement) {
  if (const auto* data = statement.as<DataFile>()) return statement.place.locate(data->path);
  if (const auto* relation = statement.as<RelationFile>()) return statement.place.locate(relation->path);
  if (const auto* ontology = statement.as<Import>()) return statement.place.locate(ontology->path);
  return {};
}

Theory load_theory(const Inputs& inputs) { return TheoryLoader(inputs, {}).theory(); }

std::unique_ptr<Model> load_model(const Inputs& inputs, const std::vector<Addition>& additions) {
  return TheoryLoader(inputs, additions).model(inputs);
}

}  // namespace ceptor
