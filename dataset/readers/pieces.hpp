// The rows of a file's body, parsed a piece at a time.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "dataset/readers/decimal_marks.hpp"
#include "dataset/readers/header.hpp"
#include "dataset/written_cells.hpp"

namespace ceptor {

/// Why a line is no row of its own.
enum class Skip : std::uint8_t { Empty, Comment, Header, Continuation };

/// What consecutive rows show, apart from their cells. Lines count from 1 at the start of those rows.
struct Findings {
  struct Lines {
    std::size_t count = 0, first = 0;
  };
  /// An empty line that is as wide as a row, and so may be one whose cells are all missing.
  struct Gap {
    std::size_t line = 0, rows_before = 0;
  };

  explicit Findings(std::size_t width) : signs(width) {}
  void append(const Findings& later);

  std::size_t rows = 0, lines = 0;
  std::size_t last_row = 0, last_row_line = 0;  ///< Its offset in the body, and its line.
  std::vector<DecimalSigns> signs;
  std::array<Lines, 4> skipped;                    ///< By `Skip`.
  std::optional<Gap> gap_at_start, gap_after_row;  ///< The first of each.
};

/// What to do with each column.
struct ColumnUses {
  std::vector<bool> is_converted;
  /// Where a comma is not the separator, it is otherwise taken for a decimal mark.
  std::vector<bool> keeps_commas;
};

struct TablePiece {
  explicit TablePiece(std::size_t width) : columns(width), findings(width) {}
  void append(TablePiece later);

  std::vector<WrittenCells> columns;  ///< Empty for those that are not converted.
  std::vector<std::uint32_t> lines;   ///< Of each row, as in `findings`.
  Findings findings;
  std::size_t end = 0;  ///< The offset in the body after the last row.
  std::string fault;    ///< What stopped the scan, on the line after `findings.lines`.
};

/// The rows that start from the offset `start` in the body, which starts a row, up to `stop`.
TablePiece scan_piece(const Header& header, std::size_t start, std::size_t stop, const ColumnUses& uses);

}  // namespace ceptor
