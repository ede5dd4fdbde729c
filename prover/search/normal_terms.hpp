// Arithmetic on normal forms. In odds, a term is a sum of its `|` operands, so terms can be subtracted too.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "prover/rewriting/compactor.hpp"
#include "prover/rewriting/rewriter.hpp"

namespace ceptor::prover {

struct Inequality {
  Term lower, upper;

  bool operator==(const Inequality&) const = default;
  bool operator<(const Inequality& other) const {
    return std::pair(lower, upper) < std::pair(other.lower, other.upper);
  }
};

/// Every term that goes in or comes out is in normal form.
class NormalTerms {
 public:
  explicit NormalTerms(const Deadline& deadline) : terms_(deadline) {}

  const Terms& terms() const { return terms_; }
  Term read(const Expr& term) { return rewriter_.normalise(terms_.read(term)); }
  /// One for `<=`, and two for `=`.
  std::vector<Inequality> inequalities(const Expr& atom);
  Expr write(Term term) { return terms_.write(compactor_.compact(term)); }
  Expr write(const Inequality& inequality);
  std::vector<std::string> rules_used(const Expr& atom);

  Term variable(const std::string& name) { return terms_.variable(name); }
  /// X1, X2, ..., skipping the names that were in use when this was first called.
  Term spare_variable(std::size_t number);

  Term complement(Term term) { return rewriter_.normalise(terms_.complement(term)); }
  Term scaled(Term term, const Aperture& aperture) { return rewriter_.normalise(terms_.scaled(term, aperture)); }
  Term join(std::vector<Term> terms) { return rewriter_.normalise(terms_.chain(Op::Join, std::move(terms))); }
  Term meet(std::vector<Term> terms) { return rewriter_.normalise(terms_.chain(Op::Meet, std::move(terms))); }
  Inequality contrapositive(const Inequality& fact) { return {complement(fact.upper), complement(fact.lower)}; }

  /// Under any aperture.
  Op root(Term term) const { return terms_[terms_.core(term)].op; }
  /// Sorted by core. 0 has none.
  const std::vector<Term>& summands(Term term);
  /// Null if it has none.
  const Term* summand_with_core(Term sum, Term core);

  struct Overlap {
    Term common;
    Inequality rest;  ///< What is left of each side.
  };
  Overlap overlap(const Inequality& sides);

  /// whole = phi(part, aperture) | rest
  struct Portion {
    Aperture aperture;
    Term rest;
  };
  /// With the widest finite aperture that fits.
  std::optional<Portion> portion(Term part, Term whole);

 private:
  Terms terms_;
  Rewriter rewriter_{terms_};
  Compactor compactor_{terms_};
  std::unordered_map<Term, std::vector<Term>> summands_;
  std::vector<Term> spare_variables_;
};

}  // namespace ceptor::prover
