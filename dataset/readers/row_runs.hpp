// Rows that make one individual together: a sequence, or a group that is spread.
#pragma once

#include "dataset/column.hpp"

namespace ceptor {

/// The rows of individual i are rows[starts[i]] up to rows[starts[i + 1]], in the file's order.
struct RowRuns {
  std::vector<Row> rows, starts;

  std::size_t size() const { return starts.size() - 1; }
  Rows of(std::size_t individual) const {
    return Rows(rows).subspan(starts[individual], starts[individual + 1] - starts[individual]);
  }
};

RowRuns single_rows(std::size_t count);

/// The rows that agree in all of `keys`, in the order of their first rows. Refuses a missing key.
RowRuns rows_sharing(const std::vector<const Column*>& keys, std::size_t count);

/// The column with one cell for each run: its first. `origin` is that of the rows.
ColumnContent one_cell_per_run(const std::shared_ptr<const Column>& column, const std::shared_ptr<const RowRuns>& runs,
                               const std::shared_ptr<const Origin>& origin);

/// With the line of each run's first row.
Origin origin_of_runs(const Origin& origin, const RowRuns& runs);

}  // namespace ceptor
