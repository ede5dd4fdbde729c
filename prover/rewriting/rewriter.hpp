// Applies the rules, innermost first, until none does. Each stored term is normalised once.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "prover/rewriting/rules.hpp"

namespace ceptor::prover {

class Rewriter {
 public:
  struct Step {
    TermId result;
    const RewriteRule* rule;
  };

  explicit Rewriter(TermStore& terms) : terms_(terms) {}

  TermId normalise(TermId term) { return outcome(term).normal; }

  /// The next rule that `normalise` would apply, and the whole term after it.
  std::optional<Step> step(TermId term);

  /// The names of the rules that normalise these terms, in the table's order.
  std::vector<std::string> rules_used(TermId a, TermId b);

 private:
  struct Outcome {
    TermId normal;
    std::uint64_t rules = 0;
  };

  Outcome outcome(TermId term);
  std::optional<Step> step_at_root(TermId term);

  TermStore& terms_;
  std::vector<std::optional<Outcome>> outcomes_;
};

}  // namespace ceptor::prover
