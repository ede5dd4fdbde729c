// The steps that the readers of files and of memory share.
#pragma once

#include "dataset/readers/read.hpp"
#include "dataset/readers/table.hpp"
#include "dataset/table_content.hpp"

namespace ceptor {

/// A workbook is refused by its name.
TextFile open_data_file(const std::filesystem::path& path, const Place& named_at, const Monitor& monitor);

/// The rows of a table, or its sequences of rows, as individuals.
Dataset::Parts table_individuals(RawTable table, const DataOptions& options, const Monitor& monitor);

/// The series of a .ts file.
Dataset::Parts series_individuals(const TextFile& file, const Monitor& monitor);

/// Frames that are in memory already.
std::unique_ptr<FrameSource> stored_frames(std::shared_ptr<const Sequences> sequences);

/// For data that has its own sequences.
void refuse_table_options(const DataOptions& options, const std::filesystem::path& path);

/// Applies the options `id` and `group`. `source` is the identity of the file or table.
std::shared_ptr<const Dataset> finish_dataset(Dataset::Parts parts, const DataOptions& options,
                                              const std::string& source);

/// The tuples of ids in a table's first columns.
Relation relation_of(RawTable table, const std::vector<const Subset*>& domains);

}  // namespace ceptor
