#include "dataset/dataset.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "dataset/cell.hpp"
#include "dataset/names.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

std::vector<Row> first_rows(std::size_t count) {
  std::vector<Row> rows(count);
  std::iota(rows.begin(), rows.end(), Row{0});
  return rows;
}

/// Whether its first value that is not missing is a number.
bool looks_numeric(const Column& column) {
  if (!column.content().refusal.empty()) return false;
  Row row = 0;
  while (row < column.cells()->size() && column.is_missing(row)) ++row;
  return row < column.cells()->size() && cell_number(column.text(row));
}

/// The names as a theory would list them, with a pattern for each long run that differs in its last digits alone.
std::vector<std::string> as_patterns(const std::vector<std::string>& names) {
  const auto stem = [](const std::string& name) { return name.substr(0, name.find_last_not_of("0123456789") + 1); };
  std::vector<std::string> patterns;
  for (auto name = names.begin(); name != names.end();) {
    const auto end =
        std::find_if(name, names.end(), [&](const std::string& next) { return stem(next) != stem(*name); });
    const bool is_run = end - name > 3;
    patterns.push_back(fmt::format("\"{}\"", shorten(is_run ? stem(*name) + "*" : *name)));
    name = is_run ? end : name + 1;
  }
  return patterns;
}

}  // namespace

Dataset::Dataset(Parts parts) : parts_(std::move(parts)) {
  for (const Column& column : parts_.columns) column_names_.push_back(column.name());
  for (const ColumnName& group : parts_.groups) groups_.push_back(&column(group.name, group.place));
  if (!parts_.id.name.empty()) require_ids();
}

InputError repeated_id(const Origin& origin, std::string_view column, std::string_view id, std::size_t first_line,
                       std::size_t line) {
  return {origin.path, line,
          fmt::format("the id {} in column {} is also {}; ids must differ", quote(id), quote(column),
                      origin.at_line(first_line))};
}

void Dataset::require_ids() {
  ids_ = &column(parts_.id.name, parts_.id.place);
  ids_->require_text(first_rows(size()));
  if (parts_.origin->first_row) return;
  const std::vector<Dictionary::Code>& codes = ids_->coded().codes;
  for (Row row = 0; row < size(); ++row) {
    if (codes[row] != row) throw repeated_id(*parts_.origin, ids_->name(), id(row), line(codes[row]), line(row));
  }
}

std::string Dataset::id(Row row) const {
  if (ids_ != nullptr) return ids_->cells()->spell(row);
  return std::to_string(first_row() + (parts_.positions.empty() ? row : parts_.positions[row]) + 1);
}

std::optional<Row> Dataset::find_row(std::string_view id) const {
  if (ids_ != nullptr) return ids_->coded().dictionary->find(id);
  const std::int64_t position = std::max<std::int64_t>(cell_whole(id).value_or(0), 0) - first_row();
  if (const std::vector<Row>& kept = parts_.positions; !kept.empty()) {
    const auto found = std::lower_bound(kept.begin(), kept.end(), position - 1);
    return found == kept.end() || *found != position - 1 ? std::nullopt : std::optional<Row>(found - kept.begin());
  }
  return position < 1 || position > std::ssize(*this) ? std::nullopt : std::optional<Row>(position - 1);
}

std::string Dataset::unknown_id(std::string_view id) const {
  const std::string where = fmt::format("'{}' has no id {}", shorten(path().string(), 300), quote(id));
  if (ids_ != nullptr) return fmt::format("{} in column {}", where, quote(ids_->name()));
  if (!parts_.positions.empty()) return where + "; its ids are the positions of the rows that were not dropped";
  return fmt::format("{}; without the option `id`, its ids are the positions 1 to {}", where, size());
}

Row Dataset::row_of(std::string_view id, const Place& asked_at) const {
  if (const std::optional<Row> row = find_row(id)) return *row;
  throw InputError(asked_at, unknown_id(id));
}

const Column& Dataset::column(std::string_view name, const Place& asked_at) const {
  return parts_.columns[find_column(column_names_, {std::string(name), asked_at}, path())];
}

bool Dataset::has_column(std::string_view name) const {
  return std::ranges::count(column_names_, lower_case(name), lower_case) > 0;
}

std::vector<std::string> Dataset::group_names(Rows used) const {
  std::vector<std::string> names(groups_.empty() ? 0 : used.size());
  for (const Column* column : groups_) {
    column->require_text(used);
    for (std::size_t at = 0; at < used.size(); ++at) {
      if (!names[at].empty()) names[at] += '/';
      for (const char letter : column->text(used[at])) {
        // Escaped, so that (a/b, c) and (a, b/c) stay apart.
        if (groups_.size() > 1 && (letter == '/' || letter == '\\')) names[at] += '\\';
        names[at] += letter;
      }
    }
  }
  return names;
}

std::string Dataset::missing_features() const {
  std::vector<std::string> numeric;
  for (const Column& column : parts_.columns) {
    if (&column != ids_ && std::ranges::count(groups_, &column) == 0 && looks_numeric(column))
      numeric.push_back(column.name());
  }
  const std::string lead = fmt::format("learning from '{}' needs its features", shorten(path().string(), 300));
  if (numeric.empty()) return lead + ", but it has no numeric column. For sound files, write: with audio: COLUMN";
  std::vector<std::string> patterns = as_patterns(numeric);
  constexpr std::size_t most_shown = 16;
  if (patterns.size() > most_shown) {
    patterns.resize(most_shown);
    patterns.emplace_back("...");
  }
  return fmt::format("{}. End its `data` line with the numeric columns that are measurements: with features: [{}]",
                     lead, fmt::join(patterns, ", "));
}

void Dataset::require_frames(Rows used, const Place& asked_at) const {
  if (!parts_.frames) throw InputError(asked_at, missing_features());
  const std::scoped_lock lock(loading_);
  run_isolated([&] { parts_.frames->load(used); });
}

std::vector<std::string> Dataset::channel_names() const {
  return parts_.frames ? parts_.frames->channel_names() : std::vector<std::string>();
}

const FrameSource* Dataset::lined_up(const std::vector<std::string>& channels) const {
  const std::scoped_lock lock(loading_);
  const FrameSource* source = nullptr;
  if (parts_.frames) run_isolated([&] { source = parts_.frames->lined_up(channels); });
  return source;
}

std::vector<std::filesystem::path> Dataset::sound_files() const {
  return parts_.frames ? parts_.frames->files() : std::vector<std::filesystem::path>();
}

std::vector<std::string> Dataset::notes() const {
  std::vector<std::string> all = parts_.notes;
  const std::scoped_lock lock(loading_);
  if (parts_.frames) std::ranges::copy(parts_.frames->notes(), std::back_inserter(all));
  return all;
}

Subset whole(std::shared_ptr<const Dataset> dataset) {
  std::vector<Row> rows = first_rows(dataset->size());
  return {std::move(dataset), std::move(rows)};
}

}  // namespace ceptor
