#include "report/html_page.hpp"

#include <fmt/format.h>

#include "report/markup.hpp"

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
.plain { border-collapse: collapse; font-variant-numeric: tabular-nums } .plain th { color: #59636e; font-weight: 400 }
.plain th, .plain td { text-align: left; padding: 3px 20px 3px 0; border-top: 1px solid #dde2e8; white-space: nowrap }
</style>
)";

}  // namespace

std::string html_page(const std::string& title, const std::string& body) {
  return fmt::format("{}<title>{}</title>\n{}</html>\n", page_head, escape_markup(title), body);
}

}  // namespace ceptor::report
