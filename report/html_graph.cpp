// A layered drawing: each concept stands one column to the right of all that lie within it.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "report/html_pictures.hpp"
#include "report/markup.hpp"
#include "support/text.hpp"

namespace ceptor::report {
namespace {

constexpr std::size_t most_edges = 100, longest_label = 30;
constexpr double row_height = 30, box_height = 22, letter_width = 7.4, margin = 40;

/// Of too many: the violated links, the other doubtful ones, and the inclusions that say where their concepts do
/// belong.
std::vector<Link> chosen_links(const CheckResult& result) {
  if (result.links.size() <= most_edges) return result.links;
  std::vector<Link> chosen;
  const auto choose = [&](Verdict verdict, std::size_t limit, const auto& is_wanted) {
    for (const Link& link : result.links) {
      if (chosen.size() < limit && result.findings[link.assertion].verdict == verdict && is_wanted(link))
        chosen.push_back(link);
    }
  };
  for (const Verdict verdict : {Verdict::Violated, Verdict::Undecided})
    choose(verdict, most_edges / 2, [](const Link&) { return true; });
  std::set<std::string> suspects;
  for (const Link& link : chosen) suspects.insert(link.from);
  choose(Verdict::Holds, most_edges, [&](const Link& link) {
    return link.kind != Link::Kind::Apart && (suspects.empty() || suspects.contains(link.from));
  });
  if (chosen.empty()) chosen.assign(result.links.begin(), result.links.begin() + most_edges);
  return chosen;
}

class GraphLayout {
 public:
  struct Node {
    std::string label;
    std::vector<std::size_t> parents, children;
    std::size_t column = 0;
    double x = 0, y = -1, width = 0;
  };

  explicit GraphLayout(const std::vector<Link>& links)
      : column_gap(std::clamp(6 * static_cast<double>(links.size()), 64.0, 240.0)) {
    for (const Link& link : links) {
      const std::size_t from = add(link.from), to = add(link.to);
      if (link.kind == Link::Kind::Apart || reaches(to, from)) continue;
      nodes[from].parents.push_back(to);
      nodes[to].children.push_back(from);
    }
    for (std::size_t round = 0; round < nodes.size(); ++round) {
      for (const Node& node : nodes) {
        for (const std::size_t parent : node.parents)
          nodes[parent].column = std::max(nodes[parent].column, node.column + 1);
      }
    }
    for (std::size_t n = 0; n < nodes.size(); ++n) {
      if (nodes[n].parents.empty()) place_rows(n);
    }
    place_columns();
  }

  const Node& at(const std::string& label) const { return nodes[index_.at(label)]; }

  std::vector<Node> nodes;
  double column_gap;
  double width = margin, height = 0;

 private:
  std::size_t add(const std::string& label) {
    const auto [entry, is_new] = index_.try_emplace(label, nodes.size());
    if (is_new) nodes.push_back({label});
    return entry->second;
  }

  bool reaches(std::size_t from, std::size_t to) const {
    std::set<std::size_t> seen{from};
    for (std::vector<std::size_t> open{from}; !open.empty();) {
      const Node& node = nodes[open.back()];
      open.pop_back();
      std::copy_if(node.parents.begin(), node.parents.end(), std::back_inserter(open),
                   [&](auto p) { return seen.insert(p).second; });
    }
    return seen.contains(to);
  }

  /// Leaves get a row each, and a parent stands level with the middle of its children if there is room.
  void place_rows(std::size_t n) {
    if (nodes[n].y >= 0) return;
    double sum = 0;
    for (const std::size_t child : nodes[n].children) {
      place_rows(child);
      sum += nodes[child].y;
    }
    double& free = next_free_[nodes[n].column];
    nodes[n].y =
        std::max(free + row_height / 2, sum / static_cast<double>(std::max<std::size_t>(nodes[n].children.size(), 1)));
    free = nodes[n].y + row_height / 2;
    height = std::max(height, free);
  }

  void place_columns() {
    for (const auto& entry : next_free_) {
      double widest = 0;
      for (const Node& node : nodes) {
        if (node.column == entry.first)
          widest = std::max(widest,
                            16 + letter_width * static_cast<double>(display_width(shorten(node.label, longest_label))));
      }
      for (Node& node : nodes) {
        if (node.column != entry.first) continue;
        node.x = width;
        node.width = widest;
      }
      width += widest + column_gap;
    }
  }

  std::map<std::string, std::size_t> index_;
  std::map<std::size_t, double> next_free_;
};

/// Within a column an edge bows outwards: to the left in the first, and to the right in the others.
std::string edge_path(const GraphLayout::Node& from, const GraphLayout::Node& to) {
  const bool is_level = from.column == to.column;
  const auto side = [&](const GraphLayout::Node& a, const GraphLayout::Node& b) {
    return (is_level ? a.column > 0 : a.column < b.column) ? 1 : -1;
  };
  const auto x = [&](const GraphLayout::Node& a, const GraphLayout::Node& b) {
    return a.x + (side(a, b) > 0 ? a.width : 0);
  };
  const double reach =
      is_level ? std::min(1.3 * margin, 16 + std::abs(from.y - to.y) / 5) : std::abs(x(to, from) - x(from, to)) / 2;
  return fmt::format("M{:.0f} {:.0f}C{:.0f} {:.0f} {:.0f} {:.0f} {:.0f} {:.0f}", x(from, to), from.y,
                     x(from, to) + side(from, to) * reach, from.y, x(to, from) + side(to, from) * reach, to.y,
                     x(to, from), to.y);
}

}  // namespace

std::string ontology_graph(const CheckResult& result, const std::string& anchor_prefix) {
  std::vector<Link> links = chosen_links(result);
  const GraphLayout layout(links);
  // What holds is drawn first, and so lies beneath.
  std::stable_partition(links.begin(), links.end(),
                        [&](const Link& link) { return result.findings[link.assertion].verdict == Verdict::Holds; });
  std::string svg = fmt::format(
      "<figure><div class=scroll><svg class=graph width={:.0f} height={:.0f} role=img aria-label='The ontology'>",
      layout.width - layout.column_gap + margin, layout.height);
  for (const std::string_view verdict : verdict_names) {
    svg += fmt::format(
        "<marker id={0}{1} class={1} viewBox='0 0 8 8' refX=8 refY=4 markerWidth=9 markerHeight=9 "
        "markerUnits=userSpaceOnUse orient=auto-start-reverse><path d='M0 0L8 4L0 8z'/></marker>",
        anchor_prefix, verdict);
  }
  for (const Link& link : links) {
    const Finding& finding = result.findings[link.assertion];
    const std::string arrow = fmt::format("url(#{}{})", anchor_prefix, name_of(finding.verdict));
    const std::string ends = link.kind == Link::Kind::Apart ? "stroke-dasharray='5 4'"
                             : link.kind == Link::Kind::Equal
                                 ? fmt::format("marker-start='{0}' marker-end='{0}'", arrow)
                                 : fmt::format("marker-end='{}'", arrow);
    svg +=
        fmt::format("<a href=#{}{}><path class='edge {}' {} d='{}'><title>{}</title></path></a>", anchor_prefix,
                    link.assertion, name_of(finding.verdict), ends, edge_path(layout.at(link.from), layout.at(link.to)),
                    escape_markup(fmt::format("{}: {}; {}", finding.name, name_of(finding.verdict), finding.reason)));
  }
  for (const GraphLayout::Node& node : layout.nodes) {
    svg += fmt::format(
        "<g><title>{}</title><rect x={:.0f} y={:.0f} width={:.0f} height={} rx=5 /><text x={:.0f} "
        "y={:.0f}>{}</text></g>",
        escape_markup(node.label), node.x, node.y - box_height / 2, node.width, box_height, node.x + node.width / 2,
        node.y + 4, escape_markup(shorten(node.label, longest_label)));
  }
  const std::string part = links.size() == result.links.size()
                               ? ""
                               : fmt::format(" {} of {} are shown, those that do not hold first.", links.size(),
                                             counted(result.links.size(), "edge"));
  return svg +
         "</svg></div><figcaption>An arrow says “lies within”, and a dashed line “is apart from”. Thick red ones are "
         "violated, "
         "amber ones undecided." +
         part + "</figcaption></figure>\n";
}

}  // namespace ceptor::report
