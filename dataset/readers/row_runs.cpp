#include "dataset/readers/row_runs.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace ceptor {

RowRuns single_rows(std::size_t count) {
  RowRuns runs{std::vector<Row>(count), std::vector<Row>(count + 1)};
  std::iota(runs.rows.begin(), runs.rows.end(), Row{0});
  std::iota(runs.starts.begin(), runs.starts.end(), Row{0});
  return runs;
}

RowRuns rows_sharing(const std::vector<const Column*>& keys, std::size_t count) {
  RowRuns runs{single_rows(count).rows, {0}};
  std::vector<Row> owners(count);
  for (const Column* key : keys) {
    key->require_text(runs.rows);
    const std::vector<Dictionary::Code>& codes = key->coded().codes;
    std::unordered_map<std::uint64_t, Row> pairs;
    for (Row row = 0; row < count; ++row) {
      owners[row] = pairs.try_emplace(std::uint64_t{owners[row]} << 32U | codes[row], pairs.size()).first->second;
    }
    runs.starts.resize(pairs.size() + 1);
  }
  for (const Row owner : owners) ++runs.starts[owner + 1];
  std::partial_sum(runs.starts.begin(), runs.starts.end(), runs.starts.begin());
  std::stable_sort(runs.rows.begin(), runs.rows.end(), [&](Row a, Row b) { return owners[a] < owners[b]; });
  return runs;
}

ColumnContent one_cell_per_run(const std::shared_ptr<const Column>& column, const std::shared_ptr<const RowRuns>& runs,
                               const std::shared_ptr<const Origin>& origin) {
  ColumnContent result{.name = column->name(),
                       .refusal = column->content().refusal,
                       .ambiguous_number = column->content().ambiguous_number};
  result.cells = [=] {
    std::vector<Row> first_rows(runs->size());
    for (Row run = 0; run < runs->size(); ++run) first_rows[run] = runs->of(run)[0];
    return picked_cells(column->cells(), std::move(first_rows));
  };
  result.disagreeing_line = [=](Row run) {
    const std::vector<Dictionary::Code>& codes = column->coded().codes;
    const Rows rows = runs->of(run);
    const auto other = std::ranges::find_if(rows, [&](Row row) { return codes[row] != codes[rows[0]]; });
    return other == rows.end() ? 0 : origin->lines[*other];
  };
  return result;
}

Origin origin_of_runs(const Origin& origin, const RowRuns& runs) {
  Origin result{origin.path, {}, origin.is_file, origin.missing};
  result.joined_unit = origin.joined_unit;
  for (std::size_t run = 0; run < runs.size(); ++run) result.lines.push_back(origin.lines[runs.of(run)[0]]);
  return result;
}

}  // namespace ceptor
