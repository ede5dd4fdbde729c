// `ceptor simplify`: the term alone, or its derivation.
#include "cli/commands.hpp"
#include "engine/simplify.hpp"
#include "report/json.hpp"
#include "support/text.hpp"

namespace ceptor::cli {
namespace {

std::string simplification_json(const Simplification& simplified, bool with_steps) {
  Json report{{"input", simplified.input}, {"term", simplified.term}};
  if (with_steps) report["steps"] = Json::array();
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

Outcome run_simplify(const Invocation& call) {
  const Arguments& arguments = call.arguments;
  const Simplification simplified = simplify(arguments.subject, arguments.steps);
  if (arguments.format == Format::Json) return {simplification_json(simplified, arguments.steps)};
  return {arguments.steps ? derivation_text(simplified, call.style) : printable(simplified.term) + '\n'};
}

}  // namespace ceptor::cli
