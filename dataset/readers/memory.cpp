#include "dataset/readers/memory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "dataset/readers/readers.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

RawTable raw_table(const Table::Content& content, const std::string& name) {
  RawTable table{{name, std::vector<std::uint32_t>(content.rows), false}, 0, content.columns};
  std::iota(table.origin.lines.begin(), table.origin.lines.end(), 1U);
  return table;
}

void require_whole_frames(const Sequences& sequences, const std::string& name) {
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

std::shared_ptr<const Dataset> table_dataset(const Table& table, const std::string& name, const DataOptions& options,
                                             const Monitor& monitor) {
  const Table::Content& content = table.content();
  if (content.rows == 0) throw InputError(name, "the table has no rows");
  const bool has_frames = content.sequences || content.recordings;
  Dataset::Parts parts = table_individuals(raw_table(content, name), has_frames ? DataOptions() : options, monitor);
  if (has_frames) {
    // Recordings stand in for the files that `audio` would name.
    refuse_table_options(
        content.recordings ? DataOptions{.features = options.features, .sequence = options.sequence} : options, name);
    if (content.sequences) require_whole_frames(*content.sequences, name);
    parts.has_sequences = true;
    parts.frames = content.sequences ? stored_frames(content.sequences)
                                     : sound_frames(content.recordings, parts.origin, options.band, monitor);
  }
  return finish_dataset(std::move(parts), options, fmt::format("table {}", content.version));
}

Relation table_relation(const Table& table, const std::string& name, const std::vector<const Subset*>& domains) {
  if (const std::size_t width = table.content().columns.size(); width < domains.size()) {
    throw InputError(name, fmt::format("the relation needs {} of ids, but the table has {}",
                                       counted(domains.size(), "column"), width));
  }
  return relation_of(raw_table(table.content(), name), domains);
}

}  // namespace ceptor
