#include "dataset/table_content.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "dataset/written_cells.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

void require_flag_for_each(const std::string& name, std::size_t rows, const Table::Missing& missing) {
  if (missing.empty() || missing.size() == rows) return;
  throw InputError(fmt::format("column {} has {}, but {} for missing cells", quote(name), counted(rows, "row"),
                               counted(missing.size(), "flag")));
}

Table& add_cells(Table& table, std::string name, const std::shared_ptr<const Cells>& cells) {
  Table::Content& content = Table::Content::change(table, cells->size(), "column " + quote(name));
  content.columns.push_back(ready_column(std::move(name), cells));
  return table;
}

Table& add_chunk(Table& table, std::string name, CellType type, Chunk chunk, const Table::Missing& missing) {
  require_flag_for_each(name, chunk.size(), missing);
  if (!missing.empty()) {
    const auto both = std::make_shared<std::pair<Table::Owner, std::vector<std::uint8_t>>>(
        std::move(chunk.owner), std::vector<std::uint8_t>(missing.size() / 8 + 1));
    for (std::size_t row = 0; row < missing.size(); ++row) both->second[row / 8] |= missing[row] ? 0U : 1U << row % 8;
    chunk.owner = both;
    chunk.validity = both->second.data();
  }
  return add_cells(table, std::move(name), array_cells(type, {std::move(chunk)}, Table::Time::period::den));
}

}  // namespace

const Table::Content& Table::content() const {
  static const Content nothing;
  return content_ ? *content_ : nothing;
}

Table::Content& Table::Content::change(Table& table, std::size_t rows, const std::string& what) {
  static std::atomic<std::uint64_t> versions = 0;
  if (rows > most_rows) throw InputError(fmt::format("a table has at most {} rows", with_commas(most_rows)));
  std::shared_ptr<Content>& content = table.content_;
  if (content && rows != content->rows) {
    throw InputError(
        fmt::format("the table has {}, but {} has {}", counted(content->rows, "row"), what, with_commas(rows)));
  }
  if (content.use_count() != 1) content = std::make_shared<Content>(table.content());
  content->version = ++versions;
  content->rows = rows;
  content->part_count = 0;
  return *content;
}

std::size_t Table::rows() const { return content().rows; }

std::vector<std::string> Table::column_names() const {
  std::vector<std::string> names(content().columns.size());
  std::ranges::transform(content().columns, names.begin(), &ColumnContent::name);
  return names;
}

Table& Table::borrow(std::string name, std::span<const std::int64_t> values, Owner owner, const Missing& missing) {
  return add_chunk(*this, std::move(name), CellType::Whole, {values, std::move(owner)}, missing);
}

Table& Table::borrow(std::string name, std::span<const float> values, Owner owner, const Missing& missing) {
  return add_chunk(*this, std::move(name), CellType::Single, {values, std::move(owner)}, missing);
}

Table& Table::borrow(std::string name, std::span<const double> values, Owner owner, const Missing& missing) {
  return add_chunk(*this, std::move(name), CellType::Double, {values, std::move(owner)}, missing);
}

Table& Table::add(std::string name, std::vector<std::int64_t> values, const Missing& missing) {
  return add_chunk(*this, std::move(name), CellType::Whole, owned_chunk(std::move(values)), missing);
}

Table& Table::add(std::string name, std::vector<float> values, const Missing& missing) {
  return add_chunk(*this, std::move(name), CellType::Single, owned_chunk(std::move(values)), missing);
}

Table& Table::add(std::string name, std::vector<double> values, const Missing& missing) {
  return add_chunk(*this, std::move(name), CellType::Double, owned_chunk(std::move(values)), missing);
}

Table& Table::add(std::string name, const std::vector<bool>& values, const Missing& missing) {
  const Chunk bytes = owned_chunk(std::vector<std::uint8_t>(values.begin(), values.end()));
  return add_chunk(*this, std::move(name), CellType::Truth, bytes, missing);
}

Table& Table::add(std::string name, const std::vector<Time>& values, const Missing& missing) {
  std::vector<std::int64_t> ticks(values.size());
  std::ranges::transform(values, ticks.begin(), [](Time time) { return time.time_since_epoch().count(); });
  return add_chunk(*this, std::move(name), CellType::Time, owned_chunk(std::move(ticks)), missing);
}

Table& Table::add(std::string name, const std::vector<std::string>& values, const Missing& missing) {
  require_flag_for_each(name, values.size(), missing);
  const auto cells = std::make_shared<WrittenCells>();
  for (std::size_t row = 0; row < values.size(); ++row) {
    const bool is_null = !missing.empty() && missing[row];
    if (!is_null && utf8_length(values[row]) < values[row].size()) {
      throw InputError(fmt::format("row {} of column {} is not UTF-8 text", row + 1, quote(name)));
    }
    cells->add(is_null ? std::nullopt : std::optional<std::string_view>(values[row]));
  }
  return add_cells(*this, std::move(name), cells);
}

Table& Table::set_sequences(std::vector<std::vector<double>> sequences, std::size_t channels) {
  Content& changed = Content::change(*this, sequences.size(), "the list of sequences");
  changed.sequences = std::make_shared<Sequences>(Sequences{std::move(sequences), channels});
  changed.recordings = nullptr;
  return *this;
}

Table& Table::set_recordings(std::vector<Recording> recordings) {
  Content& changed = Content::change(*this, recordings.size(), "the list of recordings");
  changed.recordings = std::make_shared<std::vector<Recording>>(std::move(recordings));
  changed.sequences = nullptr;
  return *this;
}

}  // namespace ceptor
