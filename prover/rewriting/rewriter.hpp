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
    Term result;
    const RewriteRule* rule;
  };

  explicit Rewriter(Terms& terms) : terms_(terms) {}

  Term normalise(Term term) { return outcome(term).normal; }

  /// The next rule that `normalise` would apply, and the whole term after it.
  std::optional<Step> step(Term term);

  /// The names of the rules that normalise these terms, in the table's order.
  std::vector<std::string> rules_used(Term a, Term b);

 private:
  struct Outcome {
    Term normal;
    std::uint64_t rules = 0;
  };

  Outcome outcome(Term term);
  std::optional<Step> step_at_root(Term term);

  Terms& terms_;
  std::vector<std::optional<Outcome>> outcomes_;
};

}  // namespace ceptor::prover
