// Delimited text, as people save it, to columns.
#pragma once

#include <memory>

#include "dataset/names.hpp"
#include "dataset/readers/raw_table.hpp"
#include "support/decoding.hpp"

namespace ceptor {

inline constexpr std::size_t most_columns = 100'000;

/// Reads the header, which `expected` helps to find. If any columns are expected, the others are converted only when
/// one is asked for. Decimal commas become points, so that text and ids are those of the same table saved with commas.
std::shared_ptr<const TableSource> open_table(DecodedFile file, const NameFilter& expected, MissingMarks missing);

}  // namespace ceptor
