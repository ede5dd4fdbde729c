// `ceptor prove`: a verdict for each law and claim, as text, JSON or JUnit, and the file of proofs.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "cli/commands.hpp"
#include "logic/syntax/printer.hpp"
#include "prover/core/proof_file.hpp"
#include "report/json.hpp"
#include "report/judgement_text.hpp"
#include "report/junit.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace ceptor::cli {
namespace {

struct BadFile {
  std::string file, message;
};

struct Proving {
  std::vector<ProveResult> results;
  std::vector<BadFile> bad_files;
};

Proving prove_all(const Invocation& call) {
  const Arguments& arguments = call.arguments;
  if (arguments.files.empty() && arguments.laws.empty()) {
    throw InputError("`prove` needs a file, or a law as in -e 'A & B <= A'\nSee `ceptor prove --help`.");
  }
  const ProveOptions options{class_named(arguments.over), arguments.timeout.value_or(default_proof_seconds),
                             arguments.seed, call.monitor};
  Proving proving{prove_laws(arguments.laws, options)};
  for (const Inputs& inputs : batch_inputs(arguments, call.monitor)) {
    try {
      for (ProveResult& result : prove(inputs, options)) proving.results.push_back(std::move(result));
    } catch (const InputError& error) {
      if (arguments.files.size() == 1 && arguments.laws.empty() && arguments.format != Format::Junit) throw;
      call.monitor.note(error.what());
      proving.bad_files.push_back({inputs.theory.string(), error.what()});
    }
  }
  return proving;
}

void save_proofs(const Proving& proving, const Invocation& call) {
  std::vector<NamedProof> proofs;
  std::vector<std::string> unsaved;
  for (const ProveResult& result : proving.results) {
    if (result.proof) proofs.push_back({result.statement.name, *result.proof});
    if (result.is_proved() && !result.proof) unsaved.push_back(quote(result.statement.name));
  }
  write_file(call.arguments.proof, print_proofs(proofs));
  if (unsaved.empty()) return;
  call.monitor.note(fmt::format("no proof is saved for {}: a file of proofs speaks of weights alone", listed(unsaved)));
}

std::string verdict_summary(const ProveResult& result) {
  std::string over = fmt::format("over {} conceptors", name_of(result.over));
  if (!result.is_decided()) return over;
  const bool holds_further = result.holds_for_matrices && result.over != ConceptorClass::Matrix;
  return fmt::format("{}{}, by {}", over, holds_further ? ", and matrices too" : "", result.method);
}

/// A law from the command line has no name but its text.
std::string heading(const ProveResult& result) {
  const Assertion& assertion = result.assertion();
  if (!result.statement.place.source) return result.statement.name;
  return fmt::format("{}{}: {}", result.statement.name, assertion.bound ? " >= " + *assertion.bound : "",
                     print(assertion.formula));
}

std::string proving_text(const Proving& proving, const Style& style) {
  std::string report;
  std::array<std::size_t, 3> counts{};
  for (const ProveResult& result : proving.results) {
    ++counts[static_cast<std::size_t>(result.verdict)];
    const Tone tone = result.is_proved() ? Tone::Good : result.is_refuted() ? Tone::Bad : Tone::Unsure;
    report += style.paint(shorten(heading(result), 2000), Tone::Strong) + '\n';
    report += fmt::format("  {} {}\n", style.paint(verdict_word(result), tone), verdict_summary(result));
    for (const std::string& line : explanation_lines(result, style)) report += "    " + line + '\n';
    if (proving.results.size() > 1) report += '\n';
  }
  std::set<std::pair<std::string, std::string>> listed_already;
  for (const ProveResult& result : proving.results) {
    for (const LeftOutAxiom& axiom : result.left_out) {
      if (!listed_already.emplace(axiom.name, axiom.reason).second) continue;
      report += printable(fmt::format("left out {}: {}", axiom.name, axiom.reason)) + '\n';
    }
  }
  if (proving.results.empty()) return "nothing to prove: there is no law and no claim\n";
  if (proving.results.size() == 1) return report;
  return report + fmt::format("{} proved, {} refuted, {} unknown\n", counts[0], counts[1], counts[2]);
}

Json weights_json(const ExactWeights& weights, const Valuation& valuation, bool is_approximate) {
  Json list = Json::array();
  for (std::size_t i = 0; i < weights.size(); ++i) {
    Json weight = weights[i].value.str();
    if (is_approximate || !weights[i].is_rational()) weight = {{"approx", weights[i].value.convert_to<double>()}};
    if (!weights[i].is_rational()) weight["root_of"] = polynomial_text(weights[i].root_of);
    (valuation.is_matrix ? list[i / valuation.dimension] : list).push_back(std::move(weight));
  }
  return list;
}

void add_counterexample(Json& json, const Counterexample& counterexample) {
  const Valuation& valuation = counterexample.valuation;
  json["counterexample"] = Json::object();
  for (const auto& [name, weights] : valuation.weights)
    json["counterexample"][name] = weights_json(weights, valuation, false);
  for (const Counterexample::Atom& atom : counterexample.atoms) {
    json["atoms"].push_back({{"formula", print(atom.formula)},
                             {"holds", atom.holds},
                             {"left", weights_json(atom.left, valuation, !valuation.is_rational())},
                             {"right", weights_json(atom.right, valuation, !valuation.is_rational())}});
  }
}

Json judgement_json(const ProveResult& result) {
  Json json{{"name", result.statement.name}, {"verdict", verdict_word(result)},
            {"over", name_of(result.over)},  {"method", result.is_decided() ? Json(result.method) : Json()},
            {"seconds", result.seconds},     {"counterexample", nullptr},
            {"uses", result.uses},           {"degree", nullptr}};
  if (result.counterexample) add_counterexample(json, *result.counterexample);
  if (result.degree) {
    json["degree"] = result.degree->low.convert_to<double>();
    json["bounds"] = {json["degree"], result.degree->high.convert_to<double>()};
  }
  if (!result.is_decided()) json["reason"] = result.reason;
  if (result.holds_for_matrices) json["holds_for_matrices"] = true;
  if (!result.is_minimal) json["minimal"] = false;
  if (result.is_vacuous) json["vacuous"] = true;
  for (const LeftOutAxiom& axiom : result.left_out)
    json["left_out"].push_back({{"name", axiom.name}, {"reason", axiom.reason}});
  if (result.statement.place.source)
    json.update({{"file", result.statement.place.file()}, {"line", result.statement.place.line()}});
  return json;
}

std::string proving_json(const Proving& proving) {
  Json report{{"results", Json::array()}};
  for (const ProveResult& result : proving.results) report["results"].push_back(judgement_json(result));
  for (const BadFile& bad : proving.bad_files)
    report["errors"].push_back({{"file", bad.file}, {"message", bad.message}});
  return json_report(report);
}

std::string proving_junit(const Proving& proving) {
  using Result = TestCase::Result;
  std::vector<TestCase> cases;
  for (const ProveResult& result : proving.results) {
    const Place& place = result.statement.place;
    cases.push_back({place.source ? place.file() : "command line", result.statement.name,
                     result.is_proved()    ? Result::Passed
                     : result.is_refuted() ? Result::Failure
                                           : Result::Skipped,
                     fmt::format("{} {}", verdict_word(result), verdict_summary(result)),
                     fmt::format("{}", fmt::join(explanation_lines(result, {}), "\n")), result.seconds});
  }
  for (const BadFile& bad : proving.bad_files) cases.push_back({bad.file, "input", Result::Error, bad.message});
  return junit_report(cases);
}

}  // namespace

Outcome run_prove(const Invocation& call) {
  const Proving proving = prove_all(call);
  // A run that could not read its input must not replace the proofs of one that could.
  if (!call.arguments.proof.empty() && proving.bad_files.empty()) save_proofs(proving, call);
  Status status = !proving.bad_files.empty() ? Status::BadInput
                  : proving.results.empty()  ? Status::Undecided
                                             : Status::Passed;
  for (const ProveResult& result : proving.results) {
    status = worse(status, result.is_proved()    ? Status::Passed
                           : result.is_refuted() ? Status::Failed
                                                 : Status::Undecided);
  }
  if (call.arguments.format == Format::Json) return {proving_json(proving), status};
  return {call.arguments.format == Format::Junit ? proving_junit(proving) : proving_text(proving, call.style), status};
}

}  // namespace ceptor::cli
