// The individuals of one file: their ids and columns, and the numbers that learning sees.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/error.hpp"

namespace ceptor {

/// An individual's position in its dataset, from 0.
using Row = std::uint32_t;
using Rows = std::span<const Row>;

/// A missing value is an error only where it is used, so each view of a column names the rows that will be read.
class Column {
 public:
  const std::string& name() const;
  std::string_view text(Row row) const;

  /// Refuses the first of `used` that is missing, with its line and this column.
  void require_text(Rows used) const;

  /// The whole column, indexed by row. Refuses the first of `used` that is missing or no finite number.
  /// It is parsed once, and lives as long as the dataset.
  std::span<const double> numbers(Rows used) const;
};

/// An individual's values, one frame after another. A table row is one frame.
struct Frames {
  std::span<const double> values;
  std::size_t channels = 0;

  std::size_t length() const { return values.size() / channels; }
};

/// Every const function may be called from several threads.
class Dataset {
 public:
  const std::filesystem::path& path() const;
  std::size_t size() const;

  std::string id(Row row) const;
  /// Where the individual starts in the file.
  std::size_t line(Row row) const;
  /// Refuses an unknown id at `asked_at`.
  Row row_of(std::string_view id, const Place& asked_at) const;

  std::vector<std::string> column_names() const;
  /// By its exact name, or else ignoring case. Refuses an unknown one at `asked_at`, with a suggestion.
  const Column& column(std::string_view name, const Place& asked_at) const;
  /// The column of the `group` option, or null.
  const Column* groups() const;

  /// Whether individuals are sequences (of a .ts file, `sequence` or `audio`) rather than rows.
  bool has_sequences() const;
  /// Makes `frames` valid for these rows, reading sound if need be. Refuses a missing value, and at `asked_at` a table
  /// without `features` or `audio`.
  void require_frames(Rows used, const Place& asked_at) const;
  Frames frames(Row row) const;
  std::vector<std::string> channel_names() const;

  /// What a report should say about the reading, such as how many missing values were interpolated.
  std::vector<std::string> notes() const;
};

/// Some individuals of a dataset.
struct Subset {
  std::shared_ptr<const Dataset> dataset;
  std::vector<Row> rows;  ///< Ascending.
};

/// A crisp relation. Every tuple that it does not list is false.
struct Relation {
  std::vector<std::shared_ptr<const Dataset>> domains;
  /// rows[k][t] is argument k of tuple t. The tuples are distinct and sorted.
  std::vector<std::vector<Row>> rows;
};

}  // namespace ceptor
