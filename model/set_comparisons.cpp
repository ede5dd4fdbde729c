// `distance` and `within`. They need a conceptor's groups, which no summary keeps, so they read its data.
#include <fmt/format.h>

#include "model/catalog.hpp"
#include "model/model.hpp"
#include "model/model_file.hpp"
#include "support/text.hpp"

namespace ceptor::model {

bool Model::has_units(const std::string& conceptor) {
  const Statement& statement = theory_.declaration(theory_.conceptors, conceptor);
  const std::string& source = statement.as<LearnedConceptor>()->data.name;
  const Statement& space = theory_.declaration(theory_.spaces, conceptor_settings(statement, theory_).space);
  return catalog_->is_at_hand(source) && catalog_->is_at_hand(space.as<SpaceDeclaration>()->data.name) &&
         (catalog_->is_bound(source) || !statistics_of(conceptor).is_from_other_files);
}

const statistics::UnitSet& Model::units(const std::string& conceptor) {
  if (const auto known = units_.find(conceptor); known != units_.end()) return known->second;
  const Statement& statement = theory_.declaration(theory_.conceptors, conceptor);
  const DataRef& source = statement.as<LearnedConceptor>()->data;
  if (!has_units(conceptor)) {
    throw InputError(
        statement.place,
        fmt::format("to compare {}, all of its individuals and those of its space must be in files at hand",
                    quote(conceptor)));
  }
  auto& space = dynamic_cast<VectorSpace&>(learned_space(conceptor_settings(statement, theory_).space));
  const Subset& all = data(theory_.declaration(theory_.spaces, space.name()).as<SpaceDeclaration>()->data);
  for (auto& [name, rows] : parts_of(statement, *catalog_))
    units_[name] = space.units({data(source).dataset, std::move(rows)}, all);
  return units_[conceptor];
}

SetEstimate Model::compare_sets(const Expr& atom) {
  for (const Expr& term : atom.args) {
    const bool is_learned = term.op == Op::Conceptor &&
                            theory_.declaration(theory_.conceptors, term.text).as<LearnedConceptor>() != nullptr;
    if (is_learned && conceptor(term.text).space->kind() != SpaceDeclaration::Kind::Evidence) continue;
    throw InputError(
        term.place,
        fmt::format("`{}` takes the names of conceptors that were learned in a `features` or `states` space",
                    atom.text));
  }
  const statistics::UnitSet &a = units(atom.args[0].text), &b = units(atom.args[1].text);
  const double confidence =
      confidence_of(theory_.declaration(theory_.spaces, conceptor(atom.args[0].text).space->name()));
  SetEstimate result{.units = {static_cast<std::size_t>(a.size()), static_cast<std::size_t>(b.size())},
                     .confidence = confidence};
  if (std::min(a.size(), b.size()) < statistics::least_units) {
    throw InputError(atom.place, fmt::format("`{}` needs {} units of each conceptor, and these have {} and {}",
                                             atom.text, statistics::least_units, a.size(), b.size()));
  }
  result.estimate =
      atom.text == "distance" ? statistics::distance(a, b, confidence) : statistics::within(a, b, confidence);
  return result;
}

}  // namespace ceptor::model
