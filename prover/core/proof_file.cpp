#include "prover/core/proof_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "logic/syntax/numbers.hpp"
#include "logic/syntax/parser.hpp"
#include "logic/syntax/printer.hpp"
#include "logic/theory/theory.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace prover {
namespace {

using ProofJson = nlohmann::ordered_json;

constexpr const char* proof_format_name = "ceptor proofs";
constexpr int deepest_proof_json = 16;

ProofJson step_json(const ProofStep& step) {
  ProofJson json{{"formula", print(step.formula)}, {"by", name_of(step.by)}};
  for (const std::size_t premise : step.from) json["from"].push_back(premise + 1);
  for (const Expr& term : step.terms) json["terms"].push_back(print(term));
  if (!step.aperture.empty()) json["aperture"] = step.aperture;
  for (const Expr& formula : step.general) json["general"].push_back(print(formula));
  for (const auto& [name, term] : step.where) json["where"][name] = print(term);
  if (!step.rules.empty()) json["rules"] = step.rules;
  return json;
}

void add_grade(ProofJson& json, const GradedFormula& graded) {
  json["bound"] = graded.bound.str();
  json["logic"] = logic_names[static_cast<std::size_t>(graded.logic)];
}

ProofJson proof_json(const NamedProof& named) {
  const Proof& proof = named.proof;
  ProofJson json{{"name", named.name}, {"statement", print(proof.statement)}, {"over", name_of(proof.over)}};
  for (const ProofCase& steps : proof.cases) {
    ProofJson list;
    for (const ProofStep& step : steps) list.push_back(step_json(step));
    json["cases"].push_back(std::move(list));
  }
  if (!proof.graded) return json;
  add_grade(json, proof.graded->claim);
  for (const GradedFormula& assumption : proof.graded->assumptions) {
    json["assuming"].push_back({{"formula", print(assumption.formula)}});
    add_grade(json["assuming"].back(), assumption);
  }
  return json;
}

template <class T>
T optional_field(const ProofJson& json, const char* key) {
  return json.contains(key) ? json.at(key).get<T>() : T();
}

template <class Enum, class Names>
Enum word_among(const Names& names, const ProofJson& json, const char* key) {
  const auto word = json.at(key).get<std::string>();
  const auto found = std::find(names.begin(), names.end(), word);
  if (found == names.end()) throw InputError(fmt::format("{} is no value for \"{}\"", quote(word), key));
  return static_cast<Enum>(found - names.begin());
}

Expr term_in(const std::string& text) { return resolve_term(parse_expression(text, "term")); }

/// Resolves a formula and leaves its free names free. `resolve_law` puts a `forall` around what has free names; the
/// formula is first wrapped in `not`, so that this `forall` can be told from one of its own and taken off again.
Expr formula_in(const std::string& text) {
  const Expr marked = resolve_law(node(Op::Not, {parse_expression(text)}));
  return (marked.op == Op::Not ? marked : marked.body()).args[0];
}

ProofStep read_step(const ProofJson& json) {
  using Texts = std::vector<std::string>;
  ProofStep step{formula_in(json.at("formula")), word_among<Inference>(inference_names, json, "by")};
  for (const ProofJson& premise : optional_field<std::vector<ProofJson>>(json, "from")) {
    if (!premise.is_number_unsigned() || premise == 0) throw InputError("\"from\" must hold numbers of steps");
    step.from.push_back(premise.get<std::size_t>() - 1);
  }
  for (const std::string& term : optional_field<Texts>(json, "terms")) step.terms.push_back(term_in(term));
  if (json.contains("aperture")) {
    const Expr adapted = term_in(fmt::format("phi(0, {})", json.at("aperture").get<std::string>()));
    step.aperture = adapted.op == Op::Phi ? adapted.text : "";
  }
  for (const std::string& formula : optional_field<Texts>(json, "general")) step.general.push_back(formula_in(formula));
  for (const auto& [name, term] : optional_field<std::map<std::string, std::string>>(json, "where")) {
    step.where[name] = term_in(term);
  }
  step.rules = optional_field<Texts>(json, "rules");
  return step;
}

GradedFormula read_graded(const ProofJson& json, Expr formula) {
  const Expr bound = formula_in(json.at("bound"));
  if (bound.op != Op::Degree) throw InputError("\"bound\" must be a number in [0, 1]");
  return {std::move(formula), exact_number(bound.text), word_among<Logic>(logic_names, json, "logic")};
}

NamedProof read_proof(const ProofJson& json) {
  Proof proof{formula_in(json.at("statement")), word_among<ConceptorClass>(class_names, json, "over")};
  for (const auto& steps : optional_field<std::vector<std::vector<ProofJson>>>(json, "cases")) {
    proof.cases.emplace_back();
    for (const ProofJson& step : steps) proof.cases.back().push_back(read_step(step));
  }
  if (json.contains("bound")) {
    proof.graded = {{}, read_graded(json, proof.statement)};
    for (const ProofJson& assumption : optional_field<std::vector<ProofJson>>(json, "assuming")) {
      proof.graded->assumptions.push_back(read_graded(assumption, formula_in(assumption.at("formula"))));
    }
  }
  return {json.at("name"), std::move(proof)};
}

/// Without the library's "[json.exception.KIND.NUMBER] ".
std::string complaint_of(const ProofJson::exception& error) {
  const std::string_view message = error.what();
  return shorten(message.substr(message.find(' ') + 1), 200);
}

ProofJson parse_proof_json(const std::string& text, const std::filesystem::path& path) try {
  return ProofJson::parse(text, [&](int depth, ProofJson::parse_event_t, const ProofJson&) {
    if (depth > deepest_proof_json) throw InputError(path, "this is nested too deeply to be a file of proofs");
    return true;
  });
} catch (const ProofJson::exception& error) {
  throw InputError(path, "this is no file of proofs, for it is not JSON: " + complaint_of(error));
}

}  // namespace
}  // namespace prover

std::string print_proofs(const std::vector<NamedProof>& proofs) {
  using prover::ProofJson;
  ProofJson file{
      {"format", prover::proof_format_name}, {"version", proof_format_version}, {"proofs", ProofJson::array()}};
  for (const NamedProof& proof : proofs) file["proofs"].push_back(prover::proof_json(proof));
  return file.dump(1, ' ', false, ProofJson::error_handler_t::replace) + '\n';
}

std::vector<NamedProof> parse_proofs(const std::string& text, const std::filesystem::path& path) {
  using prover::ProofJson;
  const ProofJson file = prover::parse_proof_json(text, path);
  const auto has = [&](const char* key, const ProofJson& value) { return file.contains(key) && file.at(key) == value; };
  if (!has("format", prover::proof_format_name) || !file.contains("proofs") || !file.at("proofs").is_array()) {
    throw InputError(path, "this is no file of proofs; `ceptor prove --proof FILE` writes one");
  }
  if (!has("version", proof_format_version)) {
    throw InputError(path, fmt::format("this ceptor reads proofs of format version {} alone", proof_format_version));
  }
  std::vector<NamedProof> proofs;
  try {
    for (const ProofJson& proof : file.at("proofs")) proofs.push_back(prover::read_proof(proof));
  } catch (const InputError& error) {
    throw InputError(path, fmt::format("proof {}: {}", proofs.size() + 1, error.what()));
  } catch (const ProofJson::exception& error) {
    throw InputError(path, fmt::format("proof {}: {}", proofs.size() + 1, prover::complaint_of(error)));
  }
  return proofs;
}

}  // namespace ceptor
