// `ceptor verify`: whether each saved proof proves its statement, and where Z3 had to be asked again.
#include <fmt/format.h>

#include "cli/commands.hpp"
#include "engine/verify.hpp"
#include "logic/syntax/printer.hpp"
#include "report/json.hpp"
#include "support/text.hpp"

namespace ceptor::cli {
namespace {

constexpr std::array<std::string_view, 3> replay_words{"valid", "invalid", "unknown"};
constexpr std::array replay_tones{Tone::Good, Tone::Bad, Tone::Unsure};
constexpr std::array replay_statuses{Status::Passed, Status::Failed, Status::Undecided};

std::size_t replay_index(const ReplayedProof& replayed) { return static_cast<std::size_t>(replayed.check.result); }

std::string graded_text(const GradedFormula& graded) {
  const std::string_view logic = logic_names[static_cast<std::size_t>(graded.logic)];
  return fmt::format("({}) >= {}{}", print(graded.formula), graded.bound.str(),
                     graded.logic == Logic::Conceptor ? "" : fmt::format(" in {} logic", logic));
}

/// All that was proved, so that nobody takes a name for a statement.
std::string statement_text(const Proof& proof) {
  if (!proof.graded) return print(proof.statement);
  std::vector<std::string> assumptions;
  for (const GradedFormula& assumption : proof.graded->assumptions) assumptions.push_back(graded_text(assumption));
  return graded_text(proof.graded->claim) + (assumptions.empty() ? "" : ", assuming " + listed(assumptions, SIZE_MAX));
}

std::string replay_summary(const ProofCheck& check) {
  if (check.result != ProofCheck::Result::Valid) return check.reason;
  std::vector<std::string> asked;
  for (const std::size_t step : check.asked_z3) asked.push_back(std::to_string(step));
  if (asked.empty()) return counted(check.steps, "step") + ", without Z3";
  return fmt::format("{}; asked Z3 again for step{} {}", counted(check.steps, "step"), asked.size() > 1 ? "s" : "",
                     listed(asked));
}

std::string replays_text(const std::vector<ReplayedProof>& replays, const Style& style) {
  if (replays.empty()) return "nothing to verify: the file holds no proof\n";
  std::string report;
  std::array<std::size_t, 3> counts{};
  for (const ReplayedProof& replayed : replays) {
    const std::size_t kind = replay_index(replayed);
    ++counts[kind];
    report += style.paint(shorten(replayed.name) + ": " + statement_text(replayed.proof), Tone::Strong) + '\n';
    report += fmt::format("  {} over {} conceptors: {}\n", style.paint(replay_words[kind], replay_tones[kind]),
                          name_of(replayed.proof.over), printable(replay_summary(replayed.check)));
  }
  return report + fmt::format("\n{} valid, {} invalid, {} unknown\n", counts[0], counts[1], counts[2]);
}

std::string replays_json(const std::vector<ReplayedProof>& replays) {
  Json results = Json::array();
  for (const ReplayedProof& replayed : replays) {
    results.push_back({{"name", replayed.name},
                       {"verdict", replay_words[replay_index(replayed)]},
                       {"statement", statement_text(replayed.proof)},
                       {"over", name_of(replayed.proof.over)},
                       {"steps", replayed.check.steps},
                       {"asked_z3", replayed.check.asked_z3}});
    if (!replayed.check.reason.empty()) results.back()["reason"] = replayed.check.reason;
  }
  return json_report({{"results", results}});
}

}  // namespace

Outcome run_verify(const Invocation& call) {
  const auto replays = verify(call.arguments.files.front(), call.arguments.timeout.value_or(default_replay_seconds));
  Status status = replays.empty() ? Status::Undecided : Status::Passed;
  for (const ReplayedProof& replayed : replays) status = worse(status, replay_statuses[replay_index(replayed)]);
  return {call.arguments.format == Format::Json ? replays_json(replays) : replays_text(replays, call.style), status};
}

}  // namespace ceptor::cli
