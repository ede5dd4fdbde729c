// A table whose rows lie in several others, which are loaded when they are needed.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "dataset/table_content.hpp"
#include "dataset/written_cells.hpp"
#include "support/error.hpp"
#include "support/lazy.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

/// The part with exactly these columns.
Table checked_part(const Table& part, std::size_t index, std::size_t rows, const std::vector<std::string>& names) {
  if (part.rows() != rows) {
    throw InputError(
        fmt::format("part {} of the table has {}, not {}", index + 1, counted(part.rows(), "row"), with_commas(rows)));
  }
  Table checked;
  Table::Content& content = Table::Content::change(checked, rows, "a part");
  const std::vector<ColumnContent>& columns = part.content().columns;
  for (std::size_t at = 0; rows > 0 && at < names.size(); ++at) {
    const bool is_in_place = at < columns.size() && columns[at].name == names[at];
    const auto found = is_in_place ? columns.begin() + at : std::ranges::find(columns, names[at], &ColumnContent::name);
    if (found == columns.end())
      throw InputError(fmt::format("part {} of the table has no column {}", index + 1, quote(names[at])));
    content.columns.push_back(*found);
  }
  return checked;
}

std::shared_ptr<const Cells> joined_column(const std::vector<Table>& parts, std::size_t at) {
  std::vector<std::shared_ptr<const Cells>> pieces;
  std::vector<Chunk> chunks;
  std::optional<CellType> type;
  bool are_arrays = true;
  for (const Table& part : parts) {
    if (part.rows() == 0) continue;
    const ColumnContent& column = part.content().columns[at];
    if (!column.refusal.empty()) throw InputError(fmt::format("column {} {}", quote(column.name), column.refusal));
    const Cells& cells = *pieces.emplace_back(column.cells());
    are_arrays = are_arrays && !cells.chunks().empty();
    type = common_type(type, cells.type({}));
    chunks.insert(chunks.end(), cells.chunks().begin(), cells.chunks().end());
  }
  if (pieces.size() == 1) return pieces[0];
  // Times may count in other ticks from part to part.
  if (are_arrays && type && type != CellType::Time && type != CellType::Text)
    return array_cells(*type, std::move(chunks));
  const auto joined = std::make_shared<WrittenCells>();
  for (const auto& cells : pieces) {
    for (Row row = 0; row < cells->size(); ++row) {
      joined->add(cells->is_null(row) ? std::nullopt : std::optional(cells->spell(row)));
    }
  }
  return joined;
}

}  // namespace

Table Table::from_parts(const std::vector<std::string>& names, const std::vector<std::size_t>& rows,
                        std::function<Table(std::size_t)> load) {
  Table table;
  Content& content = Content::change(table, std::accumulate(rows.begin(), rows.end(), std::size_t{0}), "its parts");
  content.part_count = rows.size();
  content.load_part = [load = std::move(load), names, rows](std::size_t at) {
    return checked_part(load(at), at, rows[at], names);
  };
  const auto all_parts = [made = std::make_shared<Lazy<std::vector<Table>>>(), count = rows.size(),
                          load_part =
                              std::make_shared<decltype(load)>(content.load_part)]() -> const std::vector<Table>& {
    return made->get([&] {
      std::vector<Table> parts(count);
      for (std::size_t at = 0; at < count; ++at) parts[at] = (*load_part)(at);
      return parts;
    });
  };
  for (std::size_t at = 0; at < names.size(); ++at) {
    content.columns.push_back({names[at], [all_parts, at] { return joined_column(all_parts(), at); }});
  }
  return table;
}

}  // namespace ceptor
