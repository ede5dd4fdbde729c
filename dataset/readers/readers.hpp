// The steps that DataReader takes.
#pragma once

#include "dataset/readers/raw_table.hpp"
#include "dataset/readers/read.hpp"
#include "dataset/table_content.hpp"
#include "support/hash.hpp"

namespace ceptor {

/// The rows of a table in memory.
std::shared_ptr<const TableSource> memory_source(Table table, std::string name, MissingMarks missing);

/// The rows of a table, or its sequences of rows, as individuals.
Dataset::Parts table_individuals(RawTable table, const DataOptions& options, const Monitor& monitor);

/// The same for a table in memory that has its own sequences or recordings.
Dataset::Parts framed_individuals(RawTable table, const Table::Content& content, const DataOptions& options,
                                  const Monitor& monitor);

/// Whether the text starts as a .ts file does.
bool holds_series(std::string_view text);
/// The series of a .ts file.
Dataset::Parts series_individuals(const DecodedFile& file, const MissingMarks& missing, const Monitor& monitor);

/// Frames that are in memory already.
std::unique_ptr<FrameSource> stored_frames(std::shared_ptr<const Sequences> sequences);

/// For data that has its own sequences.
void refuse_table_options(const DataOptions& options, const std::filesystem::path& path);

/// The tuples of ids in a table's first columns.
Relation relation_of(RawTable table, const std::vector<const Subset*>& domains);

/// The hash of a sequence that goes on with `bytes`.
inline std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t so_far) {
  return hash_of({reinterpret_cast<const char*>(&so_far), sizeof so_far}) + hash_of(bytes);
}

std::uint64_t table_fingerprint(const Table& table);

}  // namespace ceptor
