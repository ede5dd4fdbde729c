// The reader of each format, between which read.cpp chooses.
#pragma once

#include "dataset/readers/read.hpp"
#include "dataset/readers/table.hpp"

namespace ceptor {

/// The text of a data file. A workbook is refused by its name.
std::string read_data_text(const std::filesystem::path& path, const Place& named_at);

/// The rows of a table, or its sequences of rows, as individuals.
Dataset::Parts table_individuals(NamedCells table, const DataOptions& options, const Monitor& monitor);

/// The series of a .ts file.
Dataset::Parts series_individuals(std::string text, const std::filesystem::path& path, const Monitor& monitor);

/// Frames that are in memory already.
std::unique_ptr<FrameSource> stored_frames(std::vector<std::vector<double>> sequences, std::size_t channels);

/// The MFCCs of the sound files that a column names. The column must outlive them.
std::unique_ptr<FrameSource> sound_frames(const Column& files, std::shared_ptr<const Origin> origin, double band,
                                          Monitor monitor);

}  // namespace ceptor
