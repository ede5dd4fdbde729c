// Cells that were given as text. Each is parsed once, and can be spelled again exactly as it was written.
//
// A number is kept as its value and its format, if printing the one in the other gives its text back: 1.50 is 1.5 with
// two decimals. Every other cell, such as cat, NA, 007 or an integer of 19 digits, is kept in a dictionary. Values,
// formats and codes each take memory only if they vary, so scores take 8 or 9 bytes a cell, and labels 4.
#pragma once

#include "dataset/cells.hpp"
#include "dataset/compact_array.hpp"

namespace ceptor {

class WrittenCells final : public Cells {
 public:
  static constexpr std::size_t batch_size = 64;

  /// About how many cells there will be.
  void expect(std::size_t count);
  /// From 1 to `batch_size` cells. A full batch takes a third of the time of adding them one by one.
  void add(std::span<const std::string_view> cells);
  void add(std::string_view cell) { add(std::span(&cell, 1)); }
  void append(WrittenCells other);

  std::size_t size() const override { return size_; }
  CellType type() const override;
  std::optional<std::string_view> stored_text(Row row) const override;
  std::string spell(Row row) const override;
  std::span<const double> numbers(std::vector<double>& storage) const override;
  CodedText coded() const override;

 private:
  std::size_t size_ = 0;
  CompactArray<double> numbers_;
  CompactArray<std::uint8_t> formats_;
  CompactArray<Dictionary::Code> codes_;  ///< Only of the cells in the dictionary.
  std::shared_ptr<Dictionary> dictionary_ = std::make_shared<Dictionary>();
};

}  // namespace ceptor
