#include "dataset/column.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_set>

#include "dataset/cell.hpp"
#include "dataset/names.hpp"
#include "support/error.hpp"
#include "support/lazy.hpp"
#include "support/text.hpp"

namespace ceptor {

/// A value for each row. Where all are valid, no request needs a look at its rows.
template <class T>
struct CellView {
  std::vector<T> values;
  bool is_complete = true;
};

namespace {

template <class T, class Convert, class IsValid>
CellView<T> view_cells(const ColumnContent& content, const Convert& convert, const IsValid& is_valid) {
  std::vector<std::size_t> starts{0};
  for (const CellBlock& block : content.blocks) starts.push_back(starts.back() + block.count);
  CellView<T> view{std::vector<T>(starts.back())};
  tbb::parallel_for(std::size_t{0}, content.blocks.size(), [&](std::size_t block) {
    T* out = view.values.data() + starts[block];
    content.blocks[block].for_each([&](std::string_view cell) { *out++ = convert(cell); });
  });
  view.is_complete = std::all_of(view.values.begin(), view.values.end(), is_valid);
  return view;
}

CellView<std::string_view> view_texts(const ColumnContent& content) {
  return view_cells<std::string_view>(
      content, [](std::string_view cell) { return cell; }, [](std::string_view cell) { return !is_missing(cell); });
}

CellView<double> view_numbers(const ColumnContent& content) {
  return view_cells<double>(
      content,
      [](std::string_view cell) { return cell_number(cell).value_or(std::numeric_limits<double>::quiet_NaN()); },
      [](double number) { return !std::isnan(number); });
}

}  // namespace

struct Column::Views {
  Lazy<CellView<std::string_view>> texts;
  Lazy<CellView<double>> numbers;
};

Column::Column(ColumnContent content, std::shared_ptr<const Origin> origin)
    : content_(std::move(content)), origin_(std::move(origin)), views_(std::make_unique<Views>()) {}

Column::Column(Column&&) noexcept = default;
Column& Column::operator=(Column&&) noexcept = default;
Column::~Column() = default;

std::string_view Column::text(Row row) const {
  return views_->texts.get([&] { return view_texts(content_); }).values[row];
}

void Column::require_agreement(Rows used) const {
  if (content_.disagreeing_lines.empty()) return;
  for (const Row row : used) {
    if (content_.disagreeing_lines[row] == 0) continue;
    throw InputError(origin_->path, content_.disagreeing_lines[row],
                     fmt::format("column {} changes within the sequence that starts on line {}, so it can't describe "
                                 "the whole sequence",
                                 quote(name()), origin_->lines[row]));
  }
}

void Column::require_text(Rows used) const {
  require_agreement(used);
  const auto& texts = views_->texts.get([&] { return view_texts(content_); });
  if (texts.is_complete) return;
  for (const Row row : used) {
    const std::string_view cell = texts.values[row];
    if (!is_missing(cell)) continue;
    throw InputError(
        origin_->path, origin_->lines[row],
        fmt::format("column {} has a missing value ({})", quote(name()), cell.empty() ? "an empty cell" : quote(cell)));
  }
}

std::vector<std::string> Column::values(Rows used) const {
  require_text(used);
  std::unordered_set<std::string_view> distinct;
  for (const Row row : used) distinct.insert(text(row));
  std::vector<std::string> sorted(distinct.begin(), distinct.end());
  std::sort(sorted.begin(), sorted.end(), natural_less);
  return sorted;
}

std::span<const double> Column::numbers(Rows used) const {
  require_agreement(used);
  if (const std::optional<Row> row = content_.ambiguous_number) {
    throw InputError(origin_->path, origin_->lines[*row],
                     fmt::format("column {} has {}, whose point could mark decimals or thousands; save the table "
                                 "without thousands separators, or with commas between its columns",
                                 quote(name()), quote(text(*row))));
  }
  const auto& numbers = views_->numbers.get([&] { return view_numbers(content_); });
  if (numbers.is_complete) return numbers.values;
  for (const Row& row : used) {
    if (!std::isnan(numbers.values[row])) continue;
    require_text({&row, 1});
    const std::string cause = why_no_number(text(row));
    const bool is_under_header = row == 0 && numbers.values.size() > 1 && !std::isnan(numbers.values[1]);
    throw InputError(origin_->path, origin_->lines[row],
                     fmt::format("column {} has {}, which is not a number{}", quote(name()), quote(text(row)),
                                 cause.empty() && is_under_header ? "; if this row holds units, delete it" : cause));
  }
  return numbers.values;
}

}  // namespace ceptor
