// Tables in memory as sources of rows.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "dataset/readers/readers.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

class MemorySource : public TableSource {
 public:
  MemorySource(Table table, std::string name, MissingMarks missing)
      : table_(std::move(table)), name_(std::move(name)), missing_(std::move(missing)) {}

  std::vector<std::string> column_names() const override { return table_.column_names(); }
  RawTable whole(const Monitor& /*monitor*/) const override { return rows_of(table_, 0); }
  bool has_parts(std::size_t /*part_bytes*/) const override { return table_.content().part_count > 1; }

  std::vector<std::string> for_each_part(std::size_t /*part_bytes*/, const Monitor& monitor,
                                         const std::function<void(RawTable)>& use) const override {
    Row first_row = 0;
    for (std::size_t at = 0; at < table_.content().part_count; ++at) {
      monitor.check();
      RawTable part = rows_of(table_.content().load_part(at), first_row);
      part.origin.first_row = first_row;
      first_row += part.origin.lines.size();
      if (!part.origin.lines.empty()) use(std::move(part));
    }
    return {};
  }

 private:
  RawTable rows_of(const Table& table, Row first_row) const {
    RawTable rows{{name_, std::vector<std::uint32_t>(table.rows()), false, missing_}, 0, table.content().columns};
    std::iota(rows.origin.lines.begin(), rows.origin.lines.end(), first_row + 1);
    return rows;
  }

  Table table_;
  std::string name_;
  MissingMarks missing_;
};

template <class T>
std::uint64_t hash_values(std::span<const T> values, std::uint64_t seed) {
  return hash_bytes({reinterpret_cast<const char*>(values.data()), values.size_bytes()}, seed);
}

std::uint64_t hash_cells(const Cells& cells, std::uint64_t hash) {
  const std::optional<CellType> type = cells.chunks().empty() ? std::nullopt : cells.type({});
  if (type == CellType::Single || type == CellType::Double) {
    std::vector<double> scratch(cells.size());
    return hash_values(cells.doubles(0, scratch), hash);
  }
  for (Row row = 0; row < cells.size(); ++row) hash = hash_bytes(cells.spell(row), hash);
  return hash;
}

void require_whole_frames(const Sequences& sequences, const std::filesystem::path& name) {
  for (std::size_t row = 0; row < sequences.values.size(); ++row) {
    const std::vector<double>& values = sequences.values[row];
    if (values.empty() || sequences.channels == 0 || values.size() % sequences.channels != 0) {
      throw InputError(name, row + 1,
                       fmt::format("this sequence has {}, but needs one or more whole frames of {}",
                                   counted(values.size(), "value"), counted(sequences.channels, "channel")));
    }
    if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); })) {
      throw InputError(name, row + 1, "this sequence has values that are no finite numbers");
    }
  }
}

}  // namespace

std::shared_ptr<const TableSource> memory_source(Table table, std::string name, MissingMarks missing) {
  return std::make_shared<MemorySource>(std::move(table), std::move(name), std::move(missing));
}

Dataset::Parts framed_individuals(RawTable table, const Table::Content& content, const DataOptions& options,
                                  const Monitor& monitor) {
  Dataset::Parts parts = table_individuals(std::move(table), {}, monitor);
  const std::filesystem::path& name = parts.origin->path;
  // Recordings stand in for the files that `audio` would name.
  refuse_table_options(content.recordings ? DataOptions{.features = options.features,
                                                        .sequence = options.sequence,
                                                        .vectors = options.vectors,
                                                        .start = options.start,
                                                        .end = options.end}
                                          : options,
                       name);
  if (content.sequences) require_whole_frames(*content.sequences, name);
  parts.has_sequences = true;
  parts.frames = content.sequences ? stored_frames(content.sequences)
                                   : sound_frames(content.recordings, parts.origin, options.band, monitor);
  return parts;
}

std::uint64_t table_fingerprint(const Table& table) {
  const Table::Content& content = table.content();
  std::uint64_t hash = content.rows;
  for (std::size_t at = 0; at < content.part_count; ++at) {
    hash = hash_bytes(std::to_string(table_fingerprint(content.load_part(at))), hash);
  }
  for (const ColumnContent& column : content.columns) {
    hash = hash_bytes(column.name, hash);
    if (content.part_count == 0 && column.refusal.empty()) hash = hash_cells(*column.cells(), hash);
  }
  for (std::size_t row = 0; row < content.rows && (content.sequences || content.recordings); ++row) {
    hash = content.sequences
               ? hash_values<double>(content.sequences->values[row], hash + content.sequences->channels)
               : hash_values<float>((*content.recordings)[row].samples, hash + (*content.recordings)[row].rate);
  }
  return hash;
}

}  // namespace ceptor
