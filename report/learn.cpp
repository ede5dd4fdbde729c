// The report of `ceptor learn`.
#include <fmt/format.h>

#include "ceptor/report.hpp"
#include "report/json.hpp"
#include "report/layout.hpp"
#include "report/recognition.hpp"
#include "support/text.hpp"

namespace ceptor::report {
namespace {

std::string learned_text(const LearnReport& report, const Style& style) {
  std::vector<std::vector<Cell>> rows;
  const auto add = [&](const std::vector<std::string>& names, std::string_view noun) {
    if (!names.empty()) rows.push_back({{counted(names.size(), noun), Tone::Strong}, {listed(names, 5)}});
  };
  add(report.spaces, "space");
  add(report.conceptors, "conceptor");
  add(report.predicates, "predicate");

  std::string text =
      report.file.empty() ? "Learned:\n" : fmt::format("Saved in {}:\n", printable(report.file.string()));
  for (const std::string& line : align(rows, style)) text += "  " + line + '\n';
  for (const Recognition& one : report.recognition) text += printable(describe(one)) + '\n';
  if (!report.predicates.empty()) {
    text += fmt::format("Training set {}, and reached a satisfaction of {:.3f}.\n",
                        counted(report.training.parameters, "parameter"), report.training.satisfaction);
  }
  for (const std::string& note : report.notes) text += printable(note) + '\n';
  return text;
}

Json learned_json(const LearnReport& report) {
  Json json{{"model", report.file.empty() ? Json() : Json(report.file.string())},
            {"bytes", report.bytes},
            {"spaces", report.spaces},
            {"conceptors", report.conceptors},
            {"predicates", report.predicates},
            {"recognition", Json::array()},
            {"notes", report.notes}};
  for (const Recognition& one : report.recognition) json["recognition"].push_back(recognition_json(one));
  if (report.predicates.empty()) return json;
  Json clauses = Json::array();
  for (const TrainingSummary::Clause& clause : report.training.clauses) {
    clauses.push_back({{"name", clause.name},
                       {"is_constraint", clause.is_constraint},
                       {"satisfaction", clause.satisfaction},
                       {"instances", clause.instances}});
  }
  json["training"] = {{"satisfaction", report.training.satisfaction},
                      {"parameters", report.training.parameters},
                      {"clauses", clauses},
                      {"warnings", report.training.warnings}};
  return json;
}

}  // namespace

std::string render(const LearnReport& result, const Options& options) {
  return wants_json(options) ? json_report(learned_json(result)) : learned_text(result, {options.has_colour});
}

}  // namespace ceptor::report
