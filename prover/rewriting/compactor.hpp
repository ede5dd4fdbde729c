// From a normal form to a short way of writing it. Apertures and negations can each move freely through a term, so
// each is placed where the fewest are needed: preferences go up the tree, and choices come down, as in Fitch's
// parsimony. Operands that need the same one then share it.
#pragma once

#include <unordered_map>
#include <vector>

#include "prover/rewriting/terms.hpp"

namespace ceptor::prover {

class Compactor {
 public:
  explicit Compactor(Terms& terms) : terms_(terms) {}

  Term compact(Term normal) { return place_negations(place_apertures(normal, Aperture{}), false); }

 private:
  enum class Leaning : std::uint8_t { Plain, Negated, Either };

  const std::vector<Aperture>& free_apertures(Term core);
  Aperture own_aperture(Term operand, const Aperture& outer);
  Term place_apertures(Term normal, const Aperture& outer);
  Term share_apertures(Op op, const std::vector<Term>& operands);

  Leaning leaning(Term term);
  Term place_negations(Term term, bool is_negated);
  Term ordered_chain(Op op, std::vector<Term> operands);

  Terms& terms_;
  std::unordered_map<Term, std::vector<Aperture>> free_apertures_;
  std::unordered_map<Term, Leaning> leanings_;
};

}  // namespace ceptor::prover
