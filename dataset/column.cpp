#include "dataset/column.hpp"

#include <fmt/format.h>

#include <algorithm>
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
  /// Where all cells are valid, no request needs a look at its rows.
  struct Numbers {
    std::span<const double> values;
    bool are_finite = false;
  };

  Lazy<std::shared_ptr<const Cells>> cells;
  Lazy<CellType> type;
  Lazy<std::unique_ptr<std::vector<Spellings>>> spellings;
  Lazy<CodedText> coded;
  Lazy<bool> has_missing;
  Lazy<Numbers> numbers;
  std::vector<double> number_storage;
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
  return views_->type.get([&] { return cells()->type(); });
}

std::string_view Column::text(Row row) const {
  const Cells& all = *cells();
  if (const std::optional<std::string_view> text = all.stored_text(row)) return *text;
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
  return views_->coded.get([&] { return cells()->coded(); });
}

bool Column::is_missing(Row row) const {
  const std::optional<std::string_view> text = cells()->stored_text(row);
  return text && ceptor::is_missing(*text);
}

void Column::refuse(Row row, std::string_view fault) const {
  throw InputError(origin_->path, origin_->lines[row], fmt::format("column {} {}", quote(name()), fault));
}

void Column::require_agreement(Rows used) const {
  if (!content_.disagreeing_line || !content_.refusal.empty()) return;
  for (const Row row : used) {
    const std::uint32_t line = content_.disagreeing_line(row);
    if (line == 0) continue;
    throw InputError(origin_->path, line,
                     fmt::format("column {} changes within the sequence that starts {}, so it can't describe the whole "
                                 "sequence",
                                 quote(name()), origin_->at_line(origin_->lines[row])));
  }
}

void Column::require_text(Rows used) const {
  require_agreement(used);
  const bool has_missing = views_->has_missing.get([&] {
    Row row = 0;
    while (row < origin_->lines.size() && !is_missing(row)) ++row;
    return row < origin_->lines.size();
  });
  if (!has_missing) return;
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

std::span<const double> Column::numbers(Rows used) const {
  require_agreement(used);
  if (const std::optional<Row> row = content_.ambiguous_number) {
    refuse(*row, fmt::format("has {}, whose point could mark decimals or thousands; save the table without thousands "
                             "separators, or with commas between its columns",
                             quote(text(*row))));
  }
  const auto [values, are_finite] = views_->numbers.get([&] {
    const std::span<const double> all = cells()->numbers(views_->number_storage);
    const auto finite = std::ranges::count_if(all, [](double value) { return std::isfinite(value); });
    return Views::Numbers{all, finite == std::ssize(all)};
  });
  if (are_finite) return values;
  for (const Row& row : used) {
    if (std::isfinite(values[row])) continue;
    require_text({&row, 1});
    const std::string cause = why_no_number(text(row));
    const bool is_under_header = origin_->is_file && row == 0 && values.size() > 1 && std::isfinite(values[1]);
    refuse(row, fmt::format("has {}, which is not a number{}", quote(text(row)),
                            cause.empty() && is_under_header ? "; if this row holds units, delete it" : cause));
  }
  return values;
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
