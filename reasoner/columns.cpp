#include "reasoner/columns.hpp"

#include "logic/syntax/numbers.hpp"

namespace ceptor::reasoner {

std::optional<Concept> Columns::compare(const std::string& column, Comparison comparison, const Expr& constant) {
  const bool is_text = constant.op == Op::Text, is_negated = constant.op == Op::Negate;
  const Expr& magnitude = is_negated ? constant.args.front() : constant;
  if (is_text ? !is_equality(comparison) : magnitude.op != Op::Number) return std::nullopt;
  Scale& scale = scales_.try_emplace(column, Scale{is_text}).first->second;
  if (scale.is_text != is_text) return std::nullopt;

  const double place = is_text ? scale.texts.try_emplace(constant.text, scale.texts.size()).first->second
                               : (is_negated ? -1 : 1) * rounded_number(magnitude.text);
  const Concept at_least = reaches(scale, place, false), above = reaches(scale, place, true);
  switch (comparison) {
    case Comparison::Less: return complement(at_least);
    case Comparison::LessEqual: return complement(above);
    case Comparison::Greater: return above;
    case Comparison::GreaterEqual: return at_least;
    case Comparison::Equal: return knowledge_.all_of({at_least, complement(above)});
    case Comparison::Unequal: break;
  }
  return knowledge_.implies(at_least, above);
}

Concept Columns::reaches(Scale& scale, double threshold, bool is_strict) {
  const auto [entry, is_new] = scale.thresholds.try_emplace({threshold, is_strict});
  if (!is_new) return entry->second;
  const Concept set = entry->second = knowledge_.name(knowledge_.new_symbol({SymbolInfo::Kind::Helper}));
  if (entry != scale.thresholds.begin()) knowledge_.add({"", {knowledge_.implies(set, std::prev(entry)->second)}});
  if (const auto higher = std::next(entry); higher != scale.thresholds.end()) {
    knowledge_.add({"", {knowledge_.implies(higher->second, set)}});
  }
  return set;
}

}  // namespace ceptor::reasoner
