// One page that needs nothing else. It has no script: the filter is a few check boxes and a style sheet.
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "report/check_report.hpp"
#include "report/html_pictures.hpp"
#include "report/markup.hpp"
#include "report/recognition.hpp"
#include "support/text.hpp"

namespace ceptor::report {
namespace {

constexpr std::string_view page_head = R"(<!doctype html>
<html lang=en><meta charset=utf-8><meta name=viewport content="width=device-width, initial-scale=1">
<meta http-equiv=Content-Security-Policy content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2330; background: #fff; max-width: 1180px; margin: 0 auto; padding: 8px 24px 48px }
h1 { font-size: 22px; margin-bottom: 2px; overflow-wrap: anywhere }
h2 { font-size: 17px; margin: 22px 0 8px }
p { margin: 4px 0 }
.holds { --tone: #1a7f37 } .violated { --tone: #cf222e } .undecided { --tone: #9a6700 } .unchecked { --tone: #656d76 }
.alarm { color: #cf222e; font-weight: 600; white-space: pre-wrap }
.faint, figcaption { color: #59636e; font-size: 13px }
.pictures { display: flex; flex-wrap: wrap; gap: 0 28px } .pictures > div { max-width: 100% }
figure { margin: 0 0 8px } .pictures figcaption { width: 0; min-width: max(100%, 220px); margin-top: 6px }
.scroll { overflow: auto; max-height: 640px }
input { accent-color: var(--tone) } label { color: var(--tone); font-weight: 600; margin-right: 20px; cursor: pointer }
input.holds:not(:checked) ~ .list > .holds, input.violated:not(:checked) ~ .list > .violated,
input.undecided:not(:checked) ~ .list > .undecided, input.unchecked:not(:checked) ~ .list > .unchecked { display: none }
.list { max-height: 70vh; overflow-y: auto; margin-top: 8px; border-bottom: 1px solid #dde2e8 }
details { border-top: 1px solid #dde2e8; content-visibility: auto; contain-intrinsic-size: auto 31px }
details:target { background: #fff8c5 }
summary { display: grid; grid-template-columns: 96px 52px minmax(120px, 1fr) 2fr; gap: 12px; padding: 4px 0; cursor: pointer; overflow-wrap: anywhere }
summary:hover { background: #f3f5f8 }
summary b { color: var(--tone) } summary b::before { content: '▸ ' } [open] summary b::before { content: '▾ ' }
summary span { font-variant-numeric: tabular-nums }
.evidence { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 8px 24px; padding: 0 0 8px 16px }
pre { font: 13px/1.45 ui-monospace, monospace; margin: 0; white-space: pre-wrap; overflow-wrap: anywhere; flex: 1 1 480px }
svg text { font: 12px ui-monospace, monospace; text-anchor: middle; fill: #1c2330 }
.graph rect { fill: #f3f5f8; stroke: #b9c1cb } marker path { fill: var(--tone) }
.edge { fill: none; stroke: var(--tone); stroke-width: 1.4 } .edge.violated { stroke-width: 3.2 } .edge:hover { stroke-width: 4 }
.low { fill: #cf222e } .high { fill: #2f6fb5 } .axis { stroke: #59636e; fill: none }
.shaded { border-collapse: collapse; font-size: 11px } .shaded th { font-weight: 400; text-align: right; padding: 0 6px 0 0; white-space: nowrap }
.shaded td { min-width: 22px; height: 19px; padding: 0; text-align: center; border: 1px solid #fff }
.dense td { min-width: 14px; height: 13px; font-size: 8px } .dense th { font-size: 10px; line-height: 1 }
.shaded .top { vertical-align: bottom; text-align: center; padding: 0 0 4px } .turned { writing-mode: vertical-rl; rotate: 180deg }
</style>
)";

/// The first few failures start open.
constexpr std::size_t opened_findings = 5;

std::string finding_html(const Finding& finding, const std::string& anchor, bool is_open) {
  const bool has_histogram = finding.counts && finding.counts->instances > 0 && !finding.histogram.empty();
  return fmt::format(
      "<details id={} class={}{}><summary><b>{}</b><span>{}</span><strong>{}</strong><span>{}</span></summary>"
      "<div class=evidence><pre>{}</pre>{}</div></details>\n",
      anchor, name_of(finding.verdict), is_open ? " open" : "", verdict_label(finding),
      escape_markup(brief_degree(finding.degree)), escape_markup(finding.name), escape_markup(full_reason(finding)),
      escape_markup(fmt::format("{}", fmt::join(evidence_lines(finding, SIZE_MAX), "\n"))),
      has_histogram ? degree_histogram(finding) : "");
}

/// What needs attention comes first.
std::string verdicts_html(const CheckResult& result, const std::string& prefix) {
  std::string filter, list;
  std::size_t listed_count = 0;
  for (const Verdict verdict : {Verdict::Violated, Verdict::Undecided, Verdict::Unchecked, Verdict::Holds}) {
    if (result.count(verdict) == 0) continue;
    filter += fmt::format(
        "<input type=checkbox checked id={0}show-{1} class={1}><label for={0}show-{1} class={1}> {1} ({2})</label>",
        prefix, name_of(verdict), with_commas(result.count(verdict)));
    for (std::size_t i = 0; i < result.findings.size(); ++i) {
      if (result.findings[i].verdict != verdict) continue;
      list += finding_html(result.findings[i], prefix + std::to_string(i),
                           !result.findings[i].passes() && listed_count++ < opened_findings);
    }
  }
  return fmt::format("<h2>Verdicts</h2><div>{}<div class=list>\n{}</div></div>\n", filter, list);
}

std::string pictures_html(const CheckResult& result, const std::string& prefix) {
  std::string html = "<div class=pictures>";
  if (!result.links.empty()) html += "<div><h2>Ontology</h2>" + ontology_graph(result, prefix) + "</div>";
  for (const InclusionTable& table : result.inclusions) {
    if (table.names.size() > 1) html += "<div><h2>Inclusions</h2>" + inclusion_heat_map(table) + "</div>";
  }
  for (const Recognition& recognition : result.recognition)
    html += "<div><h2>Confusion</h2>" + confusion_matrix(recognition) + "</div>";
  return html + "</div>\n";
}

std::string run_html(const CheckRun& run, const std::string& prefix) {
  std::string html = fmt::format("<h1 id={}top>{}</h1>\n", prefix, escape_markup(run.title()));
  const auto paragraph = [&](std::string_view style, const std::string& text) {
    html += fmt::format("<p class={}>{}</p>\n", style, escape_markup(text));
  };
  if (!run.error.empty()) {
    paragraph("alarm", run.error);
    return html;
  }
  const bool passes = status_of(run.result) == Status::Passed;
  paragraph("summary", (passes ? "Passed: " : "Not passed: ") + summary_line(run.result));
  for (const std::string& line : reasoner_lines(run.result)) paragraph("alarm", line);
  for (const Recognition& recognition : run.result.recognition) paragraph("faint", describe(recognition));
  for (const std::string& note : run.result.notes) paragraph("faint", note);
  return html + verdicts_html(run.result, prefix) + pictures_html(run.result, prefix);
}

}  // namespace

std::string check_html(const std::vector<CheckRun>& runs) {
  std::string contents, sections;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const std::string prefix = fmt::format("r{}-", i);
    contents += fmt::format("<li><a href=#{}top>{}</a>: {}", prefix, escape_markup(runs[i].title()),
                            runs[i].error.empty() ? escape_markup(summary_line(runs[i].result)) : "bad input");
    sections += run_html(runs[i], prefix);
  }
  return fmt::format("{}<title>ceptor check {}</title>\n{}{}</html>\n", page_head,
                     escape_markup(runs.front().theory.string()), runs.size() > 1 ? "<ol>" + contents + "</ol>\n" : "",
                     sections);
}

}  // namespace ceptor::report
