#include "dataset/column.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_set>

#include "dataset/names.hpp"
#include "support/error.hpp"
#include "support/lazy.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

/// Numbers are spelled in blocks of rows, so that showing a few witnesses does not print a whole column.
constexpr Row spelling_block = 128;

/// `parse` of each cell's text, or a zero where it gives nothing.
template <class T>
std::vector<T> parse_cells(const Cells& cells, std::optional<T> (*parse)(std::string_view)) {
  std::vector<T> values(cells.size());
  for (Row row = 0; row < values.size(); ++row) values[row] = parse(cells.spell(row)).value_or(T{});
  return values;
}

}  // namespace

struct Column::Views {
  using Spellings = Lazy<std::vector<std::string>>;

  Lazy<std::shared_ptr<const Cells>> cells;
  Lazy<CellType> type;
  Lazy<std::unique_ptr<std::vector<Spellings>>> spellings;
  Lazy<CodedText> coded;
  Lazy<bool> is_surely_clean, has_missing;
  Lazy<bool> are_all_numbers;
  Lazy<std::vector<double>> numbers;
  Lazy<std::vector<std::int64_t>> wholes;
  Lazy<std::vector<Time>> times;
};

Column::Column(ColumnContent content, std::shared_ptr<const Origin> origin)
    : content_(std::move(content)), origin_(std::move(origin)), views_(std::make_unique<Views>()) {}

Column::Column(Column&&) noexcept = default;
Column& Column::operator=(Column&&) noexcept = default;
Column::~Column() = default;

const std::shared_ptr<const Cells>& Column::cells() const {
  if (content_.refusal.empty()) return views_->cells.get(content_.cells);
  throw InputError(origin_->path, fmt::format("column {} {}", quote(name()), content_.refusal));
}

CellType Column::type() const {
  return views_->type.get([&] {
    return content_.whole_type ? content_.whole_type(*cells())
                               : cells()->type(origin_->missing).value_or(CellType::Text);
  });
}

std::string_view Column::text(Row row) const {
  const Cells& all = *cells();
  if (const std::optional<std::string_view> text = all.stored_text(row)) {
    return all.is_null(row) ? origin_->missing.null_text() : *text;
  }
  auto& blocks = *views_->spellings.get(
      [&] { return std::make_unique<std::vector<Views::Spellings>>(all.size() / spelling_block + 1); });
  return blocks[row / spelling_block].get([&] {
    const Row first = row - row % spelling_block;
    std::vector<std::string> texts(std::min<std::size_t>(spelling_block, all.size() - first));
    for (Row at = 0; at < texts.size(); ++at) texts[at] = all.spell(first + at);
    return texts;
  })[row % spelling_block];
}

const CodedText& Column::coded() const {
  return views_->coded.get([&] {
    if (origin_->is_file || is_missing_mark(missing_mark)) return cells()->coded();
    // NA is a value here, and nulls must not share its code.
    const auto dictionary = std::make_shared<Dictionary>();
    std::vector<Dictionary::Code> codes(cells()->size());
    for (Row row = 0; row < codes.size(); ++row) {
      codes[row] = cells()->is_null(row) ? dictionary->add(text(row)) : dictionary->add(cells()->spell(row));
    }
    return CodedText{dictionary, std::move(codes)};
  });
}

bool Column::is_missing(Row row) const {
  const Cells& all = *cells();
  if (const std::optional<std::string_view> text = all.stored_text(row))
    return all.is_null(row) || is_missing_mark(*text);
  if (!origin_->missing.hides_numbers()) return false;
  // A float or a long integer is not the double that a mark reads as, so its text decides.
  if (!all.chunks().empty()) return is_missing_mark(all.spell(row));
  double number = 0;
  return origin_->missing.has_number(all.doubles(row, {&number, 1})[0]);
}

bool Column::is_surely_clean() const {
  return views_->is_surely_clean.get([&] { return !origin_->missing.hides_numbers() && cells()->are_surely_finite(); });
}

bool Column::has_missing() const {
  return views_->has_missing.get([&] {
    if (is_surely_clean()) return false;
    Row row = 0;
    while (row < origin_->lines.size() && !is_missing(row)) ++row;
    return row < origin_->lines.size();
  });
}

void Column::refuse(Row row, std::string_view fault) const {
  throw InputError(origin_->path, origin_->lines[row], fmt::format("column {} {}", quote(name()), fault));
}

void Column::require_agreement(Rows used) const {
  if (!content_.disagreeing_line || !content_.refusal.empty()) return;
  for (const Row row : used) {
    const std::uint32_t line = content_.disagreeing_line(row);
    if (line == 0) continue;
    throw InputError(
        origin_->path, line,
        fmt::format("column {0} changes within the {1} that starts {2}, so it can't describe the whole {1}",
                    quote(name()), origin_->joined_unit, origin_->at_line(origin_->lines[row])));
  }
}

void Column::require_text(Rows used) const {
  require_agreement(used);
  if (!has_missing()) return;
  for (const Row row : used) {
    if (!is_missing(row)) continue;
    refuse(row, fmt::format("has a missing value ({})", text(row).empty() ? "an empty cell" : quote(text(row))));
  }
}

std::vector<std::string> Column::values(Rows used) const {
  require_text(used);
  const auto& [dictionary, codes] = coded();
  std::unordered_set<Dictionary::Code> seen;
  std::vector<std::string> distinct;
  for (const Row row : used) {
    if (seen.insert(codes[row]).second) distinct.emplace_back((*dictionary)[codes[row]]);
  }
  std::sort(distinct.begin(), distinct.end(), natural_less);
  return distinct;
}

std::span<const double> Column::doubles(Row first, std::span<double> scratch) const {
  const std::span<const double> values = cells()->doubles(first, scratch);
  if (!origin_->missing.hides_numbers() || !has_missing()) return values;
  for (Row at = 0; at < scratch.size(); ++at) scratch[at] = is_missing(first + at) ? no_number : values[at];
  return scratch;
}

bool Column::are_all_numbers() const {
  return views_->are_all_numbers.get([&] {
    if (is_surely_clean()) return true;
    std::array<double, 512> scratch{};
    for (std::size_t first = 0, size = cells()->size(); first < size; first += scratch.size()) {
      const auto values = doubles(first, std::span(scratch).first(std::min(scratch.size(), size - first)));
      if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); })) return false;
    }
    return true;
  });
}

void Column::require_numbers(Rows used) const {
  require_agreement(used);
  if (const std::optional<AmbiguousNumber>& number = content_.ambiguous_number) {
    throw InputError(origin_->path, number->line,
                     fmt::format("column {} has {}, whose point could mark decimals or thousands; save the table "
                                 "without thousands separators, or with commas between its columns",
                                 quote(name()), quote(number->text)));
  }
  if (are_all_numbers()) return;
  const auto is_number = [&](Row row) {
    double scratch = 0;
    return std::isfinite(doubles(row, {&scratch, 1})[0]);
  };
  for (const Row& row : used) {
    if (is_number(row)) continue;
    require_text({&row, 1});
    const std::string cause = why_no_number(text(row));
    const bool is_under_header =
        origin_->is_file && row + origin_->first_row.value_or(0) == 0 && cells()->size() > 1 && is_number(1);
    refuse(row, fmt::format("has {}, which is not a number{}", quote(text(row)),
                            cause.empty() && is_under_header ? "; if this row holds units, delete it" : cause));
  }
}

std::span<const double> Column::numbers(Rows used) const {
  require_numbers(used);
  const std::span<const double> own = cells()->stored_doubles();
  if (!own.empty() && !(origin_->missing.hides_numbers() && has_missing())) return own;
  return views_->numbers.get([&] {
    std::vector<double> all(cells()->size());
    doubles(0, all);
    return all;
  });
}

void Column::require_type(CellType wanted, std::string_view noun, Rows used) const {
  require_text(used);
  if (type() == wanted) return;
  throw InputError(origin_->path, fmt::format("column {} holds more than {}", quote(name()), noun));
}

std::span<const std::int64_t> Column::wholes(Rows used) const {
  require_type(CellType::Whole, "whole numbers", used);
  if (const auto chunks = cells()->chunks(); chunks.size() == 1) {
    return std::get<std::span<const std::int64_t>>(chunks[0].values);
  }
  return views_->wholes.get([&] { return parse_cells(*cells(), cell_whole); });
}

std::span<const Time> Column::times(Rows used) const {
  require_type(CellType::Time, "times", used);
  return views_->times.get([&] { return parse_cells(*cells(), cell_time); });
}

}  // namespace ceptor
