#include "dataset/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "dataset/cell.hpp"

namespace ceptor {
namespace {

class ArrayCells : public Cells {
 public:
  ArrayCells(CellType type, std::vector<Chunk> chunks, std::int64_t ticks_per_second)
      : type_(type), chunks_(std::move(chunks)), ticks_per_second_(ticks_per_second) {
    for (const Chunk& chunk : chunks_) starts_.push_back(starts_.back() + chunk.size());
  }

  std::size_t size() const override { return starts_.back(); }
  CellType type() const override { return type_; }
  std::span<const Chunk> chunks() const override { return chunks_; }

  std::optional<std::string_view> stored_text(Row row) const override {
    const bool is_absent = visit(row, [](bool is_valid, auto value) { return !is_valid || std::isnan(value); });
    return is_absent ? std::optional(missing_mark) : std::nullopt;
  }

  std::string spell(Row row) const override {
    if (const auto mark = stored_text(row)) return std::string(*mark);
    return visit(row, [&](bool, auto value) -> std::string {
      if (type_ == CellType::Truth) return value != 0 ? "true" : "false";
      if (type_ != CellType::Time) return fmt::to_string(value + 0);  // -0 + 0 is 0, so equal numbers spell alike.
      return spell_time(Time::from_ticks(static_cast<std::int64_t>(value), ticks_per_second_));
    });
  }

  std::span<const double> numbers(std::vector<double>& storage) const override {
    if (type_ == CellType::Double && chunks_.size() == 1 && chunks_[0].validity == nullptr) {
      return std::get<std::span<const double>>(chunks_[0].values);
    }
    if (type_ == CellType::Time) return storage = std::vector<double>(size(), no_number);
    storage.reserve(size());
    for (const Chunk& chunk : chunks_) {
      const std::size_t start = storage.size();
      std::visit([&](auto values) { storage.insert(storage.end(), values.begin(), values.end()); }, chunk.values);
      for (std::size_t at = 0; chunk.validity != nullptr && start + at < storage.size(); ++at) {
        if (!chunk.is_valid(at)) storage[start + at] = no_number;
      }
    }
    return storage;
  }

 private:
  template <class Read>
  std::invoke_result_t<Read, bool, double> visit(Row row, const Read& read) const {
    const std::size_t chunk = std::upper_bound(starts_.begin(), starts_.end(), row) - starts_.begin() - 1;
    const std::size_t at = row - starts_[chunk];
    return std::visit([&](auto values) { return read(chunks_[chunk].is_valid(at), values[at]); },
                      chunks_[chunk].values);
  }

  CellType type_;
  std::vector<Chunk> chunks_;
  std::int64_t ticks_per_second_;
  std::vector<std::size_t> starts_{0};
};

class PickedCells : public Cells {
 public:
  PickedCells(std::shared_ptr<const Cells> source, std::vector<Row> rows)
      : source_(std::move(source)), rows_(std::move(rows)) {}

  std::size_t size() const override { return rows_.size(); }
  CellType type() const override { return source_->type(); }
  std::optional<std::string_view> stored_text(Row row) const override { return source_->stored_text(rows_[row]); }
  std::string spell(Row row) const override { return source_->spell(rows_[row]); }

  std::span<const double> numbers(std::vector<double>& storage) const override {
    std::vector<double> scratch;
    const std::span<const double> all = source_->numbers(scratch);
    for (const Row row : rows_) storage.push_back(all[row]);
    return storage;
  }

 private:
  std::shared_ptr<const Cells> source_;
  std::vector<Row> rows_;
};

}  // namespace

CodedText Cells::coded() const {
  const auto dictionary = std::make_shared<Dictionary>();
  std::vector<Dictionary::Code> codes(size());
  for (Row row = 0; row < codes.size(); ++row) codes[row] = dictionary->add(spell(row));
  return {dictionary, std::move(codes)};
}

std::shared_ptr<const Cells> array_cells(CellType type, std::vector<Chunk> chunks, std::int64_t ticks_per_second) {
  return std::make_shared<ArrayCells>(type, std::move(chunks), ticks_per_second);
}

std::shared_ptr<const Cells> picked_cells(std::shared_ptr<const Cells> source, std::vector<Row> rows) {
  return std::make_shared<PickedCells>(std::move(source), std::move(rows));
}

}  // namespace ceptor
