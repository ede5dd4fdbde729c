// What `features`, `sequence` and `audio` make of a table. An individual is a run of rows: one, unless `sequence`
// joins those that share a value.
#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "dataset/names.hpp"
#include "dataset/readers/readers.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

/// The rows of individual i are rows[starts[i]] up to rows[starts[i + 1]], in the file's order.
struct RowRuns {
  std::vector<Row> rows, starts;

  std::size_t size() const { return starts.size() - 1; }
  Rows of(std::size_t individual) const {
    return Rows(rows).subspan(starts[individual], starts[individual + 1] - starts[individual]);
  }
};

RowRuns single_rows(std::size_t count) {
  RowRuns runs{std::vector<Row>(count), std::vector<Row>(count + 1)};
  std::iota(runs.rows.begin(), runs.rows.end(), Row{0});
  std::iota(runs.starts.begin(), runs.starts.end(), Row{0});
  return runs;
}

/// In the order of their first rows.
RowRuns rows_sharing(const Column& key, std::size_t count) {
  RowRuns runs{single_rows(count).rows, {0}};
  key.require_text(runs.rows);
  const std::vector<Dictionary::Code>& owners = key.coded().codes;
  runs.starts.resize(key.coded().dictionary->size() + 1);
  for (const Dictionary::Code owner : owners) ++runs.starts[owner + 1];
  std::partial_sum(runs.starts.begin(), runs.starts.end(), runs.starts.begin());
  std::stable_sort(runs.rows.begin(), runs.rows.end(), [&](Row a, Row b) { return owners[a] < owners[b]; });
  return runs;
}

/// The column with one cell for each run: its first.
ColumnContent one_cell_per_run(const std::shared_ptr<const Column>& column, const std::shared_ptr<const RowRuns>& runs,
                               const std::shared_ptr<const Origin>& origin) {
  ColumnContent result{.name = column->name(),
                       .refusal = column->content().refusal,
                       .ambiguous_number = column->content().ambiguous_number};
  result.cells = [=] {
    std::vector<Row> first_rows(runs->size());
    for (Row run = 0; run < runs->size(); ++run) first_rows[run] = runs->of(run)[0];
    return picked_cells(column->cells(), std::move(first_rows));
  };
  result.disagreeing_line = [=](Row run) {
    const std::vector<Dictionary::Code>& codes = column->coded().codes;
    const Rows rows = runs->of(run);
    const auto other = std::ranges::find_if(rows, [&](Row row) { return codes[row] != codes[rows[0]]; });
    return other == rows.end() ? 0 : origin->lines[*other];
  };
  return result;
}

class FeatureFrames : public FrameSource {
 public:
  /// The dataset that owns this keeps `features` alive.
  FeatureFrames(std::vector<const Column*> features, std::shared_ptr<const RowRuns> runs)
      : features_(std::move(features)), runs_(std::move(runs)) {}

  std::vector<std::string> channel_names() const override {
    std::vector<std::string> names;
    names.reserve(features_.size());
    for (const Column* feature : features_) names.push_back(feature->name());
    return names;
  }

  void load(Rows used) override {
    std::vector<Row> rows;
    for (const Row individual : used)
      rows.insert(rows.end(), runs_->of(individual).begin(), runs_->of(individual).end());
    // The columns lie in one array, so this refuses the leftmost one with a fault.
    for (const Column* feature : std::set<const Column*>(features_.begin(), features_.end())) feature->numbers(rows);
    if (!values_.empty()) return;
    std::vector<std::span<const double>> numbers;
    numbers.reserve(features_.size());
    for (const Column* feature : features_) numbers.push_back(feature->numbers({}));
    values_.reserve(runs_->rows.size() * numbers.size());
    for (const Row row : runs_->rows) {
      for (const std::span<const double> column : numbers) values_.push_back(column[row]);
    }
  }

  Frames frames(Row row) const override {
    const std::size_t channels = features_.size();
    return {std::span(values_).subspan(runs_->starts[row] * channels, runs_->of(row).size() * channels), channels};
  }

 private:
  std::vector<const Column*> features_;
  std::shared_ptr<const RowRuns> runs_;
  std::vector<double> values_;
};

/// Whether the theory uses the column to name, join or classify rows.
bool describes_rows(const std::string& column, const DataOptions& options) {
  const auto is_column = [lower = lower_case(column)](const std::string& name) { return lower_case(name) == lower; };
  return is_column(options.id.name) || is_column(options.sequence.name) ||
         std::ranges::any_of(options.groups, is_column, &ColumnName::name) ||
         std::any_of(options.labels.begin(), options.labels.end(), is_column);
}

std::vector<const Column*> feature_columns(const std::vector<Column>& columns, const std::vector<std::string>& names,
                                           const DataOptions& options, const std::filesystem::path& path) {
  std::vector<const Column*> features;
  std::vector<bool> is_taken(columns.size());
  for (const ColumnName& wanted : options.features) {
    for (const std::size_t at : find_columns(names, wanted, path)) {
      if (is_taken[at] || (is_pattern(wanted.name) && describes_rows(names[at], options))) continue;
      is_taken[at] = true;
      features.push_back(&columns[at]);
    }
  }
  if (features.empty() && !options.features.empty()) {
    throw InputError(options.features[0].place, "only ids, groups and classes match, and they are no features");
  }
  return features;
}

/// Makes each run an individual of `parts`. Its new columns keep those of the rows alive, at the same addresses.
void join_rows(Dataset::Parts& parts, const std::shared_ptr<const RowRuns>& runs) {
  const auto origin =
      std::make_shared<Origin>(Origin{parts.origin->path, {}, parts.origin->is_file, parts.origin->missing});
  for (std::size_t run = 0; run < runs->size(); ++run) origin->lines.push_back(parts.origin->lines[runs->of(run)[0]]);
  const auto of_rows = std::make_shared<const std::vector<Column>>(std::exchange(parts.columns, {}));
  for (const Column& column : *of_rows) {
    parts.columns.emplace_back(one_cell_per_run({of_rows, &column}, runs, parts.origin), origin);
  }
  parts.origin = origin;
}

}  // namespace

Dataset::Parts table_individuals(RawTable table, const DataOptions& options, const Monitor& monitor) {
  const std::filesystem::path path = table.origin.path;
  const std::size_t count = table.origin.lines.size();
  Dataset::Parts parts{std::make_shared<const Origin>(std::move(table.origin))};
  parts.notes = std::move(table.notes);
  std::vector<std::string> names;
  for (ColumnContent& column : table.columns) {
    if (column.name.empty()) continue;
    names.push_back(column.name);
    parts.columns.emplace_back(std::move(column), parts.origin);
  }
  if (count == 0 && !options.allows_no_rows)
    throw InputError(path, table.header_line, "the table has no rows below its header");
  const auto column = [&](const ColumnName& name) -> const Column& {
    return parts.columns[find_column(names, name, path)];
  };
  const bool is_joined = !options.sequence.name.empty(), is_sound = !options.audio.name.empty();
  parts.has_sequences = is_joined || is_sound;
  if (is_sound) {
    parts.frames = sound_frames(column(options.audio), parts.origin, options.band, monitor);
    return parts;
  }
  std::vector<const Column*> features = feature_columns(parts.columns, names, options, path);
  if (features.empty() && !is_joined) return parts;
  const auto runs =
      std::make_shared<const RowRuns>(is_joined ? rows_sharing(column(options.sequence), count) : single_rows(count));
  if (is_joined) {
    parts.identity = column(options.sequence).name();
    join_rows(parts, runs);
  }
  if (!features.empty()) parts.frames = std::make_unique<FeatureFrames>(std::move(features), runs);
  return parts;
}

}  // namespace ceptor
