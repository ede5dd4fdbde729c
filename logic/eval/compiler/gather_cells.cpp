#include "logic/eval/compiler/gather_cells.hpp"

#include <algorithm>
#include <array>

#include "support/dispatch.hpp"

namespace ceptor::eval {
namespace {

/// Rows further apart than this are read one by one.
constexpr Row widest_gap = 32;

bool are_consecutive(Rows rows) {
  return rows.back() - rows.front() == rows.size() - 1 && dispatch([rows]() CEPTOR_INLINE {
           Row differences = 0;
           for (std::size_t i = 1; i < rows.size(); ++i) differences |= rows[i] - rows[i - 1] - 1;
           return differences == 0;
         });
}

void read_in_stretches(const Column& column, Rows rows, double* result) {
  if (are_consecutive(rows)) {
    const std::span<const double> cells = column.doubles(rows.front(), {result, rows.size()});
    if (cells.data() != result) std::ranges::copy(cells, result);
    return;
  }
  std::array<double, batch_capacity> room;
  for (std::size_t start = 0, end = 0; start < rows.size(); start = end) {
    const Row first = rows[start];
    ++end;
    while (end < rows.size() && rows[end] >= rows[end - 1] && rows[end] - rows[end - 1] <= widest_gap &&
           rows[end] - first < batch_capacity)
      ++end;
    const std::span<const double> cells = column.doubles(first, {room.data(), rows[end - 1] - first + 1});
    for (std::size_t i = start; i < end; ++i) result[i] = cells[rows[i] - first];
  }
}

}  // namespace

Slot gather_cells(Program& program, const Column& column, const Operand& owner) {
  if (owner.variable == Operand::fixed) return program.constant(cell_at(column, owner.range->rows.front()));
  const auto read = [&column, variable = owner.variable](const Batch& batch, auto /*in*/, auto out) {
    const Rows rows = Rows(batch.rows[variable]).first(batch.size);
    if (rows.empty()) return;
    if (batch.rows.size() == 1) return read_in_stretches(column, rows, out[0]);
    std::ranges::transform(rows, out[0], [all = column.numbers({}).data()](Row row) { return all[row]; });
  };
  return program.add_stateless({.code = Opcode::Gather, .source = &column, .operands = {{nullptr, owner.variable}}}, {},
                               read);
}

double cell_at(const Column& column, Row row) {
  double room = 0;
  return column.doubles(row, {&room, 1}).front();
}

bool is_real_array(const Column& column) {
  const std::span<const Chunk> chunks = column.cells()->chunks();
  if (chunks.empty() || column.content().disagreeing_line) return false;
  return std::holds_alternative<std::span<const float>>(chunks.front().values) ||
         std::holds_alternative<std::span<const double>>(chunks.front().values);
}

}  // namespace ceptor::eval
