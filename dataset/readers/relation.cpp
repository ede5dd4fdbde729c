#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "dataset/cell.hpp"
#include "dataset/readers/readers.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

/// R and pandas save a column of whole numbers as 1e+05 or 12.0. From twelve digits on, spreadsheets round that form.
std::optional<Row> row_named_by(std::string_view id, const Dataset& dataset) {
  if (const std::optional<Row> row = dataset.find_row(id)) return row;
  const double number = cell_number(id).value_or(-1);
  const bool is_whole = number >= 0 && number < 1e11 && number == std::floor(number);
  if (!is_whole || has_thousands(id, '.') || id.find_first_of(".+") == std::string_view::npos) return std::nullopt;
  return dataset.find_row(std::to_string(static_cast<std::uint64_t>(number)));
}

/// R and pandas put the numbers of the rows first, in a column without a name.
void drop_row_numbers(RawTable& table, std::size_t arity) {
  if (table.columns.size() <= arity || !table.columns[0].name.empty()) return;
  if (table.columns[0].cells()->type(table.origin.missing).value_or(CellType::Whole) != CellType::Whole) return;
  table.columns.erase(table.columns.begin());
  table.notes.push_back(fmt::format("{}: the first column has no name, and is taken for the numbers of the rows",
                                    table.origin.path.string()));
}

/// A table without a header would lose its first tuple.
void require_relation_header(const RawTable& table, const std::vector<const Subset*>& domains) {
  if (table.columns.size() < domains.size()) {
    const std::string fault =
        fmt::format("the relation needs {} of ids, but the {} has {}", counted(domains.size(), "column"),
                    table.origin.is_file ? "header" : "table", table.columns.size());
    throw table.origin.is_file ? InputError(table.origin.path, table.header_line, fault)
                               : InputError(table.origin.path, fault);
  }
  if (!table.origin.is_file) return;
  for (std::size_t k = 0; k < domains.size(); ++k) {
    if (table.columns[k].name.empty()) {
      throw InputError(table.origin.path, table.header_line,
                       fmt::format("column {} must hold ids, but has no name; name it, or delete it", k + 1));
    }
  }
  for (std::size_t k = 0; k < domains.size(); ++k) {
    if (!row_named_by(table.columns[k].name, *domains[k]->dataset)) return;
  }
  throw InputError(table.origin.path, table.header_line,
                   "this row holds ids; start the table with a header that names its columns otherwise");
}

std::vector<Row> rows_named_by(const Column& ids, const Origin& origin, const Dataset& dataset) {
  const auto& [dictionary, codes] = ids.coded();
  std::vector<Row> rows(codes.size()), by_code;
  for (Row tuple = 0; tuple < rows.size(); ++tuple) {
    if (codes[tuple] == by_code.size()) {
      const std::string_view id = (*dictionary)[codes[tuple]];
      const std::optional<Row> row = row_named_by(id, dataset);
      if (!row) {
        ids.require_text({&tuple, 1});
        throw InputError(origin.path, origin.lines[tuple], dataset.unknown_id(id));
      }
      by_code.push_back(*row);
    }
    rows[tuple] = by_code[codes[tuple]];
  }
  return rows;
}

/// The positions of the distinct tuples within the domains, in the tuples' order.
std::vector<Row> kept_tuples(const std::vector<std::vector<Row>>& rows, const std::vector<const Subset*>& domains) {
  std::vector<Row> tuples(rows[0].size());
  std::iota(tuples.begin(), tuples.end(), Row{0});
  for (std::size_t k = 0; k < domains.size(); ++k) {
    std::vector<bool> is_within(domains[k]->dataset->size());
    for (const Row row : domains[k]->rows) is_within[row] = true;
    std::erase_if(tuples, [&](Row tuple) { return !is_within[rows[k][tuple]]; });
  }
  const auto is_before = [&](Row a, Row b) {
    for (const std::vector<Row>& argument : rows) {
      if (argument[a] != argument[b]) return argument[a] < argument[b];
    }
    return false;
  };
  std::sort(tuples.begin(), tuples.end(), is_before);
  tuples.erase(std::unique(tuples.begin(), tuples.end(), [&](Row a, Row b) { return !is_before(a, b); }), tuples.end());
  return tuples;
}

}  // namespace

Relation relation_of(RawTable table, const std::vector<const Subset*>& domains) {
  drop_row_numbers(table, domains.size());
  require_relation_header(table, domains);
  const auto origin = std::make_shared<const Origin>(std::move(table.origin));
  std::vector<std::vector<Row>> rows;
  for (std::size_t k = 0; k < domains.size(); ++k) {
    rows.push_back(rows_named_by(Column(std::move(table.columns[k]), origin), *origin, *domains[k]->dataset));
  }
  const std::vector<Row> tuples = kept_tuples(rows, domains);
  Relation relation{.notes = std::move(table.notes)};
  for (std::size_t k = 0; k < domains.size(); ++k) {
    relation.domains.push_back(domains[k]->dataset);
    std::vector<Row>& argument = relation.rows.emplace_back(tuples.size());
    std::transform(tuples.begin(), tuples.end(), argument.begin(), [&](Row tuple) { return rows[k][tuple]; });
  }
  return relation;
}

}  // namespace ceptor
