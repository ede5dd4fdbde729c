#include "report/comparison_pictures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/html_pictures.hpp"
#include "report/markup.hpp"
#include "support/text.hpp"

namespace ceptor::report {
namespace {

/// Hues a golden angle apart, so that any few that follow each other differ.
std::string set_colour(std::size_t set) {
  return fmt::format("hsl({:.0f} 68% {}%)", std::fmod(212 + 137.5 * static_cast<double>(set), 360),
                     set % 2 == 0 ? 40 : 48);
}

std::string set_label(const SetComparison& result, std::size_t set) {
  return escape_markup(shorten(result.sets[set].name, 24));
}

/// The sets as the tree has them, from top to bottom.
std::vector<std::size_t> leaf_order(const SetComparison& result) {
  std::vector<std::size_t> order, waiting{2 * result.sets.size() - 2};
  while (!waiting.empty()) {
    const std::size_t node = waiting.back();
    waiting.pop_back();
    if (node < result.sets.size()) {
      order.push_back(node);
    } else {
      const SetComparison::Branch& branch = result.tree[node - result.sets.size()];
      waiting.insert(waiting.end(), {branch.right, branch.left});
    }
  }
  return order;
}

std::string dendrogram(const SetComparison& result, const std::vector<std::size_t>& order) {
  constexpr double left = 24, span = 300, label_width = 190;
  const double step = order.size() > 24 ? 14 : 30, bottom = step * static_cast<double>(order.size()) + 8;
  const double greatest = std::max(0.1, std::ceil(10 * result.tree.back().distance) / 10);
  const auto x_of = [&](double distance) { return left + span * (1 - distance / greatest); };
  std::vector<std::array<double, 2>> points(order.size());
  std::string svg;
  for (std::size_t i = 0; i < order.size(); ++i) {
    points[order[i]] = {x_of(0), step * (static_cast<double>(i) + 0.5)};
    svg += fmt::format("<text x={} y={:.1f} style='text-anchor:start;fill:{}'>{}</text>", x_of(0) + 8,
                       points[order[i]][1] + 4, set_colour(order[i]), set_label(result, order[i]));
  }
  for (const SetComparison::Branch& branch : result.tree) {
    const std::array<double, 2> a = points[branch.left], b = points[branch.right];
    const double x = x_of(branch.distance), y = (a[1] + b[1]) / 2;
    svg += fmt::format("<path class=axis d='M{:.1f} {:.1f}H{:.1f}V{:.1f}H{:.1f}'{}/>", a[0], a[1], x, b[1], b[0],
                       branch.support < result.confidence ? " stroke-dasharray='3 3'" : " stroke-width='1.8'");
    if (&branch != &result.tree.back()) {
      svg += fmt::format("<text x={:.1f} y={:.1f} style='text-anchor:end;font-size:10px'>{:.0f}</text>", x - 3, y - 3,
                         100 * branch.support);
    }
    points.push_back({x, y});
  }
  svg += fmt::format("<path class=axis d='M{} {}h{}'/>", left, bottom, span);
  for (const double tick : {0.0, greatest / 2, greatest}) {
    svg += fmt::format("<path class=axis d='M{0:.1f} {1}v4'/><text x={0:.1f} y={2}>{3:.2g}</text>", x_of(tick), bottom,
                       bottom + 18, tick);
  }
  return fmt::format(
      "<figure><svg width={} height={} role=img>{}</svg><figcaption>Average linkage by distance. A number is the "
      "branch's support in per cent; a dashed branch is not supported.</figcaption></figure>\n",
      left + span + label_width, bottom + 24, svg);
}

std::string distance_heat_map(const SetComparison& result, const std::vector<std::size_t>& order) {
  std::vector<std::vector<const SetComparison::Pair*>> pairs(order.size(),
                                                             std::vector<const SetComparison::Pair*>(order.size()));
  for (const SetComparison::Pair& pair : result.pairs) pairs[pair.a][pair.b] = pairs[pair.b][pair.a] = &pair;
  std::vector<std::string> names;
  names.reserve(order.size());
  for (const std::size_t set : order) names.push_back(result.sets[set].name);
  return shaded_table(names, "The distance in per cent. Pairs in grey are not shown to be distinct.",
                      [&](std::size_t row, std::size_t column) {
                        const SetComparison::Pair* pair = pairs[order[row]][order[column]];
                        if (pair == nullptr) return Shade{0, 0, "", names[row], true};
                        const BoundedDegree& far = pair->distance;
                        return Shade{far.value, 212, fmt::format("{:.0f}", 100 * far.value),
                                     fmt::format("{} and {}: {:.2f} ({:.2f} to {:.2f})", names[row], names[column],
                                                 far.value, far.bounds.low, far.bounds.high),
                                     !pair->is_distinct};
                      });
}

std::string unit_map(const SetComparison& result) {
  constexpr double half = 220;
  constexpr std::size_t most_dots = 4000;
  double reach = 1e-9;
  for (const SetComparison::Set& set : result.sets) {
    for (const auto& [x, y] : set.map) reach = std::max({reach, std::abs(x), std::abs(y)});
  }
  const auto pixel = [&](double coordinate) { return half + (half - 8) * coordinate / reach; };
  std::string dots, labels;
  std::vector<std::array<double, 2>> taken;
  for (std::size_t k = 0; k < result.sets.size(); ++k) {
    const auto& map = result.sets[k].map;
    std::array<double, 2> mean{};
    dots += fmt::format("<g fill='{}' opacity=.55><title>{}</title>", set_colour(k), set_label(result, k));
    for (std::size_t i = 0; i < map.size(); ++i) {
      for (const int axis : {0, 1}) mean[axis] += map[i][axis] / static_cast<double>(map.size());
      if (i % (1 + map.size() * result.sets.size() / most_dots) != 0) continue;
      dots += fmt::format("<circle cx={:.1f} cy={:.1f} r='3.5'/>", pixel(map[i][0]), pixel(-map[i][1]));
    }
    dots += "</g>";
    std::array<double, 2> at{pixel(mean[0]), pixel(-mean[1]) + 4};
    const auto covers = [&](const auto& other) {
      return std::abs(other[0] - at[0]) < 80 && std::abs(other[1] - at[1]) < 12;
    };
    for (int moves = 0; moves < 3 && std::ranges::any_of(taken, covers); ++moves) at[1] += 12;
    taken.push_back(at);
    labels += fmt::format(
        "<text x={:.1f} y={:.1f} "
        "style='fill:{};font-weight:700;stroke:#fff;stroke-width:3;paint-order:stroke'>{}</text>",
        at[0], at[1], set_colour(k), set_label(result, k));
  }
  return fmt::format(
      "<figure><svg width={0} height={0} role=img style='border:1px solid #dde2e8'>{1}{2}</svg><figcaption>Each unit, "
      "along "
      "the two directions in which all vary most. These see no set, so sets may differ in "
      "others.</figcaption></figure>\n",
      2 * half, dots, labels);
}

}  // namespace

std::string comparison_pictures(const SetComparison& result) {
  const std::vector<std::size_t> order = leaf_order(result);
  return fmt::format(
      "<div class=pictures><div><h2>Tree</h2>{}<h2>Distances</h2>{}</div><div><h2>Map</h2>{}</div></div>\n",
      dendrogram(result, order), distance_heat_map(result, order), unit_map(result));
}

}  // namespace ceptor::report
