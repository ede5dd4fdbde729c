#include "reasoner/data_properties.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace ceptor::reasoner {
namespace {

constexpr std::size_t highest_data_count = 64, most_representatives = 2'000;

bool is_data_property(const owl::Term& term) { return term.kind == owl::Term::Kind::DataProperty; }

}  // namespace

DataProperties::DataProperties(Knowledge& knowledge, const std::vector<const owl::Axiom*>& axioms,
                               std::size_t individuals)
    : knowledge_(knowledge), individuals_(individuals) {
  for (const owl::Axiom* axiom : axioms) {
    using Kind = owl::Axiom::Kind;
    if (axiom->kind != Kind::SubPropertyOf && axiom->kind != Kind::EquivalentProperties &&
        axiom->kind != Kind::DisjointProperties)
      continue;
    for (const owl::Term& property : axiom->args) {
      if (is_data_property(property)) unite(axiom->args.front(), property);
    }
  }
  for (const owl::Axiom* axiom : axioms) note(*axiom);
}

void DataProperties::note(const owl::Axiom& axiom) {
  using Kind = owl::Axiom::Kind;
  const std::vector<owl::Term>& args = axiom.args;
  for_each_term(args, [&](const owl::Term& term) {
    if (term.is_data_restriction()) note(term.args[0], term.args[1], term.count + 1);
  });
  for (std::size_t i = 0; i < args.size(); ++i) {
    if (!is_data_property(args[i])) continue;
    Family& kin = family(args[i]);
    if (axiom.kind == Kind::HasKey) kin.is_key = true;
    if (axiom.kind == Kind::Functional) kin.highest_count = std::max<std::size_t>(kin.highest_count, 2);
    if (axiom.kind == Kind::Range || axiom.kind == Kind::Fact || axiom.kind == Kind::NegativeFact)
      note(args[i], args[i + 1], 1);
  }
}

void DataProperties::note(const owl::Term& property, const owl::Term& range, std::size_t count) {
  try {
    require_supported(range);
  } catch (const Unsupported&) {
    return;  // It is reported when its axiom is read.
  }
  Family& kin = family(property);
  kin.ranges.push_back(&range);
  kin.highest_count = std::max(kin.highest_count, std::min(count, highest_data_count));
}

DataProperties::Family& DataProperties::family(const owl::Term& property) {
  Family*& kin = by_property_[property.text];
  if (kin == nullptr) kin = &families_.emplace_back(Family{{property.text}});
  return *kin;
}

void DataProperties::unite(const owl::Term& a, const owl::Term& b) {
  Family *large = &family(a), *small = &family(b);
  if (large == small) return;
  if (large->properties.size() < small->properties.size()) std::swap(large, small);
  for (const std::string& property : small->properties) {
    large->properties.push_back(property);
    by_property_[property] = large;
  }
}

/// No axiom counts beyond the highest count, so an element needs no more values of a kind than that for each property.
/// A key may need them to differ from one individual to the next.
const std::vector<DataValue>& DataProperties::values(const owl::Term& property) {
  Family& kin = family(property);
  const std::size_t count =
      kin.highest_count * kin.properties.size() * (kin.is_key ? std::max<std::size_t>(individuals_, 1) : 1);
  if (count > most_representatives) {
    throw Unsupported(fmt::format("the keys and counts of {} need too many values", quote(property.text)));
  }
  if (!kin.values) kin.values = representative_values(kin.ranges, count);
  return *kin.values;
}

Concept DataProperties::bearer(const owl::Term& property, const DataValue& value) {
  if (property.text == owl::top_data_property) throw Unsupported("owl:topDataProperty is not supported here");
  if (property.text == owl::bottom_data_property) return bottom;
  const std::string name = fmt::format("value of {} in {}: {}", property.text, value.space, value.identity);
  return knowledge_.name(knowledge_.symbol(SymbolInfo::Kind::Helper, name));
}

Concept DataProperties::at_least(std::size_t count, const owl::Term& property, const owl::Term& range, bool is_inside) {
  require_supported(range);
  if (count > highest_data_count) throw Unsupported(fmt::format("it counts data values beyond {}", highest_data_count));
  if (range.kind == owl::Term::Kind::Literal) return bearer(property, value_of(range));
  std::vector<Concept> fitting;
  for (const DataValue& value : values(property)) {
    if (is_in_range(value, range) == is_inside) fitting.push_back(bearer(property, value));
  }
  return knowledge_.at_least_of(count, fitting);
}

std::vector<Concept> DataProperties::bearers(const owl::Term& property) {
  std::vector<Concept> all;
  for (const DataValue& value : values(property)) all.push_back(bearer(property, value));
  return all;
}

}  // namespace ceptor::reasoner
