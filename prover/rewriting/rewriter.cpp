#include "prover/rewriting/rewriter.hpp"

namespace ceptor::prover {
namespace {

std::uint64_t bit_of(const RewriteRule& rule) { return std::uint64_t{1} << (&rule - rewrite_rules().data()); }

}  // namespace

Rewriter::Outcome Rewriter::outcome(TermId term) {
  const std::size_t index = index_of(term);
  if (index < outcomes_.size() && outcomes_[index]) return *outcomes_[index];
  std::uint64_t rules = 0;
  std::vector<TermId> args = terms_[term].args;
  for (TermId& arg : args) {
    const Outcome inner = outcome(arg);
    arg = inner.normal;
    rules |= inner.rules;
  }
  Outcome result{terms_.with_args(term, std::move(args))};
  if (result.normal != term) {
    result = outcome(result.normal);
  } else if (const std::optional<Step> next = step_at_root(term)) {
    result = outcome(next->result);
    rules |= bit_of(*next->rule);
  }
  result.rules |= rules;
  if (index >= outcomes_.size()) outcomes_.resize(index + 1);
  outcomes_[index] = result;
  return result;
}

std::optional<Rewriter::Step> Rewriter::step_at_root(TermId term) {
  const Op root = terms_[term].op;
  for (const RewriteRule& rule : rewrite_rules()) {
    if (rule.root != root) continue;
    if (const std::optional<TermId> result = rule.apply(terms_, term)) return Step{*result, &rule};
  }
  return std::nullopt;
}

std::optional<Rewriter::Step> Rewriter::step(TermId term) {
  if (normalise(term) == term) return std::nullopt;
  std::vector<TermId> args = terms_[term].args;
  for (TermId& arg : args) {
    if (const std::optional<Step> inner = step(arg)) {
      arg = inner->result;
      return Step{terms_.with_args(term, args), inner->rule};
    }
  }
  return step_at_root(term);
}

std::vector<std::string> Rewriter::rules_used(TermId a, TermId b) {
  const std::uint64_t used = outcome(a).rules | outcome(b).rules;
  std::vector<std::string> names;
  for (const RewriteRule& rule : rewrite_rules()) {
    if ((used & bit_of(rule)) != 0) names.emplace_back(rule.name);
  }
  return names;
}

}  // namespace ceptor::prover
