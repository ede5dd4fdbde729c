#include "dataset/readers/decimal_marks.hpp"

#include <algorithm>

#include "dataset/cell.hpp"

namespace ceptor {

bool DecimalSigns::note(std::string_view cell, std::size_t line, std::string& pointed) {
  if (const auto comma = std::ranges::find(cell, ','); comma != cell.end()) {
    pointed.assign(cell)[comma - cell.begin()] = '.';
    const bool is_number = cell_number(pointed).has_value();
    (is_number ? has_comma_numbers : has_other_commas) = true;
    has_sure_comma = has_sure_comma || !has_thousands(cell, ',');
    return is_number;
  }
  if (has_sure_point || cell.find('.') == std::string_view::npos) return false;
  if (!has_thousands(cell, '.')) {
    has_sure_point = cell_number(cell).has_value();
  } else if (!unsure_point) {
    unsure_point = {line, std::string(cell)};
  }
  return false;
}

void DecimalSigns::append(const DecimalSigns& later, std::size_t lines_before) {
  has_comma_numbers |= later.has_comma_numbers;
  has_other_commas |= later.has_other_commas;
  has_sure_comma |= later.has_sure_comma;
  has_sure_point |= later.has_sure_point;
  if (!unsure_point && later.unsure_point)
    unsure_point = {lines_before + later.unsure_point->line, later.unsure_point->text};
}

std::vector<DecimalMark> decimal_marks(const std::vector<DecimalSigns>& columns, char separator) {
  const auto shows_commas = [](const DecimalSigns& signs) { return signs.has_sure_comma && !signs.has_other_commas; };
  const bool shows_points = std::ranges::any_of(columns, &DecimalSigns::has_sure_point);
  std::vector<DecimalMark> marks(columns.size());
  if (std::ranges::none_of(columns, shows_commas) && (shows_points || separator != ';')) return marks;
  for (std::size_t at = 0; at < columns.size(); ++at) {
    const DecimalSigns& signs = columns[at];
    // In a column with points, a comma can only separate thousands, and stays to be refused.
    if (signs.has_sure_point && !shows_commas(signs)) continue;
    marks[at] = {!signs.has_other_commas, signs.has_sure_point ? std::nullopt : signs.unsure_point};
  }
  return marks;
}

}  // namespace ceptor
