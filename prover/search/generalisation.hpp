// Replaces subterms that occur more than once by fresh variables, wherever the statement still seems true. What is
// left is small enough for algebra and Z3, and with one or two variables it may carry over to matrices.
#pragma once

#include "prover/core/proof.hpp"
#include "prover/search/normal_terms.hpp"
#include "support/random.hpp"

namespace ceptor::prover {

struct Generalisation {
  std::vector<Inequality> inequalities;  ///< The premises, then the conclusion.
  Substitution where;                    ///< Turns them back into the given ones.
};

Generalisation generalise(NormalTerms& terms, std::vector<Inequality> inequalities, Random& random,
                          const Deadline& deadline);

}  // namespace ceptor::prover
