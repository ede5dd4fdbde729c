// The report of `ceptor classify`.
#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "ceptor/report.hpp"
#include "report/json.hpp"
#include "report/layout.hpp"
#include "support/text.hpp"

namespace ceptor::report {
namespace {

using ClassifyTable = std::vector<std::vector<Cell>>;

/// Past this, a matrix is too wide to read, and the confusions are listed.
constexpr std::size_t widest_confusion_matrix = 20;

Cell count_cell(std::size_t count, Tone tone = Tone::Plain) { return {with_commas(count), tone, true}; }

ClassifyTable error_table(const ClassifyReport& result) {
  ClassifyTable table{{{"evidence", Tone::Faint}, {"errors", Tone::Faint, true}, {"right", Tone::Faint, true}}};
  const auto add = [&](const std::string& kind, std::size_t errors, Tone tone) {
    const double right = 1 - static_cast<double>(errors) / static_cast<double>(result.labelled);
    table.push_back({{kind, tone}, count_cell(errors, tone), {fmt::format("{:.1f}%", 100 * right), tone, true}});
  };
  add("positive", result.errors.positive, Tone::Plain);
  add("negative", result.errors.negative, Tone::Plain);
  add("combined", result.errors.combined, Tone::Plain);
  add("calibrated", result.errors.calibrated, Tone::Strong);
  return table;
}

/// Long names would make wide columns, so these then go by the numbers of the rows.
ClassifyTable confusion_matrix(const ClassifyReport& result) {
  const bool is_numbered =
      std::ranges::any_of(result.classes, [](const auto& name) { return display_width(name) > 8; });
  ClassifyTable table{{{"taken for", Tone::Faint}}};
  for (std::size_t b = 0; b < result.classes.size(); ++b) {
    table[0].push_back({is_numbered ? fmt::format("({})", b + 1) : result.classes[b], Tone::Faint, true});
  }
  for (std::size_t a = 0; a < result.labels.size(); ++a) {
    const std::string name = shorten(result.labels[a], 40);
    table.push_back({{a >= result.classes.size() ? name + " (no class)"
                      : is_numbered              ? fmt::format("({}) {}", a + 1, name)
                                                 : name}});
    for (std::size_t b = 0; b < result.classes.size(); ++b) {
      const std::size_t count = result.confusion[a][b];
      table.back().push_back(count == 0 ? Cell{".", Tone::Faint, true}
                                        : count_cell(count, a == b ? Tone::Good : Tone::Bad));
    }
  }
  return table;
}

ClassifyTable commonest_confusions(const ClassifyReport& result) {
  std::vector<std::tuple<std::size_t, std::size_t, std::size_t>> confusions;
  for (std::size_t a = 0; a < result.labels.size(); ++a) {
    for (std::size_t b = 0; b < result.classes.size(); ++b) {
      if (a != b && result.confusion[a][b] > 0) confusions.emplace_back(result.confusion[a][b], a, b);
    }
  }
  if (confusions.empty()) return {};
  std::ranges::stable_sort(confusions, std::greater(), [](const auto& one) { return std::get<0>(one); });
  confusions.resize(std::min(confusions.size(), widest_confusion_matrix));
  ClassifyTable table{
      {{"commonest confusions", Tone::Faint}, {"taken for", Tone::Faint}, {"times", Tone::Faint, true}}};
  for (const auto& [count, a, b] : confusions) {
    table.push_back({{shorten(result.labels[a])}, {shorten(result.classes[b])}, count_cell(count, Tone::Bad)});
  }
  return table;
}

ClassifyTable unlabelled_table(const ClassifyReport& result) {
  ClassifyTable table{{{"unlabelled", Tone::Faint}, {"taken for", Tone::Faint}, {"probability", Tone::Faint, true}}};
  for (const ClassifyReport::Individual& one : result.individuals) {
    if (!one.label.empty()) continue;
    table.push_back({{one.id}, {one.taken_for}, {fmt::format("{:.3f}", one.probability), Tone::Plain, true}});
    if (one.stranger > 0.5) table.back().push_back({"but probably none of these", Tone::Unsure});
  }
  return table;
}

std::string classification_text(const ClassifyReport& result, const Style& style) {
  std::string text =
      fmt::format("{} of {} in {}, which has {}\n", counted(result.individuals.size(), "individual"),
                  printable(result.data), printable(result.space), counted(result.classes.size(), "class", "classes"));
  const auto add = [&](const ClassifyTable& table) {
    if (!table.empty()) text += '\n';
    for (const std::string& line : align(table, style)) text += line + '\n';
  };
  if (result.labelled > 0) {
    add(error_table(result));
    add(result.labels.size() <= widest_confusion_matrix ? confusion_matrix(result) : commonest_confusions(result));
  }
  if (result.labelled < result.individuals.size()) add(unlabelled_table(result));

  ClassifyTable notes;
  const auto strangers = std::ranges::count_if(result.individuals, [](const auto& one) { return one.stranger > 0.5; });
  if (strangers > 0) notes.push_back({{"Probably of none of the classes: " + counted(strangers, "individual") + "."}});
  if (result.left_out > 0) {
    notes.push_back({{"Recognised as if left out of training: " + counted(result.left_out, "individual") + "."}});
  }
  for (const std::string& note : result.notes) notes.push_back({{note}});
  add(notes);
  return text;
}

Json classification_json(const ClassifyReport& result) {
  Json individuals = Json::array();
  for (const ClassifyReport::Individual& one : result.individuals) {
    individuals.push_back({{"id", one.id},
                           {"label", one.label.empty() ? Json() : Json(one.label)},
                           {"class", one.taken_for},
                           {"probability", one.probability},
                           {"stranger", one.stranger}});
  }
  const Json errors{{"positive", result.errors.positive},
                    {"negative", result.errors.negative},
                    {"combined", result.errors.combined},
                    {"calibrated", result.errors.calibrated}};
  return {{"total", result.individuals.size()},
          {"labelled", result.labelled},
          {"errors", result.labelled > 0 ? errors : Json()},
          {"space", result.space},
          {"classes", result.classes},
          {"labels", result.labels},
          {"confusion", result.confusion},
          {"individuals", individuals},
          {"notes", result.notes}};
}

}  // namespace

std::string render(const ClassifyReport& result, const Options& options) {
  return wants_json(options) ? json_report(classification_json(result))
                             : classification_text(result, {options.has_colour});
}

}  // namespace ceptor::report
