#include "dataset/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>

#include "support/parallel.hpp"

namespace ceptor {
namespace {

template <class T>
bool are_finite(std::span<const T> values) {
  std::atomic<bool> are_all = true;
  if constexpr (std::is_floating_point_v<T>) {
    constexpr std::size_t slice = std::size_t{1} << 17U;
    for_each_index(values.size() / slice + 1, [&](std::size_t at) {
      unsigned faults = 0;  // With no early exit, the loop is vectorised.
      for (const T value : values.subspan(at * slice, std::min(slice, values.size() - at * slice))) {
        faults |= std::abs(value) <= std::numeric_limits<T>::max() ? 0U : 1U;
      }
      if (faults != 0) are_all = false;
    });
  }
  return are_all;
}

class ArrayCells : public Cells {
 public:
  ArrayCells(CellType type, std::vector<Chunk> chunks, std::int64_t ticks_per_second)
      : type_(type), chunks_(std::move(chunks)), ticks_per_second_(ticks_per_second) {
    for (const Chunk& chunk : chunks_) starts_.push_back(starts_.back() + chunk.size());
  }

  std::size_t size() const override { return starts_.back(); }
  std::optional<CellType> type(const MissingMarks& /*marks*/) const override { return type_; }
  std::span<const Chunk> chunks() const override { return chunks_; }

  bool is_null(Row row) const override {
    return visit(row, [](bool is_valid, auto value) { return !is_valid || std::isnan(value); });
  }

  std::optional<std::string_view> stored_text(Row row) const override {
    return is_null(row) ? std::optional(missing_mark) : std::nullopt;
  }

  std::string spell(Row row) const override {
    if (const auto mark = stored_text(row)) return std::string(*mark);
    return visit(row, [&](bool, auto value) -> std::string {
      if (type_ == CellType::Truth) return value != 0 ? "true" : "false";
      if (type_ != CellType::Time) return fmt::to_string(value + 0);  // -0 + 0 is 0, so equal numbers spell alike.
      return spell_time(Time::from_ticks(static_cast<std::int64_t>(value), ticks_per_second_));
    });
  }

  std::span<const double> doubles(Row first, std::span<double> scratch) const override {
    if (const auto own = stored(first, scratch.size()); !own.empty()) return own;
    for (std::size_t done = 0; done < scratch.size();) {
      const std::size_t index = chunk_of(first + done), start = first + done - starts_[index];
      const Chunk& chunk = chunks_[index];
      const std::span<double> out = scratch.subspan(done, std::min(scratch.size() - done, chunk.size() - start));
      std::visit([&](auto values) { std::copy_n(&values[start], out.size(), out.data()); }, chunk.values);
      for (std::size_t at = 0; chunk.validity != nullptr && at < out.size(); ++at) {
        if (!chunk.is_valid(start + at)) out[at] = no_number;
      }
      done += out.size();
    }
    if (type_ == CellType::Time) std::ranges::fill(scratch, no_number);
    return scratch;
  }

  std::span<const double> stored_doubles() const override { return stored(0, size()); }

  bool are_surely_finite() const override {
    if (type_ == CellType::Time || std::ranges::any_of(chunks_, &Chunk::validity)) return false;
    std::atomic<bool> are_all = true;
    for_each_index(chunks_.size(), [&](std::size_t at) {
      if (!std::visit([](auto values) { return are_finite(values); }, chunks_[at].values)) are_all = false;
    });
    return are_all;
  }

 private:
  std::size_t chunk_of(std::size_t row) const { return std::ranges::upper_bound(starts_, row) - starts_.begin() - 1; }

  std::span<const double> stored(std::size_t first, std::size_t count) const {
    if (count == 0) return {};
    const std::size_t index = chunk_of(first);
    const auto* values = std::get_if<std::span<const double>>(&chunks_[index].values);
    if (values == nullptr || chunks_[index].validity != nullptr || first + count > starts_[index + 1]) return {};
    return values->subspan(first - starts_[index], count);
  }

  template <class Read>
  std::invoke_result_t<Read, bool, double> visit(Row row, const Read& read) const {
    const std::size_t chunk = chunk_of(row), at = row - starts_[chunk];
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
  std::optional<CellType> type(const MissingMarks& marks) const override { return source_->type(marks); }
  bool is_null(Row row) const override { return source_->is_null(rows_[row]); }
  std::optional<std::string_view> stored_text(Row row) const override { return source_->stored_text(rows_[row]); }
  std::string spell(Row row) const override { return source_->spell(rows_[row]); }

  std::span<const double> doubles(Row first, std::span<double> scratch) const override {
    for (std::size_t at = 0; at < scratch.size(); ++at) {
      scratch[at] = source_->doubles(rows_[first + at], scratch.subspan(at, 1))[0];
    }
    return scratch;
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
