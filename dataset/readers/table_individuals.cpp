// What the options make of a table. An individual is a run of rows: one, unless `sequence` joins those that share a
// value.
#include <algorithm>
#include <utility>

#include "dataset/features/feature_frames.hpp"
#include "dataset/features/reshaping.hpp"
#include "dataset/names.hpp"
#include "dataset/readers/readers.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

/// Whether the theory uses the column to name, join or classify rows.
bool describes_rows(const std::string& column, const DataOptions& options) {
  const auto is_column = [lower = lower_case(column)](const std::string& name) { return lower_case(name) == lower; };
  return is_column(options.id.name) || is_column(options.sequence.name) || is_column(options.spread.name) ||
         std::ranges::any_of(options.groups, is_column, &ColumnName::name) ||
         std::ranges::any_of(options.normalise, is_column, &ColumnName::name) ||
         std::any_of(options.labels.begin(), options.labels.end(), is_column);
}

std::vector<Feature> feature_columns(const std::vector<std::string>& names, const DataOptions& options,
                                     const std::filesystem::path& path) {
  std::vector<Feature> features;
  std::vector<bool> is_taken(names.size());
  for (const ColumnName& wanted : options.features) {
    for (const std::size_t at : find_columns(names, wanted, path)) {
      if (is_taken[at] || (is_pattern(wanted.name) && describes_rows(names[at], options))) continue;
      is_taken[at] = true;
      features.push_back({at, !is_pattern(wanted.name)});
    }
  }
  if (features.empty() && !options.features.empty()) {
    throw InputError(options.features[0].place, "only ids, groups and classes match, and they are no features");
  }
  return features;
}

/// Makes each run an individual of `parts`. Its new columns keep those of the rows alive, at the same addresses.
void join_rows(Dataset::Parts& parts, const std::shared_ptr<const RowRuns>& runs) {
  const auto origin = std::make_shared<const Origin>(origin_of_runs(*parts.origin, *runs));
  const auto of_rows = std::make_shared<const std::vector<Column>>(std::exchange(parts.columns, {}));
  for (const Column& column : *of_rows) {
    parts.columns.emplace_back(one_cell_per_run({of_rows, &column}, runs, parts.origin), origin);
  }
  parts.origin = origin;
}

/// Common Voice lists bare names, of files in the folder `clips`.
std::filesystem::path sound_folder(const Dataset::Parts& parts, const Column& files, const DataOptions& options) {
  std::filesystem::path own = parts.origin->path.parent_path();
  if (!options.folder.empty()) return own / options.folder;
  std::error_code is_absent;
  const bool is_common_voice = files.name() == "path" && !parts.origin->lines.empty() &&
                               std::ranges::count(parts.columns, "client_id", &Column::name) > 0 &&
                               !std::filesystem::exists(own / files.text(0), is_absent) &&
                               std::filesystem::is_directory(own / "clips", is_absent);
  return is_common_voice ? own / "clips" : own;
}

SoundFiles sound_files_of(const Dataset::Parts& parts, const DataOptions& options) {
  const auto column = [&](const ColumnName& name) { return name.name.empty() ? nullptr : &column_in(parts, name); };
  const Column& names = column_in(parts, options.audio);
  SoundFiles files{&names, options.sounds, column(options.start), column(options.end)};
  if (files.paths) return files;
  const std::filesystem::path folder = sound_folder(parts, names, options);
  std::vector<std::filesystem::path> paths(parts.origin->lines.size());
  for (Row row = 0; row < paths.size(); ++row) {
    std::string name(names.text(row));
    std::replace(name.begin(), name.end(), '\\', '/');  // As a table made on Windows has them.
    paths[row] = folder / name;
  }
  files.paths = std::make_shared<const std::vector<std::filesystem::path>>(std::move(paths));
  return files;
}

}  // namespace

Dataset::Parts table_individuals(RawTable table, const DataOptions& options, const Monitor& monitor) {
  const std::filesystem::path path = table.origin.path;
  Dataset::Parts parts{std::make_shared<const Origin>(std::move(table.origin))};
  parts.notes = std::move(table.notes);
  std::vector<std::string> names;
  for (ColumnContent& column : table.columns) {
    if (column.name.empty()) continue;
    names.push_back(column.name);
    parts.columns.emplace_back(std::move(column), parts.origin);
  }
  if (parts.origin->lines.empty() && !options.allows_no_rows)
    throw InputError(path, table.header_line, "the table has no rows below its header");
  const bool is_joined = !options.sequence.name.empty(), is_sound = !options.audio.name.empty();
  parts.has_sequences = is_joined || is_sound;
  if (is_sound) {
    parts.frames = sound_frames(sound_files_of(parts, options), parts.origin, options.band, monitor);
    return parts;
  }
  std::vector<Feature> features = feature_columns(names, options, path);
  reshape(parts, features, options);
  if (features.empty() && !is_joined) return parts;
  const std::size_t count = parts.origin->lines.size();
  const auto runs = std::make_shared<const RowRuns>(
      is_joined ? rows_sharing({&column_in(parts, options.sequence)}, count) : single_rows(count));
  if (!features.empty()) parts.frames = feature_frames(parts, std::move(features), runs);
  if (is_joined) {
    parts.identity += column_in(parts, options.sequence).name();
    join_rows(parts, runs);
  }
  return parts;
}

}  // namespace ceptor
