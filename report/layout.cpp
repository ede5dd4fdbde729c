#include "report/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "support/text.hpp"

namespace ceptor::report {

std::string Style::paint(std::string_view text, Tone tone) const {
  constexpr std::array<std::string_view, 6> codes{"", "32", "1;31", "33", "2", "1"};
  if (!has_colour || tone == Tone::Plain || text.empty()) return printable(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", codes[static_cast<std::size_t>(tone)], printable(text));
}

std::vector<std::string> align(const std::vector<std::vector<Cell>>& rows, const Style& style) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], display_width(row[i].text));
  }
  std::vector<std::string> lines;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string text = style.paint(row[i].text, row[i].tone);
      const std::string padding(widths[i] - display_width(row[i].text), ' ');
      line += (i == 0 ? "" : "  ") + (row[i].is_right_aligned ? padding + text : text + padding);
    }
    line.erase(line.find_last_not_of(' ') + 1);
    lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace ceptor::report
