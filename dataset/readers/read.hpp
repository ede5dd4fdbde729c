// Files, or text in memory, to datasets and relations.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "dataset/dataset.hpp"
#include "dataset/sound/sound.hpp"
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
};

/// A .ts file, by its extension, or else a table. `named_at` takes the blame if it can't be opened.
std::shared_ptr<const Dataset> read_dataset(const std::filesystem::path& path, const DataOptions& options = {},
                                            const Place& named_at = {}, const Monitor& monitor = {});

/// The same for a file's text: `parse_dataset("id,cat\na,0.9\n", "scores.csv")`.
std::shared_ptr<const Dataset> parse_dataset(std::string text, const std::filesystem::path& path,
                                             const DataOptions& options = {}, const Monitor& monitor = {});

/// A table whose first columns hold ids. An unknown id is refused; a tuple outside the subsets is no part of it.
Relation read_relation(const std::filesystem::path& path, const std::vector<const Subset*>& domains,
                       const Place& named_at = {}, const Monitor& monitor = {});

}  // namespace ceptor
