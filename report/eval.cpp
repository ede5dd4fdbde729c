#include <fmt/format.h>

#include "ceptor/report.hpp"
#include "report/json.hpp"
#include "report/layout.hpp"
#include "support/csv_cell.hpp"
#include "support/text.hpp"

namespace ceptor::report {
namespace {

std::string exact_degree(double degree) { return fmt::format("{:.12g}", degree); }

/// A spreadsheet would run a cell that starts like a formula, so that gets an apostrophe.
std::string listed_cell(const std::string& text) { return csv_cell(starts_like_formula(text) ? "'" + text : text); }

}  // namespace

std::string render(const Degree& degree, const Options& options) {
  if (wants_json(options)) {
    Json json{{"degree", degree.value}};
    if (degree.bounds) json["bounds"] = {degree.bounds->low, degree.bounds->high};
    return json_report(json);
  }
  if (!degree.bounds) return exact_degree(degree.value) + '\n';
  return fmt::format("[{}, {}]\n", exact_degree(degree.bounds->low), exact_degree(degree.bounds->high));
}

std::string render(const Listing& listing, const Options& options) {
  const std::vector<double>& degrees = listing.degrees;
  if (wants_json(options)) {
    Json instances = Json::array();
    for (std::size_t i = 0; i < degrees.size(); ++i) {
      Json binding;
      for (const Listing::Variable& variable : listing.variables) binding[variable.name] = variable.id(i);
      instances.push_back({{"binding", binding}, {"degree", degrees[i]}});
    }
    return json_report({{"instances", std::move(instances)}});
  }
  std::string csv;
  for (const Listing::Variable& variable : listing.variables) csv += listed_cell(variable.name) + ',';
  csv += "degree\n";
  for (std::size_t i = 0; i < degrees.size(); ++i) {
    for (const Listing::Variable& variable : listing.variables) csv += listed_cell(variable.id(i)) + ',';
    csv += exact_degree(degrees[i]) + '\n';
  }
  return csv;
}

std::string render(const Score& score, const Options& options) {
  if (wants_json(options)) {
    return json_report({{"average_precision", or_null(score.average_precision)},
                        {"precision", or_null(score.precision)},
                        {"recall", or_null(score.recall)},
                        {"threshold", score.threshold},
                        {"instances", score.instances},
                        {"positives", score.positives},
                        {"predicted", score.predicted}});
  }
  const auto figure = [](const std::optional<double>& x) {
    return Cell{x ? fmt::format("{:.4f}", *x) : "undefined", Tone::Strong};
  };
  std::string report;
  for (const std::string& line :
       align({{{"average precision"},
               figure(score.average_precision),
               {fmt::format("{} true among {}", with_commas(score.positives), counted(score.instances, "instance"))}},
              {{"precision"},
               figure(score.precision),
               {fmt::format("{} above {}", with_commas(score.predicted), score.threshold)}},
              {{"recall"}, figure(score.recall)}},
             {options.has_colour})) {
    report += line + '\n';
  }
  return report;
}

}  // namespace ceptor::report
