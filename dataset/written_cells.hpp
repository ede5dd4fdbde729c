// Cells that were given as text. Each is parsed once, and can be spelled again exactly as it was written.
//
// A number is kept as its value and its format, if printing the one in the other gives its text back: 1.50 is 1.5 with
// two decimals. Every other cell, such as cat, NA, 007 or an integer of 19 digits, is kept in a dictionary. Values,
// formats and codes each take memory only if they vary. While a column's numbers are all short decimals, their digits
// stand in for their values. So scores like 0.1234 take 4 or 5 bytes a cell, other numbers 8 or 9, and labels 4.
#pragma once

#include "dataset/cells.hpp"
#include "dataset/compact_array.hpp"

namespace ceptor {

class WrittenCells final : public Cells {
 public:
  static constexpr std::size_t batch_size = 256;
  static constexpr std::uint8_t unparsed = 255;

  /// About how many cells there will be.
  void expect(std::size_t count);
  /// From 1 to `batch_size` cells, each given by at most 9 digits and its decimals (-12.50 is -1250 with 2), or by its
  /// text where `decimals` is `unparsed`. It overwrites the first two arguments.
  void add(std::span<std::int32_t> digits, std::span<std::uint8_t> decimals, const std::string_view* texts);
  /// Nothing is a null.
  void add(std::optional<std::string_view> cell);
  void append(WrittenCells other);

  /// Whether some cell is neither a number nor missing.
  bool has_words(const MissingMarks& marks) const;

  std::size_t size() const override { return size_; }
  std::optional<CellType> type(const MissingMarks& marks) const override;
  bool is_null(Row row) const override;
  std::optional<std::string_view> stored_text(Row row) const override;
  std::string spell(Row row) const override;
  CodedText coded() const override;
  std::span<const double> doubles(Row first, std::span<double> scratch) const override;
  std::span<const double> stored_doubles() const override { return numbers_.stored(); }
  bool are_surely_finite() const override { return dictionary_->size() == 0; }

 private:
  double number(Row row) const;
  void widen();

  std::size_t size_ = 0;
  bool is_wide_ = false;  ///< Whether `numbers_` has taken over from `digits_`.
  CompactArray<std::int32_t> digits_;
  CompactArray<double> numbers_;
  CompactArray<std::uint8_t> formats_;
  CompactArray<Dictionary::Code> codes_;  ///< Only of the cells in the dictionary.
  std::shared_ptr<Dictionary> dictionary_ = std::make_shared<Dictionary>();
};

}  // namespace ceptor
