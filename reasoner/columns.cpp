#include "reasoner/columns.hpp"

#include <algorithm>
#include <cmath>

#include "dataset/cell.hpp"
#include "dataset/missing_marks.hpp"
#include "logic/syntax/numbers.hpp"

namespace ceptor::reasoner {
namespace {

/// As `check` compares it with a cell: the nearest double below 2^53, and exactly as written from there on.
Rational compared_number(const std::string& text) {
  const double rounded = rounded_number(text);
  return std::abs(rounded) < 0x1p53 ? Rational(rounded) : exact_number(text);
}

}  // namespace

void Columns::declare(const Statement& data) {
  for (const Option& option : data.options) {
    if (option.name != "missing") continue;
    for_each_part(option.value, [&](const Expr& mark) {
      marks_.push_back(mark.op == Op::Negate ? '-' + mark.args.front().text : mark.text);
    });
  }
}

std::string Columns::meaning_of(const std::string& text) const {
  const auto fits = [&](const std::string& mark) {
    return mark == text || (cell_number(mark) && cell_number(mark) == cell_number(text));
  };
  if (MissingMarks().has(text) || std::ranges::any_of(marks_, fits)) return "missing";
  if (const std::optional<bool> truth = cell_truth(text)) return *truth ? "true" : "false";
  if (const std::optional<Time> time = cell_time(text)) return "time " + spell_time(*time);
  return "text " + text;
}

std::optional<Rational> Columns::place_of(const std::string& text, Scale& scale) const {
  const auto& [spelling, place] = scale.texts.try_emplace(meaning_of(text), text, scale.texts.size()).first->second;
  return spelling == text ? std::optional<Rational>(place) : std::nullopt;
}

std::optional<Concept> Columns::compare(const std::string& column, Comparison comparison, const Expr& constant) {
  const bool is_text = constant.op == Op::Text, is_negated = constant.op == Op::Negate;
  const Expr& magnitude = is_negated ? constant.args.front() : constant;
  if (is_text ? !is_equality(comparison) : magnitude.op != Op::Number) return std::nullopt;
  Scale& scale = scales_.try_emplace(column, Scale{is_text}).first->second;
  if (scale.is_text != is_text) return std::nullopt;

  std::optional<Rational> place = is_text ? place_of(constant.text, scale) : compared_number(magnitude.text);
  if (!place) return std::nullopt;
  if (is_negated) *place *= -1;
  const Concept at_least = reaches(scale, *place, false), above = reaches(scale, *place, true);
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

Concept Columns::reaches(Scale& scale, const Rational& threshold, bool is_strict) {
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
