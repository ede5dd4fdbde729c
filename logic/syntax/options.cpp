#include "logic/syntax/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <sstream>

#include "logic/syntax/numbers.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

/// NaN for what is no number.
double option_number(const Expr& value) {
  if (value.op == Op::Number) return rounded_number(value.text);
  if (value.op == Op::Name && value.text == "inf") return std::numeric_limits<double>::infinity();
  if (value.op == Op::Negate) return -option_number(value.args[0]);
  if (value.op == Op::Divide) return option_number(value.args[0]) / option_number(value.args[1]);
  if (value.op == Op::Call && value.text == "sqrt" && value.args.size() == 1)
    return std::sqrt(option_number(value.args[0]));
  return std::nan("");
}

bool is_word(const Expr& value) { return value.op == Op::Name || value.op == Op::Text; }

std::vector<Expr> items_of(const Expr& value) { return value.op == Op::List ? value.args : std::vector{value}; }

std::vector<std::string> split_words(std::string_view text) {
  std::istringstream stream{std::string(text)};
  return {std::istream_iterator<std::string>(stream), {}};
}

/// What the value should have been, or "" if it is fine.
std::string unmet_demand(const Expr& value, const OptionSpec& spec) {
  const std::vector<Expr> items = items_of(value);
  switch (spec.kind) {
    case OptionSpec::Kind::Number:
    case OptionSpec::Kind::Count: {
      const double number = option_number(value);
      const bool is_count = spec.kind == OptionSpec::Kind::Count;
      const double high = is_count ? std::min<double>(spec.high, std::numeric_limits<int>::max()) : spec.high;
      if (number >= spec.low && number <= high && (!is_count || number == std::floor(number))) return "";
      return fmt::format("a {}number {}", is_count ? "whole " : "",
                         high == std::numeric_limits<double>::max() ? fmt::format("of at least {}", spec.low)
                                                                    : fmt::format("from {} to {}", spec.low, high));
    }
    case OptionSpec::Kind::Choice: {
      const std::vector<std::string> choices = split_words(spec.choices);
      const bool is_choice = is_word(value) && std::find(choices.begin(), choices.end(), value.text) != choices.end();
      return is_choice ? "" : listed(choices, choices.size(), "or");
    }
    case OptionSpec::Kind::Word: return is_word(value) ? "" : "a name or a string";
    case OptionSpec::Kind::Words:
      return !items.empty() && std::all_of(items.begin(), items.end(), is_word)
                 ? ""
                 : "a name, a string or a [list] of them";
    case OptionSpec::Kind::Atoms: break;
  }
  return "";
}

}  // namespace

Options::Options(const Statement& statement, std::span<const OptionSpec> specs)
    : options_(statement.options), specs_(specs) {
  for (const Option& option : options_) {
    const auto spec = std::find_if(specs.begin(), specs.end(), [&](const auto& s) { return s.name == option.name; });
    if (spec == specs.end()) {
      std::vector<std::string> names;
      for (const OptionSpec& known : specs) names.emplace_back(known.name);
      std::string advice = suggestion(option.name, names);
      if (advice.empty()) advice = "; this statement takes " + (names.empty() ? "none" : listed(names, names.size()));
      throw InputError(option.place, fmt::format("unknown option {}{}", quote(option.name), advice));
    }
    if (find(option.name) != &option) throw InputError(option.place, fmt::format("`{}` is given twice", option.name));
    if (const std::string demand = unmet_demand(option.value, *spec); !demand.empty()) {
      throw InputError(option.value.place, fmt::format("`{}` is {}, and must be {}", spec->name, spec->help, demand));
    }
  }
}

const Option* Options::find(std::string_view name) const {
  const auto found = std::find_if(options_.begin(), options_.end(), [&](const Option& o) { return o.name == name; });
  return found == options_.end() ? nullptr : &*found;
}

std::string_view Options::fallback(std::string_view name) const {
  const auto spec = std::find_if(specs_.begin(), specs_.end(), [&](const OptionSpec& s) { return s.name == name; });
  assert(spec != specs_.end());
  return spec->fallback;
}

double Options::number(std::string_view name) const {
  if (const Option* option = find(name)) return option_number(option->value);
  return fallback(name).empty() ? 0 : rounded_number(fallback(name));
}

std::string Options::word(std::string_view name) const {
  const Option* option = find(name);
  return option != nullptr ? option->value.text : std::string(fallback(name));
}

std::vector<std::string> Options::words(std::string_view name) const {
  if (find(name) == nullptr) return split_words(fallback(name));
  std::vector<std::string> words;
  for (const Expr& item : atoms(name)) words.push_back(item.text);
  return words;
}

std::vector<Expr> Options::atoms(std::string_view name) const {
  const Option* option = find(name);
  return option != nullptr ? items_of(option->value) : std::vector<Expr>();
}

}  // namespace ceptor
