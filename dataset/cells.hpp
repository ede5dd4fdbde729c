// How a column's cells are stored: as parsed text (written_cells.hpp), or as typed arrays from memory.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "dataset/cell.hpp"
#include "dataset/dictionary.hpp"
#include "dataset/missing_marks.hpp"

namespace ceptor {

/// An individual's position in its dataset, from 0.
using Row = std::uint32_t;
using Rows = std::span<const Row>;

/// The limit on a table's rows and on a file's lines.
inline constexpr std::size_t most_rows = 4'000'000'000;

/// Consecutive cells in one array, as in Arrow. A truth value is the byte 0 or 1; a time counts ticks since 1970.
struct Chunk {
  std::variant<std::span<const std::int64_t>, std::span<const float>, std::span<const double>,
               std::span<const std::uint8_t>>
      values;
  std::shared_ptr<const void> owner = {};  ///< Keeps `values` and `validity` alive.
  /// Null, or a bit for each cell from `first_bit` on, lowest bits first: 0 where it is missing. NaN is missing too.
  const std::uint8_t* validity = nullptr;
  std::size_t first_bit = 0;

  std::size_t size() const {
    return std::visit([](auto span) { return span.size(); }, values);
  }
  bool is_valid(std::size_t at) const { return validity == nullptr || bit_at(validity, first_bit + at); }
  static bool bit_at(const std::uint8_t* bits, std::size_t at) { return ((bits[at / 8] >> at % 8) & 1U) != 0; }
};

template <class T>
Chunk owned_chunk(std::vector<T> values) {
  const auto owner = std::make_shared<const std::vector<T>>(std::move(values));
  return {std::span<const T>(*owner), owner};
}

/// The text of row r is dictionary[codes[r]]. Codes are numbered in the order of their first rows.
struct CodedText {
  std::shared_ptr<const Dictionary> dictionary;
  std::vector<Dictionary::Code> codes;
};

class Cells {
 public:
  virtual ~Cells() = default;

  virtual std::size_t size() const = 0;
  /// None if all cells are missing.
  virtual std::optional<CellType> type(const MissingMarks& marks) const = 0;
  /// Whether the cell came from memory as missing. It is then spelled NA, whatever the marks are.
  virtual bool is_null(Row row) const = 0;
  /// The cell's text if it is stored as text, which every null is.
  virtual std::optional<std::string_view> stored_text(Row row) const = 0;
  /// The text of any cell.
  virtual std::string spell(Row row) const = 0;
  virtual CodedText coded() const;

  /// The cells from `first` on, as many as `scratch` holds. Not finite where a cell is no number.
  virtual std::span<const double> doubles(Row first, std::span<double> scratch) const = 0;
  /// The same for all cells, if such an array is at hand. Otherwise empty.
  virtual std::span<const double> stored_doubles() const { return {}; }
  /// A quick test, which may fail to see that they are.
  virtual bool are_surely_finite() const { return false; }
  /// Empty unless the cells are typed arrays.
  virtual std::span<const Chunk> chunks() const { return {}; }
};

/// Chunks of one type, or of any numbers under the type Double. A missing cell is spelled NA, a number in the fewest
/// digits, and a time as in ISO 8601.
std::shared_ptr<const Cells> array_cells(CellType type, std::vector<Chunk> chunks, std::int64_t ticks_per_second = 1);

/// The cells of `source` in these rows.
std::shared_ptr<const Cells> picked_cells(std::shared_ptr<const Cells> source, std::vector<Row> rows);

}  // namespace ceptor
