// 1,5 and 0.125 show which mark a file uses for decimals; 1,234 and 1.234 do not, since either could be a thousand.
// Without such a sign, a table with semicolons has decimal commas, and one with tabs has points.
#include <tbb/parallel_for.h>

#include <algorithm>
#include <functional>

#include "dataset/cell.hpp"
#include "dataset/readers/table.hpp"

namespace ceptor {
namespace {

struct DecimalSigns {
  bool has_sure_comma = false, has_sure_point = false;
  bool has_other_commas = false;  ///< In text.
  std::optional<Row> unsure_point;
};

bool is_comma_number(std::string_view cell) {
  std::string pointed(cell);
  std::replace(pointed.begin(), pointed.end(), ',', '.');
  return cell_number(pointed).has_value();
}

DecimalSigns decimal_signs(const ColumnContent& column) {
  DecimalSigns signs;
  Row row = 0;
  column.for_each([&](std::string_view cell) {
    if (cell.find(',') != std::string_view::npos) {
      signs.has_other_commas = signs.has_other_commas || !is_comma_number(cell);
      signs.has_sure_comma = signs.has_sure_comma || !has_thousands(cell, ',');
    } else if (!signs.has_sure_point && cell.find('.') != std::string_view::npos) {
      if (!has_thousands(cell, '.')) {
        signs.has_sure_point = cell_number(cell).has_value();
      } else if (!signs.unsure_point) {
        signs.unsure_point = row;
      }
    }
    ++row;
  });
  signs.has_sure_comma = signs.has_sure_comma && !signs.has_other_commas;
  return signs;
}

}  // namespace

void settle_decimal_marks(std::vector<ColumnContent>& columns, char separator) {
  if (separator == ',') return;
  std::vector<DecimalSigns> signs(columns.size());
  tbb::parallel_for(std::size_t{0}, columns.size(), [&](std::size_t at) { signs[at] = decimal_signs(columns[at]); });
  const bool shows_commas = std::any_of(signs.begin(), signs.end(), std::mem_fn(&DecimalSigns::has_sure_comma));
  const bool shows_points = std::any_of(signs.begin(), signs.end(), std::mem_fn(&DecimalSigns::has_sure_point));
  if (!shows_commas && (shows_points || separator != ';')) return;
  for (std::size_t at = 0; at < columns.size(); ++at) {
    // In a column with points, a comma can only separate thousands, and stays to be refused.
    if (signs[at].has_sure_point && !signs[at].has_sure_comma) continue;
    if (!signs[at].has_sure_point) columns[at].ambiguous_number = signs[at].unsure_point;
    if (signs[at].has_other_commas) continue;
    for (CellBlock& block : columns[at].blocks) std::replace(block.packed.begin(), block.packed.end(), ',', '.');
  }
}

}  // namespace ceptor
