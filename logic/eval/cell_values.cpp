#include "logic/eval/cell_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/text.hpp"

namespace ceptor::eval {
namespace {

/// `read` of each distinct text, spread over the rows.
template <class Read>
auto by_text(const Column& column, const Read& read) {
  const auto& [texts, codes] = column.coded();
  std::vector<decltype(read(std::string_view()))> distinct, by_row;
  for (Dictionary::Code code = 0; code < texts->size(); ++code) distinct.push_back(read((*texts)[code]));
  by_row.reserve(codes.size());
  for (const Dictionary::Code code : codes) by_row.push_back(distinct[code]);
  return by_row;
}

template <class Precedes>
std::vector<std::uint32_t> ranks_by(const Subset& range, const Precedes& precedes) {
  std::vector<Row> sorted = range.rows;
  if (!std::ranges::is_sorted(sorted, precedes)) std::ranges::sort(sorted, precedes);
  std::vector<std::uint32_t> ranks(range.dataset->size());
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    ranks[sorted[i]] = ranks[sorted[i - 1]] + (precedes(sorted[i - 1], sorted[i]) ? 1 : 0);
  }
  return ranks;
}

}  // namespace

double rounded_seconds(Time time) {
  return static_cast<double>(time.seconds) + static_cast<double>(time.nanoseconds) / 1e9;
}

bool holds_times(const Column& column, const Subset& range) {
  return !range.rows.empty() && cell_time(column.text(range.rows.front()));
}

bool holds_singles(const Column& column, const Dataset& dataset) {
  // Cells that are parsed text never do, and finding their type takes a pass over them.
  return (dataset.has_sequences() || !column.cells()->chunks().empty()) && column.type() == CellType::Single;
}

void refuse_cell(const Column& column, Row row, std::string_view fault) {
  column.refuse(row, fmt::format("has {}, {}", quote(column.text(row)), fault));
}

const double* CellValues::numbers(const Column& column, const Subset& range) {
  require_numbers(column, range);
  return column.numbers({}).data();
}

void CellValues::require_numbers(const Column& column, const Subset& range) {
  if (with_numbers_.contains({&column, &range})) return;
  if (holds_times(column, range)) {
    refuse_cell(column, range.rows.front(),
                "which is a time and not a number; compare it with another time, such as 2023-01-31");
  }
  if (!range.rows.empty() && looks_like_date(column.text(range.rows.front()))) {
    refuse_cell(column, range.rows.front(), fmt::format("which is not a number, nor a time; {}", iso_advice));
  }
  column.require_numbers(range.rows);
  with_numbers_.emplace(&column, &range);
}

Extent CellValues::extent(const Column& column, const Subset& range) {
  const std::span all(numbers(column, range), range.dataset->size());
  const auto [entry, is_new] = extents_.try_emplace(&column);
  if (!is_new) return entry->second;
  Extent extent;
  for (const double number : all) {
    if (!std::isfinite(number)) continue;
    extent.magnitude = std::max(extent.magnitude, std::abs(number));
    extent.is_whole = extent.is_whole && number == std::trunc(number);
  }
  return entry->second = extent;
}

const TimeView& CellValues::times(const Column& column, const Subset& range) {
  require_text(column, range);
  const auto [entry, is_new] = times_.try_emplace(&column);
  TimeView& view = entry->second;
  if (is_new) {
    for (const std::optional<Time>& time : by_text(column, cell_time)) {
      view.exact.push_back(time.value_or(Time()));
      view.seconds.push_back(time ? rounded_seconds(*time) : no_number);
      view.has_fractions = view.has_fractions || view.exact.back().nanoseconds != 0;
    }
  }
  if (with_times_.contains({&column, &range})) return view;
  for (const Row row : range.rows) {
    if (std::isnan(view.seconds[row])) refuse_cell(column, row, fmt::format("which is not a time; {}", iso_advice));
  }
  with_times_.emplace(&column, &range);
  return view;
}

const std::uint8_t* CellValues::missing(const Column& column, const Dataset& dataset) {
  std::vector<std::uint8_t>& known = missing_[&column];
  for (Row row = known.size(); row < dataset.size(); ++row) known.push_back(column.is_missing(row) ? 1 : 0);
  return known.data();
}

const std::uint32_t* CellValues::codes(const Column& column, const Subset& range, bool merges_spellings) {
  require_text(column, range);
  std::vector<std::uint32_t>& known = codes_[&column];
  if (!known.empty()) return known.data();
  const CellType type = column.type();
  if ((type != CellType::Whole && type != CellType::Double) || column.content().ambiguous_number) {
    known = by_text(
        column, [&](std::string_view text) { return keys_.add(merges_spellings ? loose_key(text) : value_key(text)); });
    return known.data();
  }
  const std::span<const double> all = column.numbers({});
  for (Row row = 0; row < all.size(); ++row) {
    known.push_back(
        keys_.add(std::abs(all[row]) < large_magnitude ? value_key(all[row]) : value_key(column.text(row))));
  }
  return known.data();
}

const std::uint32_t* CellValues::ranks(const Column& column, const Subset& range) {
  std::vector<std::uint32_t>& known = ranks_[{&column, &range}];
  if (!known.empty()) return known.data();
  if (holds_times(column, range)) {
    const std::vector<Time>& exact = times(column, range).exact;
    known = ranks_by(range, [&](Row a, Row b) { return exact[a] < exact[b]; });
    return known.data();
  }
  const double* nearest = numbers(column, range);
  known = ranks_by(range, [&](Row a, Row b) {
    if (nearest[a] != nearest[b] || std::abs(nearest[a]) < large_magnitude) return nearest[a] < nearest[b];
    return column.text(a) != column.text(b) &&
           exact_value(nearest[a], column.text(a)) < exact_value(nearest[b], column.text(b));
  });
  return known.data();
}

void CellValues::require_text(const Column& column, const Subset& range) {
  if (with_text_.contains({&column, &range})) return;
  column.require_text(range.rows);
  with_text_.emplace(&column, &range);
}

void CellValues::require_iso_dates(const Column& column, const Subset& range) {
  if (with_iso_dates_.contains({&column, &range})) return;
  const auto is_other_date = by_text(
      column, [](std::string_view text) { return !cell_time(text) && (looks_like_date(text) || cell_number(text)); });
  for (const Row row : range.rows) {
    if (!is_other_date[row] || column.is_missing(row)) continue;
    refuse_cell(column, row, fmt::format("which is not a time; {}", iso_advice));
  }
  with_iso_dates_.emplace(&column, &range);
}

const SpellingIndex& CellValues::spellings(const Column& column) {
  return spellings_.try_emplace(&column, *column.coded().dictionary).first->second;
}

}  // namespace ceptor::eval
