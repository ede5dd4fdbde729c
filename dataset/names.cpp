#include "dataset/names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "dataset/cell.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

/// With each run of digits led by its length, so that plain comparison orders the runs by value. Only A to Z are put in
/// lower case: models store classes and features in this order, so it must not depend on the version of Unicode.
std::string natural_key(std::string_view text) {
  std::string key;
  while (!text.empty()) {
    std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    if (digits.empty()) key += text[0] >= 'A' && text[0] <= 'Z' ? static_cast<char>(text[0] - 'A' + 'a') : text[0];
    text.remove_prefix(std::max<std::size_t>(digits.size(), 1));
    if (digits.empty()) continue;
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
    key += fmt::format("{:010}{}", digits.size(), digits);
  }
  return key;
}

/// The positions of the names that pass `test` against `wanted` exactly, or else ignoring case.
template <class Test>
std::vector<std::size_t> passing_names(const std::vector<std::string>& names, std::string_view wanted,
                                       const Test& test) {
  std::vector<std::size_t> found;
  for (std::size_t at = 0; at < names.size(); ++at) {
    if (test(names[at], wanted)) found.push_back(at);
  }
  if (!found.empty()) return found;
  const std::string lower = lower_case(wanted);
  for (std::size_t at = 0; at < names.size(); ++at) {
    if (test(lower_case(names[at]), lower)) found.push_back(at);
  }
  return found;
}

InputError column_error(const ColumnName& wanted, const std::filesystem::path& file, std::string_view message) {
  if (!wanted.place.source) return {file, fmt::format("it {}", message)};
  return {wanted.place, fmt::format("'{}' {}", shorten(file.string(), 300), message)};
}

/// What to add to the message for a column that is not there.
std::string columns_at_hand(const std::vector<std::string>& names, std::string_view wanted) {
  if (names.empty()) return "; it has no columns at all";
  if (names.size() == 1 && names[0].find_first_of("|: ") != std::string::npos) {
    return fmt::format("; its only column is {}; separate columns with commas, tabs or semicolons", quote(names[0]));
  }
  if (std::string near = suggestion(wanted, names); !near.empty()) return near;
  std::vector<std::string> quoted(names.size());
  std::transform(names.begin(), names.end(), quoted.begin(), quote);
  return fmt::format("; it has {}", listed(quoted));
}

InputError twin_columns(const ColumnName& wanted, const std::filesystem::path& file, std::string_view name) {
  return column_error(wanted, file, fmt::format("has two columns named {}; rename one", quote(name)));
}

}  // namespace

bool natural_less(std::string_view a, std::string_view b) {
  const std::optional<double> x = cell_number(a), y = cell_number(b);
  if (x != y) return x && (!y || *x < *y);
  return std::pair(natural_key(a), a) < std::pair(natural_key(b), b);
}

NameFilter::NameFilter(const std::vector<std::string>& wanted) {
  for (const std::string& name : wanted) (is_pattern(name) ? patterns_ : names_).insert(lower_case(name));
}

std::size_t NameFilter::met_by(std::span<const std::string_view> columns) const {
  std::set<std::string_view> met;
  for (const std::string_view column : columns) {
    const std::string lower = lower_case(column);
    if (const auto name = names_.find(lower); name != names_.end()) met.insert(*name);
    for (const std::string& pattern : patterns_) {
      if (!column.empty() && fits(lower, pattern)) met.insert(pattern);
    }
  }
  return met.size();
}

std::size_t find_column(const std::vector<std::string>& names, const ColumnName& wanted,
                        const std::filesystem::path& file) {
  const std::vector<std::size_t> found = passing_names(names, wanted.name, std::equal_to<std::string_view>());
  if (found.size() > 1) throw twin_columns(wanted, file, wanted.name);
  if (found.size() == 1) return found[0];
  throw column_error(wanted, file,
                     fmt::format("has no column {}{}", quote(wanted.name), columns_at_hand(names, wanted.name)));
}

std::vector<std::size_t> find_columns(const std::vector<std::string>& names, const ColumnName& wanted,
                                      const std::filesystem::path& file) {
  if (!is_pattern(wanted.name)) return {find_column(names, wanted, file)};
  std::vector<std::size_t> found = passing_names(names, wanted.name, fits);
  if (found.empty()) {
    throw column_error(wanted, file,
                       fmt::format("has no column that matches {}{}", quote(wanted.name), columns_at_hand(names, "")));
  }
  std::sort(found.begin(), found.end(), [&](std::size_t a, std::size_t b) { return natural_less(names[a], names[b]); });
  const auto twin = std::adjacent_find(found.begin(), found.end(),
                                       [&](std::size_t a, std::size_t b) { return names[a] == names[b]; });
  if (twin != found.end()) throw twin_columns(wanted, file, names[*twin]);
  return found;
}

}  // namespace ceptor
