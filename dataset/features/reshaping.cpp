#include "dataset/features/reshaping.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "dataset/names.hpp"
#include "dataset/readers/npy.hpp"
#include "dataset/readers/table.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

/// Of the table that `spread` makes.
constexpr std::size_t most_spread_cells = 500'000'000;

std::shared_ptr<const Cells> real_cells(std::vector<double> values) {
  return array_cells(CellType::Double, {owned_chunk(std::move(values))});
}

class Reshaper {
 public:
  Reshaper(Dataset::Parts& parts, std::vector<Feature>& features, const DataOptions& options)
      : parts_(parts), features_(features), options_(options) {}

  void add_vectors() {
    const ColumnName& file = options_.vectors;
    const auto matrix = std::make_shared<const NpyMatrix>(read_npy(file.name, file.place));
    if (matrix->rows() != size()) {
      throw InputError(file.name,
                       fmt::format("it has {}, but '{}' has {}; each row needs its vector",
                                   counted(matrix->rows(), "row"), shorten(path().string(), 300), with_commas(size())));
    }
    for (std::size_t at = 0; at < matrix->columns(); ++at) {
      const auto cells = [matrix, at] {
        std::vector<double> values(matrix->rows());
        for (std::size_t row = 0; row < values.size(); ++row) values[row] = matrix->at(row, at);
        return real_cells(std::move(values));
      };
      features_.push_back({parts_.columns.size()});
      put_computed(parts_.columns.size(), {fmt::format("vector_{}", at + 1), cells});
    }
  }

  /// `unit` is what a row stands for.
  void drop_incomplete(std::string_view unit) {
    std::vector<bool> is_dropped(size());
    std::vector<std::string> names;
    for (const Feature& feature : features_) {
      const Column& column = parts_.columns[feature.column];
      if (!column.has_missing()) continue;
      names.push_back(quote(column.name()));
      for (Row row = 0; row < size(); ++row) is_dropped[row] = is_dropped[row] || column.is_missing(row);
    }
    if (names.empty()) return;
    std::vector<Row> kept;
    for (Row row = 0; row < size(); ++row) {
      if (!is_dropped[row]) kept.push_back(row);
    }
    if (kept.empty()) throw InputError(path(), fmt::format("every {} lacks a feature, among {}", unit, listed(names)));
    const std::size_t first = std::find(is_dropped.begin(), is_dropped.end(), true) - is_dropped.begin();
    parts_.notes.push_back(fmt::format("{}: dropped {} of {} for missing features ({}), the first {}", path().string(),
                                       with_commas(size() - kept.size()), counted(size(), unit), listed(names, 4),
                                       parts_.origin->at_line(parts_.origin->lines[first])));
    keep(std::make_shared<const RowRuns>(RowRuns{kept, single_rows(kept.size()).starts}));
    parts_.identity +=
        fmt::format("kept {}\n", hash_of({reinterpret_cast<const char*>(kept.data()), kept.size() * sizeof(Row)}));
    if (options_.sequence.name.empty()) {
      parts_.positions = std::move(kept);
    } else {
      parts_.id = options_.sequence;  // The positions of sequences may have changed.
    }
  }

  /// Lobanov's z = (x - mean) / sd, with the sample's standard deviation. A missing value stays missing.
  void normalise() {
    const RowRuns runs = rows_sharing(columns_named(options_.normalise), size());
    for (const Feature& feature : features_) {
      if (is_text(feature)) continue;
      const Column& column = parts_.columns[feature.column];
      std::vector<double> scores(size(), no_number);
      for (std::size_t run = 0; run < runs.size(); ++run) standardise(column, runs.of(run), scores);
      put_computed(feature.column, ready_column(column.name(), real_cells(std::move(scores))));
    }
  }

  /// Each group becomes a row, and each feature F a column F_V for each value V: the mean of F in those rows.
  void spread() {
    const auto runs = std::make_shared<const RowRuns>(rows_sharing(columns_named(options_.groups), size()));
    const Column& key = column_in(parts_, options_.spread);
    const std::vector<std::string> values = key.values(runs->rows);
    const std::size_t width = values.size() * features_.size();
    if (width > most_columns || width * runs->size() > most_spread_cells) {
      throw InputError(path(), fmt::format("column {} has {}; `spread` makes at most {} columns and {} cells",
                                           quote(key.name()), counted(values.size(), "value"),
                                           with_commas(most_columns), with_commas(most_spread_cells)));
    }
    std::vector<Feature> features;
    std::vector<ColumnContent> added;
    for (const Feature& feature : features_) {
      if (is_text(feature)) {
        features.push_back(feature);
        continue;
      }
      for (ColumnContent& means : group_means(parts_.columns[feature.column], key, values, *runs)) {
        features.push_back({parts_.columns.size() + added.size()});
        added.push_back(std::move(means));
      }
    }
    features_ = std::move(features);
    for (const Column* group : columns_named(options_.groups)) parts_.identity += "spread " + group->name() + '\n';
    parts_.positions.clear();
    if (options_.groups.size() == 1) parts_.id = options_.groups[0];
    Origin origin = origin_of_runs(*parts_.origin, *runs);
    origin.joined_unit = "group";
    replace_columns(std::move(origin), [&, of_rows = parts_.origin](const std::shared_ptr<const Column>& column) {
      return one_cell_per_run(column, runs, of_rows);
    });
    std::set<std::string> names;
    for (const Column& column : parts_.columns) names.insert(column.name());
    for (ColumnContent& column : added) {
      if (!names.insert(column.name).second) {
        throw InputError(path(), fmt::format("`spread` would make a second column {}; rename one", quote(column.name)));
      }
      put_computed(parts_.columns.size(), std::move(column));
    }
  }

 private:
  std::size_t size() const { return parts_.origin->lines.size(); }
  const std::filesystem::path& path() const { return parts_.origin->path; }
  bool is_text(const Feature& feature) const {
    return feature.is_named && holds_categories(parts_.columns[feature.column]);
  }

  std::vector<const Column*> columns_named(const std::vector<ColumnName>& names) const {
    std::vector<const Column*> columns;
    columns.reserve(names.size());
    for (const ColumnName& name : names) columns.push_back(&column_in(parts_, name));
    return columns;
  }

  /// The table's marks of missing values do not apply to what is computed: with `missing: 0`, a z of 0 is a value.
  const std::shared_ptr<const Origin>& computed_origin() {
    if (!computed_origin_) {
      Origin origin = *parts_.origin;
      origin.missing = MissingMarks();
      computed_origin_ = std::make_shared<const Origin>(std::move(origin));
    }
    return computed_origin_;
  }

  void put_computed(std::size_t at, ColumnContent content) {
    Column column(std::move(content), computed_origin());
    computed_.insert(at);
    if (at < parts_.columns.size()) {
      parts_.columns[at] = std::move(column);
    } else {
      parts_.columns.push_back(std::move(column));
    }
  }

  template <class Make>
  void replace_columns(Origin origin, const Make& make) {
    const auto before = std::make_shared<const std::vector<Column>>(std::exchange(parts_.columns, {}));
    parts_.origin = std::make_shared<const Origin>(std::move(origin));
    computed_origin_.reset();
    for (const Column& column : *before) {
      const bool is_computed = computed_.contains(parts_.columns.size());
      parts_.columns.emplace_back(make(std::shared_ptr<const Column>(before, &column)),
                                  is_computed ? computed_origin() : parts_.origin);
    }
  }

  /// `kept` has runs of one row.
  void keep(const std::shared_ptr<const RowRuns>& kept) {
    replace_columns(origin_of_runs(*parts_.origin, *kept), [&](const std::shared_ptr<const Column>& column) {
      ColumnContent content = column->content();
      content.cells = [column, kept] { return picked_cells(column->cells(), kept->rows); };
      if (content.disagreeing_line) {
        content.disagreeing_line = [column, kept](Row row) {
          return column->content().disagreeing_line(kept->rows[row]);
        };
      }
      return content;
    });
  }

  static void standardise(const Column& column, Rows run, std::vector<double>& scores) {
    std::vector<Row> rows;
    std::ranges::copy_if(run, std::back_inserter(rows), [&](Row row) { return !column.is_missing(row); });
    if (rows.empty()) return;
    const std::span<const double> numbers = column.numbers(rows);
    // Measured from the first value, so that a constant has exactly no spread.
    const long double first = numbers[rows[0]], count = static_cast<long double>(rows.size());
    long double mean = 0, squares = 0;
    for (const Row row : rows) mean += (numbers[row] - first) / count;
    for (const Row row : rows) squares += (numbers[row] - first - mean) * (numbers[row] - first - mean);
    if (squares == 0) {
      column.refuse(rows[0], fmt::format("does not vary in the {} that it is normalised within, from here on",
                                         counted(rows.size(), "row")));
    }
    const long double deviation = std::sqrt(squares / (count - 1));
    for (const Row row : rows) scores[row] = static_cast<double>((numbers[row] - first - mean) / deviation);
  }

  static std::vector<ColumnContent> group_means(const Column& column, const Column& key,
                                                const std::vector<std::string>& values, const RowRuns& runs) {
    require_feature(column, false, single_rows(runs.rows.size()).rows);
    const std::span<const double> numbers = column.numbers({});
    const auto& [dictionary, codes] = key.coded();
    std::vector<std::vector<double>> means(dictionary->size(), std::vector<double>(runs.size(), no_number));
    for (std::size_t run = 0; run < runs.size(); ++run) {
      std::vector<std::pair<long double, Row>> sums(means.size());
      for (const Row row : runs.of(run)) {
        auto& [sum, count] = sums[codes[row]];
        sum += numbers[row];
        means[codes[row]][run] = static_cast<double>(sum / ++count);
      }
    }
    std::vector<ColumnContent> columns;
    columns.reserve(values.size());
    for (const std::string& value : values) {
      columns.push_back(
          ready_column(column.name() + '_' + value, real_cells(std::move(means[*dictionary->find(value)]))));
    }
    return columns;
  }

  Dataset::Parts& parts_;
  std::vector<Feature>& features_;
  const DataOptions& options_;
  std::set<std::size_t> computed_;
  std::shared_ptr<const Origin> computed_origin_;
};

}  // namespace

const Column& column_in(const Dataset::Parts& parts, const ColumnName& name) {
  std::vector<std::string> names(parts.columns.size());
  std::ranges::transform(parts.columns, names.begin(), &Column::name);
  return parts.columns[find_column(names, name, parts.origin->path)];
}

void reshape(Dataset::Parts& parts, std::vector<Feature>& features, const DataOptions& options) {
  Reshaper reshaper(parts, features, options);
  if (!options.vectors.name.empty()) reshaper.add_vectors();
  if (options.drops_incomplete) reshaper.drop_incomplete("row");
  if (!options.normalise.empty()) reshaper.normalise();
  if (options.spread.name.empty()) return;
  reshaper.spread();
  if (options.drops_incomplete) reshaper.drop_incomplete("group");
}

}  // namespace ceptor
