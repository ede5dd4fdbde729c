// Columns as comparisons read them. Each view is by row, is made once, and refuses the first cell of its range that
// it can't read.
#pragma once

#include <map>
#include <set>

#include "dataset/dataset.hpp"
#include "logic/eval/spellings.hpp"

namespace ceptor::eval {

inline constexpr std::string_view iso_advice = "write dates as in ISO 8601, like 2023-01-31 or 2023-01-31 23:59";

/// How large numbers get, and whether they are all whole.
struct Extent {
  double magnitude = 0;
  bool is_whole = true;
};

struct TimeView {
  std::vector<Time> exact;
  std::vector<double> seconds;  ///< Rounded, so that times less than a microsecond apart may tie. NaN for no time.
  bool has_fractions = false;
};

double rounded_seconds(Time time);

/// Whether its first cell in the range is one.
bool holds_times(const Column& column, const Subset& range);
/// Whether its numbers are floats of 32 bits.
bool holds_singles(const Column& column, const Dataset& dataset);

/// "FILE:LINE: column 'NAME' has 'CELL', FAULT"
[[noreturn]] void refuse_cell(const Column& column, Row row, std::string_view fault);

class CellValues {
 public:
  const double* numbers(const Column& column, const Subset& range);
  Extent extent(const Column& column, const Subset& range);
  const TimeView& times(const Column& column, const Subset& range);
  /// 1 where the cell is missing.
  const std::uint8_t* missing(const Column& column, const Dataset& dataset);

  /// Equal for equal values, in all columns. All calls must agree on whether near spellings are merged.
  const std::uint32_t* codes(const Column& column, const Subset& range, bool merges_spellings);
  /// Ranks in the order of `<`, for numbers or times.
  const std::uint32_t* ranks(const Column& column, const Subset& range);

  void require_numbers(const Column& column, const Subset& range);
  void require_text(const Column& column, const Subset& range);
  /// Refuses a cell that may be a date but can't be compared with one, such as 1/31/2023 or 20230131.
  void require_iso_dates(const Column& column, const Subset& range);
  const SpellingIndex& spellings(const Column& column);

 private:
  using ColumnRange = std::pair<const Column*, const Subset*>;

  std::map<const Column*, Extent> extents_;
  std::map<const Column*, TimeView> times_;
  std::map<const Column*, std::vector<std::uint8_t>> missing_;
  std::map<const Column*, std::vector<std::uint32_t>> codes_;
  std::map<ColumnRange, std::vector<std::uint32_t>> ranks_;
  std::map<const Column*, SpellingIndex> spellings_;
  std::set<ColumnRange> with_numbers_, with_text_, with_times_, with_iso_dates_;
  Dictionary keys_;
};

}  // namespace ceptor::eval
