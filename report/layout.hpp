// Colour and columns for text reports.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ceptor::report {

enum class Tone : std::uint8_t { Plain, Good, Bad, Unsure, Faint, Strong };

struct Style {
  bool has_colour = false;

  /// The text made printable, and coloured on a terminal.
  std::string paint(std::string_view text, Tone tone) const;
};

struct Cell {
  std::string text;
  Tone tone = Tone::Plain;
  bool is_right_aligned = false;
};

/// One line for each row, without its line break, with the columns aligned two spaces apart.
std::vector<std::string> align(const std::vector<std::vector<Cell>>& rows, const Style& style);

}  // namespace ceptor::report
