#include <fmt/format.h>

#include "cli/commands.hpp"
#include "dataset/cell.hpp"
#include "engine/evaluate.hpp"
#include "report/json.hpp"
#include "support/text.hpp"

namespace ceptor::cli {
namespace {

std::string exact_degree(double degree) { return fmt::format("{:.12g}", degree); }

/// A spreadsheet would run a cell that starts like a formula, so that gets an apostrophe.
std::string csv_cell(std::string text) {
  if (text.find_first_of("=+-@\t\r") == 0 && !cell_number(text)) text.insert(0, "'");
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

std::string report_of(const Degree& degree, Format format) {
  if (format == Format::Json) {
    Json json{{"degree", degree.value}};
    if (degree.bounds) json["bounds"] = {degree.bounds->low, degree.bounds->high};
    return json_report(json);
  }
  if (!degree.bounds) return exact_degree(degree.value) + '\n';
  return fmt::format("[{}, {}]\n", exact_degree(degree.bounds->low), exact_degree(degree.bounds->high));
}

std::string report_of(const Listing& listing, Format format) {
  const std::vector<double>& degrees = listing.degrees.front();
  const auto id = [&](std::size_t v, std::size_t i) { return listing.variables[v].dataset->id(listing.rows[v][i]); };
  if (format == Format::Json) {
    Json instances = Json::array();
    for (std::size_t i = 0; i < degrees.size(); ++i) {
      Json binding;
      for (std::size_t v = 0; v < listing.variables.size(); ++v) binding[listing.variables[v].name] = id(v, i);
      instances.push_back({{"binding", binding}, {"degree", degrees[i]}});
    }
    return json_report({{"instances", std::move(instances)}});
  }
  std::string csv;
  for (const Listing::Variable& variable : listing.variables) csv += csv_cell(variable.name) + ',';
  csv += "degree\n";
  for (std::size_t i = 0; i < degrees.size(); ++i) {
    for (std::size_t v = 0; v < listing.variables.size(); ++v) csv += csv_cell(id(v, i)) + ',';
    csv += exact_degree(degrees[i]) + '\n';
  }
  return csv;
}

std::string report_of(const Score& score, const Invocation& call) {
  if (call.arguments.format == Format::Json) {
    return json_report({{"average_precision", or_null(score.average_precision)},
                        {"precision", or_null(score.precision)},
                        {"recall", or_null(score.recall)},
                        {"threshold", call.arguments.threshold},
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
               {fmt::format("{} above {}", with_commas(score.predicted), call.arguments.threshold)}},
              {{"recall"}, figure(score.recall)}},
             call.style)) {
    report += line + '\n';
  }
  return report;
}

}  // namespace

Outcome run_eval(const Invocation& call) {
  const Arguments& arguments = call.arguments;
  const Inputs inputs = single_inputs(arguments, call.monitor);
  if (!arguments.against.empty()) {
    return {report_of(evaluate_against(inputs, arguments.subject, arguments.against, arguments.threshold), call)};
  }
  return {std::visit([&](const auto& result) { return report_of(result, arguments.format); },
                     evaluate(inputs, arguments.subject))};
}

}  // namespace ceptor::cli
