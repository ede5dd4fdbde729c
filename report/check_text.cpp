#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "report/check_report.hpp"
#include "report/recognition.hpp"
#include "support/text.hpp"

namespace ceptor::report {
namespace {

constexpr std::size_t shown_witnesses = 3, widest_name = 48;

Cell verdict_cell(Verdict verdict) {
  return {std::string(name_of(verdict)), verdict == Verdict::Holds      ? Tone::Good
                                         : verdict == Verdict::Violated ? Tone::Bad
                                                                        : Tone::Unsure};
}

void add_parts(const std::vector<Subformula>& parts, std::string_view indent, std::vector<std::string>& lines) {
  for (const Subformula& part : parts) {
    lines.push_back(fmt::format("{}{}  {:{}}{}{}", indent, brief_degree(part.degree), "", 2 * part.depth, part.text,
                                part.cells.empty() ? "" : "  (" + part.cells + ")"));
  }
}

/// A name too long for its column would push every other line aside, so it gets a line of its own.
std::string findings_text(const std::vector<Finding>& findings, const Style& style) {
  std::vector<std::vector<Cell>> rows;
  for (const Finding& finding : findings) {
    const bool fits = display_width(finding.name) <= widest_name;
    rows.push_back({verdict_cell(finding.verdict),
                    {brief_degree(finding.degree), Tone::Plain, true},
                    {fits ? finding.name : "", Tone::Strong},
                    {finding.reason, finding.verdict == Verdict::Holds ? Tone::Faint : Tone::Plain}});
  }
  const std::vector<std::string> lines = align(rows, style);
  std::string text;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    if (rows[i][2].text.empty()) {
      rows[i][2].text = findings[i].name;
      text += align({rows[i]}, style).front() + '\n';
    } else {
      text += lines[i] + '\n';
    }
    const bool is_brief = findings[i].verdict == Verdict::Holds;
    for (const std::string& line : is_brief ? findings[i].details : evidence_lines(findings[i], shown_witnesses)) {
      text += "    " + printable(line) + '\n';
    }
  }
  return text;
}

std::string run_text(const CheckResult& result, const Style& style) {
  std::string text = findings_text(result.findings, style);
  if (!result.findings.empty()) text += '\n';
  for (const std::string& line : reasoner_lines(result)) text += style.paint(line, Tone::Bad) + '\n';
  for (const Recognition& recognition : result.recognition) text += printable(describe(recognition)) + '\n';
  for (const std::string& note : result.notes) text += printable(note) + '\n';
  return text + style.paint(summary_line(result), Tone::Strong) + '\n';
}

/// Axioms against runs.
std::string batch_table(const std::vector<CheckRun>& runs, const Style& style) {
  std::vector<std::vector<Cell>> rows{{{"axiom", Tone::Strong}}};
  std::map<std::string, std::size_t> row_of;
  for (std::size_t column = 1; column <= runs.size(); ++column) {
    const CheckRun& run = runs[column - 1];
    std::vector<std::string> files;
    for (const auto& swap : run.data) files.push_back(swap.second.filename().string());
    const std::string label = files.empty() ? run.theory.filename().string() : listed(files, 1);
    rows[0].push_back({fmt::format("[{}] {}", column, shorten(label, 24)), Tone::Strong});
    for (const Finding& finding : run.result.findings) {
      const auto [entry, is_new] = row_of.try_emplace(finding.name, rows.size());
      if (is_new) rows.emplace_back(runs.size() + 1).front().text = shorten(finding.name, widest_name);
      rows[entry->second][column] = verdict_cell(finding.verdict);
    }
  }
  for (std::size_t column = 1; column <= runs.size(); ++column) {
    for (std::size_t row = 1; row < rows.size() && !runs[column - 1].error.empty(); ++row)
      rows[row][column] = {"bad input", Tone::Bad};
  }
  return fmt::format("{}\n", fmt::join(align(rows, style), "\n"));
}

}  // namespace

std::string CheckRun::title() const {
  std::vector<std::string> swaps;
  for (const auto& [name, path] : data) swaps.push_back(name + "=" + path.string());
  return theory.string() + (swaps.empty() ? "" : fmt::format(" with {}", fmt::join(swaps, ", ")));
}

std::string brief_degree(std::optional<double> degree) {
  if (!degree) return "-";
  if (*degree == 0 || *degree == 1) return fmt::format("{:<5}", *degree);
  return *degree < 0.0005 ? "<.001" : *degree >= 0.9995 ? ">.999" : fmt::format("{:.3f}", *degree);
}

std::string describe(const Witness& witness) {
  std::vector<std::string> values;
  values.reserve(witness.binding.size());
  for (const Witness::Individual& individual : witness.binding) {
    values.push_back(fmt::format("{} = {} ({}:{})", individual.variable, shorten(individual.id, 200), individual.file,
                                 individual.line));
  }
  return fmt::format("{}", fmt::join(values, ", "));
}

std::vector<std::string> evidence_lines(const Finding& finding, std::size_t most) {
  std::vector<std::string> lines{fmt::format("{}:{}{}", finding.file, finding.line,
                                             finding.formula.empty() ? "" : ": " + shorten(finding.formula, 200))};
  if (finding.degree && finding.verdict == Verdict::Undecided && finding.bounds.width() > 0.001) {
    lines.push_back(fmt::format("its degree lies between {:.3f} and {:.3f}", finding.bounds.low, finding.bounds.high));
  }
  lines.insert(lines.end(), finding.details.begin(), finding.details.end());
  add_parts(finding.parts, "", lines);
  for (std::size_t i = 0; i < std::min(most, finding.witnesses.size()); ++i) {
    lines.push_back(describe(finding.witnesses[i]));
    add_parts(finding.witnesses[i].parts, "  ", lines);
  }
  return lines;
}

std::vector<std::string> reasoner_lines(const CheckResult& result) {
  constexpr std::size_t most = 10;
  if (!result.conflict.empty())
    return {fmt::format("The ontology is inconsistent: no data can satisfy {}.", listed(result.conflict, 20))};
  std::vector<std::string> lines;
  for (const ForcedEmpty& empty : result.forced_empty) {
    if (lines.size() == most) {
      lines.push_back(
          fmt::format("So must {} more; `ceptor reason` lists them.", with_commas(result.forced_empty.size() - most)));
      break;
    }
    lines.push_back(fmt::format("{} has data, but must be empty by {}.", empty.name, listed(empty.because, 20)));
  }
  return lines;
}

std::string summary_line(const CheckResult& result) {
  if (result.findings.empty()) return "There is no axiom or claim to check.";
  std::vector<std::string> counts;
  for (const Verdict verdict : {Verdict::Holds, Verdict::Violated, Verdict::Undecided, Verdict::Unchecked}) {
    const std::size_t count = result.count(verdict);
    if (count > 0)
      counts.push_back(with_commas(count) + ' ' +
                       std::string(verdict == Verdict::Holds && count > 1 ? "hold" : name_of(verdict)));
  }
  const std::optional<double> mean = satisfaction(result.findings);
  return fmt::format("{}{}", fmt::join(counts, ", "),
                     mean ? fmt::format("; satisfaction {}", trim(brief_degree(mean))) : "");
}

std::string check_text(const std::vector<CheckRun>& runs, const Style& style) {
  if (runs.size() == 1) return run_text(runs.front().result, style);
  std::string text;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    text += style.paint(fmt::format("[{}] {}", i + 1, runs[i].title()), Tone::Strong) + '\n';
    const std::string first_line = runs[i].error.substr(0, runs[i].error.find('\n'));
    text +=
        (runs[i].error.empty() ? run_text(runs[i].result, style) : style.paint(first_line, Tone::Bad) + '\n') + '\n';
  }
  return text + batch_table(runs, style);
}

}  // namespace ceptor::report
