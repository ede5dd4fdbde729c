#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "report/html_pictures.hpp"
#include "report/markup.hpp"
#include "support/text.hpp"

namespace ceptor::report {

std::string shaded_table(const std::vector<std::string>& names, const std::string& caption,
                         const std::function<Shade(std::size_t, std::size_t)>& cell) {
  std::string html =
      fmt::format("<figure><div class=scroll><table class='shaded{}'><tr><th>", names.size() > 24 ? " dense" : "");
  for (const std::string& name : names) {
    html += fmt::format("<th class=top><span{}>{}</span>", name.size() > 2 ? " class=turned" : "",
                        escape_markup(shorten(name, 28)));
  }
  for (std::size_t row = 0; row < names.size(); ++row) {
    html += fmt::format("<tr><th>{}", escape_markup(shorten(names[row], 28)));
    for (std::size_t column = 0; column < names.size(); ++column) {
      const Shade shade = cell(row, column);
      html += fmt::format("<td style='background:hsl({} {}% {:.0f}%){}' title='{}'>{}", shade.hue,
                          shade.is_grey ? 0 : 62, 98 - 60 * shade.strength, shade.strength > 0.6 ? ";color:#fff" : "",
                          escape_markup(shade.title), shade.text);
    }
  }
  return html + fmt::format("</table></div><figcaption>{}</figcaption></figure>\n", escape_markup(caption));
}

std::string inclusion_heat_map(const InclusionTable& table) {
  const std::string caption = fmt::format("The degree of row ≤ column, in per cent, {}.",
                                          table.space.empty() ? "for given conceptors" : "in the space " + table.space);
  return shaded_table(table.names, caption, [&](std::size_t row, std::size_t column) {
    const double degree = table.pairs[row][column].degree;
    return Shade{degree, 212, degree < 0.1 ? "" : fmt::format("{:.0f}", 100 * degree),
                 fmt::format("{} ≤ {}: {:.3f}", table.names[row], table.names[column], degree)};
  });
}

std::string confusion_matrix(const Recognition& recognition) {
  constexpr std::size_t most_classes = 40;
  const auto& counts = recognition.confusion;
  std::vector<std::size_t> shown(counts.size()), mistakes(counts.size());
  for (std::size_t a = 0; a < counts.size(); ++a) {
    for (std::size_t b = 0; b < counts.size(); ++b) mistakes[a] += a == b ? 0 : counts[a][b] + counts[b][a];
  }
  std::iota(shown.begin(), shown.end(), 0);
  std::stable_sort(shown.begin(), shown.end(), [&](std::size_t a, std::size_t b) { return mistakes[a] > mistakes[b]; });
  shown.resize(std::min(shown.size(), most_classes));
  std::sort(shown.begin(), shown.end());
  std::vector<std::string> names;
  names.reserve(shown.size());
  for (const std::size_t k : shown) names.push_back(recognition.classes[k]);
  const std::string caption =
      fmt::format("Training individuals of each row's class that were taken for each column's, when left out{}.",
                  shown.size() < counts.size() ? fmt::format("; the {} most confused classes", shown.size()) : "");
  return shaded_table(names, caption, [&](std::size_t row, std::size_t column) {
    const auto& line = counts[shown[row]];
    const std::size_t count = line[shown[column]];
    const double share = count == 0 ? 0 : static_cast<double>(count) / std::accumulate(line.begin(), line.end(), 0.0);
    return Shade{std::sqrt(share), row == column || count == 0 ? 212 : 4, count == 0 ? "" : std::to_string(count),
                 fmt::format("{} taken for {}: {}", names[row], names[column], count)};
  });
}

std::string degree_histogram(const Finding& finding) {
  constexpr double width = 300, height = 64, left = 6;
  const std::vector<std::uint64_t>& bins = finding.histogram;
  const auto scaled = [](std::uint64_t count) { return std::log1p(static_cast<double>(count)); };
  const double tallest = scaled(*std::max_element(bins.begin(), bins.end())),
               step = 1 / static_cast<double>(bins.size());
  const double threshold = finding.bound.value_or(0.5);
  std::string svg = "<figure class=histogram><svg width=312 height=84 role=img aria-label='Instances by degree'>";
  for (std::size_t i = 0; i < bins.size(); ++i) {
    if (bins[i] == 0) continue;
    const double from = static_cast<double>(i) * step, bar = std::max(2.0, height * scaled(bins[i]) / tallest);
    svg += fmt::format(
        "<rect class={} x={:.0f} y={:.0f} width={:.0f} height={:.0f}><title>{:.2f} to {:.2f}: {}</title></rect>",
        from + step / 2 < threshold ? "low" : "high", left + from * width, 2 + height - bar, step * width - 1, bar,
        from, from + step, counted(bins[i], "instance"));
  }
  svg += fmt::format("<path class=axis d='M{0} {1}h{2}M{3:.0f} 0V{1}'/>", left, height + 2.5, width,
                     left + threshold * width);
  for (const double tick : {0.0, 0.5, 1.0})
    svg += fmt::format("<text x={:.0f} y=80>{}</text>", left + tick * width, tick);
  return svg + "</svg><figcaption>Instances by degree (log scale)</figcaption></figure>";
}

}  // namespace ceptor::report
