// `ceptor simplify`: the term alone, or its derivation.
#include "ceptor/report.hpp"
#include "report/json.hpp"
#include "report/layout.hpp"
#include "support/text.hpp"

namespace ceptor::report {
namespace {

std::string simplification_json(const Simplification& simplified) {
  Json report{{"input", simplified.input}, {"term", simplified.term}};
  if (simplified.has_steps) report["steps"] = Json::array();
  for (const auto& step : simplified.steps) report["steps"].push_back({{"term", step.term}, {"rule", step.rule}});
  return json_report(report);
}

std::string derivation_text(const Simplification& simplified, const Style& style) {
  std::vector<std::vector<Cell>> rows;
  for (const auto& step : simplified.steps) rows.push_back({{"= " + step.term}, {step.rule, Tone::Faint}});
  std::string report = "  " + printable(simplified.input) + '\n';
  for (const std::string& line : align(rows, style)) report += line + '\n';
  return report;
}

}  // namespace

std::string render(const Simplification& simplified, const Options& options) {
  if (wants_json(options)) return simplification_json(simplified);
  return simplified.has_steps ? derivation_text(simplified, {options.has_colour}) : printable(simplified.term) + '\n';
}

}  // namespace ceptor::report
