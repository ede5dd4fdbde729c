// Tables in memory to datasets and relations. Messages give `name` where a file's would give its path, and the row,
// from 1, where they would give the line.
#pragma once

#include "ceptor/table.hpp"
#include "dataset/readers/read.hpp"

namespace ceptor {

/// The dataset shares the table's cells, and keeps them alive.
std::shared_ptr<const Dataset> table_dataset(const Table& table, const std::string& name,
                                             const DataOptions& options = {}, const Monitor& monitor = {});

/// The table's first columns hold ids, as for `read_relation`.
Relation table_relation(const Table& table, const std::string& name, const std::vector<const Subset*>& domains);

}  // namespace ceptor
