// Data from memory: named columns of one length, with a row for each individual.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

// The Arrow C data and stream interfaces. Whatever library makes your arrays defines them.
struct ArrowArray;
struct ArrowArrayStream;
struct ArrowSchema;

namespace ceptor {

/// One channel of sound. Its loudness does not matter.
struct Recording {
  std::vector<float> samples;
  int rate = 0;  ///< In Hz.
};

/// A table takes the options of a CSV file. An error names the data and the row, counted from 1.
/// Copies are cheap and share their cells. Adding what has another number of rows throws `InputError`.
///
///     ceptor::Table scores;
///     scores.add("id", ids).borrow("cat", cat).borrow("animal", animal);
class Table {
 public:
  using Time = std::chrono::sys_time<std::chrono::microseconds>;
  /// Whatever must stay alive for borrowed values to be valid. It is dropped when nothing uses them.
  using Owner = std::shared_ptr<const void>;
  /// Empty, or for each row whether its cell is missing. NaN and text such as "NA" are missing anyway.
  using Missing = std::vector<bool>;

  /// Adds a column that the table owns.
  Table& add(std::string name, std::vector<std::int64_t> values, const Missing& missing = {});
  Table& add(std::string name, std::vector<float> values, const Missing& missing = {});
  Table& add(std::string name, std::vector<double> values, const Missing& missing = {});
  Table& add(std::string name, const std::vector<bool>& values, const Missing& missing = {});
  Table& add(std::string name, const std::vector<Time>& values, const Missing& missing = {});
  Table& add(std::string name, const std::vector<std::string>& values, const Missing& missing = {});

  /// Adds a column with no copy. The values must stay alive and unchanged while the table, a copy of it, or a session
  /// that it is bound to exists.
  Table& borrow(std::string name, std::span<const std::int64_t> values, Owner owner = {}, const Missing& missing = {});
  Table& borrow(std::string name, std::span<const float> values, Owner owner = {}, const Missing& missing = {});
  Table& borrow(std::string name, std::span<const double> values, Owner owner = {}, const Missing& missing = {});

  /// Makes each row a sequence: one frame of `channels` values after another. The columns then describe the sequences.
  Table& set_sequences(std::vector<std::vector<double>> sequences, std::size_t channels);
  /// Makes each row a recording, as the option `audio` does with files.
  Table& set_recordings(std::vector<Recording> recordings);

  /// The record batches of a stream, or a single one (a struct array). These take over their arguments, also if they
  /// throw, and release them when nothing uses the columns. Reals, 64-bit integers and timestamps are not copied.
  static Table from_arrow(ArrowArrayStream* stream);
  static Table from_arrow(ArrowSchema* schema, ArrowArray* batch);

  /// The rows of several tables with these columns, such as Parquet files; `rows` has the size of each. Axioms of one
  /// variable need one part in memory at a time. `load` may be called again for a part, and from another thread.
  static Table from_parts(const std::vector<std::string>& names, const std::vector<std::size_t>& rows,
                          std::function<Table(std::size_t part)> load);

  std::size_t rows() const;
  std::vector<std::string> column_names() const;

  /// For the library's own use.
  struct Content;
  const Content& content() const;

 private:
  std::shared_ptr<Content> content_;
};

/// Where the individuals of some data, or the tuples of a relation, come from.
using DataSource = std::variant<std::filesystem::path, Table>;

/// Takes the names of all columns, and returns those that the theory uses.
using ColumnSelector = std::function<std::vector<std::string>(const std::vector<std::string>& all)>;
/// Reads files and folders that the library does not, such as Parquet. Gives nothing if the path is not one of its own.
using TableReader = std::function<std::optional<Table>(const std::filesystem::path&, const ColumnSelector& select)>;

}  // namespace ceptor
