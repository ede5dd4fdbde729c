// Files, text and tables in memory, to datasets and relations. For a table in memory, messages give its name where a
// file's would give its path, and the row, from 1, where they would give the line.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ceptor/table.hpp"
#include "dataset/dataset.hpp"
#include "dataset/sound/sound.hpp"
#include "support/decoding.hpp"
#include "support/monitor.hpp"

namespace ceptor {

struct DataOptions {
  std::vector<ColumnName> features;  ///< Names and patterns.
  ColumnName id, sequence, audio;
  double band = default_band;  ///< The highest frequency that is heard in sound, in Hz.
  /// Further names and patterns that the header is expected to hold. They help to find it.
  std::vector<std::string> expected;
  /// Columns of classes, which no pattern in `features` matches.
  std::vector<std::string> labels;
  /// A group is a distinct combination of values in these columns.
  std::vector<ColumnName> groups;
  MissingMarks missing;
  bool allows_no_rows = false;

  /// Features are standardised within each distinct combination of values in these columns.
  std::vector<ColumnName> normalise;
  ColumnName spread;
  bool drops_incomplete = false;
  ColumnName vectors;  ///< The path of a .npy file.

  ColumnName start, end;         ///< Columns of seconds.
  ColumnName tier;               ///< Of a TextGrid.
  std::filesystem::path folder;  ///< Of the sound files, from that of the table.
  /// The sound file of each row, where a corpus has found them.
  std::shared_ptr<const std::vector<std::filesystem::path>> sounds;

  /// Whether an individual depends on other rows, or on its place in the whole table.
  bool reshapes() const {
    return !normalise.empty() || !spread.name.empty() || drops_incomplete || !vectors.name.empty();
  }

  /// `expected`, and the columns of the other options.
  std::vector<std::string> named_columns() const;
};

/// About how much of a file's text makes a part.
inline constexpr std::size_t usual_part_bytes = std::size_t{32} << 20U;

class TableSource;
struct Corpus;

/// Data that has been opened, and can be read whole or in parts. Of a table it has read no more than the header.
class DataReader {
 public:
  /// Series, by the extension .ts or a line @data, or else a table.
  DataReader(DecodedFile file, DataOptions options);
  /// What it reads shares the table's cells, and keeps them alive.
  DataReader(Table table, const std::string& name, DataOptions options);
  explicit DataReader(std::shared_ptr<const Corpus> corpus);

  const std::filesystem::path& path() const { return path_; }
  /// Nothing for series and with `spread`, whose columns show when they are read.
  std::optional<std::vector<std::string>> column_names() const;
  /// A hash of the content, which is the same in every process and under any path.
  std::uint64_t fingerprint() const;

  /// The files of a corpus: all that were matched, read or named.
  std::vector<std::filesystem::path> corpus_files() const;

  std::shared_ptr<const Dataset> whole(const Monitor& monitor) const;

  /// Whether each row is an individual with no sequence, and they make more than one part.
  bool has_parts(std::size_t part_bytes) const;
  /// For data that has parts. Gives them to `use` in order, in memory that does not grow with the rows, and returns the
  /// notes. Their lines, ids, values and types are those of `whole`. So are the errors, which come before one of `use`.
  std::vector<std::string> for_each_part(std::size_t part_bytes, const Monitor& monitor,
                                         const std::function<void(std::shared_ptr<const Dataset>)>& use) const;

  /// The tuples of ids in the first columns. An unknown id is refused; a tuple outside the subsets is no part of it.
  Relation relation(const std::vector<const Subset*>& domains, const Monitor& monitor) const;

 private:
  std::shared_ptr<const Dataset> finish(Dataset::Parts parts) const;

  std::filesystem::path path_;
  DataOptions options_;
  std::optional<DecodedFile> file_;
  std::shared_ptr<const Corpus> corpus_;
  Table table_;                                ///< If there is no file.
  std::shared_ptr<const TableSource> source_;  ///< Null for series.
};

/// `named_at` takes the blame if it can't be opened. A workbook is refused by its name.
DecodedFile open_data_file(const std::filesystem::path& path, const Place& named_at = {}, const Monitor& monitor = {});

std::shared_ptr<const Dataset> read_dataset(const std::filesystem::path& path, const DataOptions& options = {},
                                            const Place& named_at = {}, const Monitor& monitor = {});

/// The same for a file's text: `parse_dataset("id,cat\na,0.9\n", "scores.csv")`.
std::shared_ptr<const Dataset> parse_dataset(std::string text, const std::filesystem::path& path,
                                             const DataOptions& options = {}, const Monitor& monitor = {});

std::shared_ptr<const Dataset> table_dataset(const Table& table, const std::string& name,
                                             const DataOptions& options = {}, const Monitor& monitor = {});

}  // namespace ceptor
