#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "ceptor/report.hpp"
#include "report/comparison_pictures.hpp"
#include "report/html_page.hpp"
#include "report/json.hpp"
#include "report/layout.hpp"
#include "report/markup.hpp"
#include "support/text.hpp"

namespace ceptor::report {
namespace {

/// Newick reads an underscore outside quotes as a space.
std::string newick_name(const std::string& name) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '-' || letter == '.';
  };
  if (std::ranges::all_of(name, is_plain)) return name;
  std::string quoted = "'";
  for (const char letter : printable(name)) quoted.append(letter == '\'' ? 2 : 1, letter);
  return quoted + "'";
}

/// A node stands at half its distance, so the path between two sets is as long as their distance in the tree.
std::string newick(const SetComparison& result) {
  std::vector<std::pair<std::string, double>> nodes;
  nodes.reserve(2 * result.sets.size());
  for (const SetComparison::Set& set : result.sets) nodes.emplace_back(newick_name(set.name), 0);
  for (const SetComparison::Branch& branch : result.tree) {
    const auto child = [&](std::size_t node) {
      return fmt::format("{}:{:.4f}", nodes[node].first, std::max(0.0, branch.distance / 2 - nodes[node].second));
    };
    const std::string support = &branch == &result.tree.back() ? "" : fmt::format("{:.2f}", branch.support);
    nodes.emplace_back(fmt::format("({},{}){}", child(branch.left), child(branch.right), support), branch.distance / 2);
  }
  return nodes.back().first + ";";
}

std::string comparison_title(const SetComparison& result) {
  std::vector<std::string> sets;
  sets.reserve(result.sets.size());
  for (const SetComparison::Set& set : result.sets)
    sets.push_back(fmt::format("{} ({})", shorten(set.name), with_commas(set.units)));
  return fmt::format("At {:.6g}% confidence. Units: {}", 100 * result.confidence, listed(sets, 12));
}

/// Nearest first.
std::vector<std::vector<Cell>> pair_rows(const SetComparison& result) {
  std::vector<std::vector<Cell>> rows(1);
  for (const char* heading :
       {"a", "b", "distance", "distinct", "a within b", "b within a", "a less b, in deviations"}) {
    rows[0].push_back({heading, Tone::Faint});
  }
  std::vector<SetComparison::Pair> pairs = result.pairs;
  std::ranges::stable_sort(pairs, {}, [](const SetComparison::Pair& pair) { return pair.distance.value; });
  for (const SetComparison::Pair& pair : pairs) {
    std::vector<std::string> features;
    for (const SetComparison::Feature& feature : pair.features) {
      if (features.size() < 3) features.push_back(fmt::format("{} {:+.1f}", shorten(feature.name, 30), feature.effect));
    }
    rows.push_back({{shorten(result.sets[pair.a].name)},
                    {shorten(result.sets[pair.b].name)},
                    {fmt::format("{:.2f} ({:.2f} to {:.2f})", pair.distance.value, pair.distance.bounds.low,
                                 pair.distance.bounds.high)},
                    {pair.is_distinct ? "yes" : "not shown", pair.is_distinct ? Tone::Strong : Tone::Plain},
                    {fmt::format("{:.2f}", pair.a_within_b.value)},
                    {fmt::format("{:.2f}", pair.b_within_a.value)},
                    {fmt::format("{}", fmt::join(features, ", "))}});
  }
  return rows;
}

Json comparison_json(const SetComparison& result) {
  Json sets = Json::array(), pairs = Json::array();
  for (const SetComparison::Set& set : result.sets)
    sets.push_back({{"name", set.name}, {"individuals", set.individuals}, {"units", set.units}});
  const auto bounds = [](const BoundedDegree& degree) { return Json{degree.bounds.low, degree.bounds.high}; };
  for (const SetComparison::Pair& pair : result.pairs) {
    Json features = Json::array();
    for (const SetComparison::Feature& feature : pair.features)
      features.push_back({{"name", feature.name}, {"effect", feature.effect}});
    pairs.push_back({{"a", result.sets[pair.a].name},
                     {"b", result.sets[pair.b].name},
                     {"distance", pair.distance.value},
                     {"bounds", bounds(pair.distance)},
                     {"distinct", pair.is_distinct},
                     {"a_within_b", pair.a_within_b.value},
                     {"a_within_b_bounds", bounds(pair.a_within_b)},
                     {"b_within_a", pair.b_within_a.value},
                     {"b_within_a_bounds", bounds(pair.b_within_a)},
                     {"features", features}});
  }
  return {{"data", result.data},  {"column", result.column}, {"confidence", result.confidence},
          {"sets", sets},         {"pairs", pairs},          {"tree", newick(result)},
          {"notes", result.notes}};
}

std::string comparison_html(const SetComparison& result) {
  const std::string title = fmt::format("{} by {}", result.data, result.column);
  std::string html =
      fmt::format("<h1>{}</h1><p class=faint>{}", escape_markup(title), escape_markup(comparison_title(result)));
  for (const std::string& note : result.notes) html += "<p class=faint>" + escape_markup(note);
  html += "</p>" + comparison_pictures(result) + "<h2>Pairs</h2><div class=scroll><table class=plain>";
  for (const std::vector<Cell>& row : pair_rows(result)) {
    html += "<tr>";
    for (const Cell& cell : row) html += (cell.tone == Tone::Faint ? "<th>" : "<td>") + escape_markup(cell.text);
  }
  return html_page("ceptor compare " + title,
                   fmt::format("{}</table></div><h2>Newick</h2><pre>{}</pre>\n", html, escape_markup(newick(result))));
}

}  // namespace

std::string render(const SetComparison& result, const Options& options) {
  if (options.format == Format::Html) return comparison_html(result);
  if (wants_json(options)) return json_report(comparison_json(result));
  std::string text = printable(comparison_title(result)) + "\n\n";
  for (const std::string& line : align(pair_rows(result), {options.has_colour})) text += line + '\n';
  text += "\nTree: " + newick(result) + '\n';
  for (const std::string& note : result.notes) text += printable(note) + '\n';
  return text;
}

}  // namespace ceptor::report
