// Terms, each stored once, so that equal terms are equal numbers and work on a shared subterm is done once.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "logic/syntax/expr.hpp"
#include "logic/syntax/numbers.hpp"
#include "support/deadline.hpp"

namespace ceptor::prover {

enum class TermId : std::uint32_t { Zero, One };

inline std::size_t index_of(TermId term) { return static_cast<std::size_t>(term); }

// An aperture multiplies the odds by its square. The squares 0 and inf are the limits.
inline bool is_limit(const Aperture& aperture) { return aperture.is_infinite || aperture.squared == 0; }
inline bool is_unit(const Aperture& aperture) { return !aperture.is_infinite && aperture.squared == 1; }
Aperture inverse(const Aperture& aperture);
/// phi(phi(A, inner), outer) as one aperture.
Aperture compose(const Aperture& inner, const Aperture& outer);
/// phi(A, a) | phi(A, b), or the same with &, as one aperture.
Aperture merge(Op op, const Aperture& a, const Aperture& b);

struct Narrower {
  bool operator()(const Aperture& a, const Aperture& b) const {
    return !a.is_infinite && (b.is_infinite || a.squared < b.squared);
  }
};

inline Op dual(Op op) { return op == Op::Meet ? Op::Join : Op::Meet; }

struct TermNode {
  Op op = Op::Zero;         ///< Zero, One, ConceptorVariable, Complement, Meet, Join or Phi.
  std::uint32_t label = 0;  ///< The number of its variable or its aperture.
  std::vector<TermId> args;
  bool is_hard = false;                       ///< Its weights are 0 or 1 by construction.
  bool has_limit = false;                     ///< It contains the aperture 0 or inf.
  std::uint32_t first_variable = UINT32_MAX;  ///< The least that it contains.

  bool is_chain() const { return op == Op::Meet || op == Op::Join; }
};

/// phi(core, aperture)
struct Scaled {
  TermId core;
  Aperture aperture;
};

class TermStore {
 public:
  explicit TermStore(Deadline deadline = Deadline());

  // These build exactly what they are told to, but a chain of one operand is that operand, and so on.
  TermId variable(const std::string& name);
  TermId complement(TermId term) { return intern({Op::Complement, 0, {term}}); }
  TermId chain(Op op, std::vector<TermId> operands);
  TermId phi(TermId term, const Aperture& aperture);
  TermId scaled(TermId term, const Aperture& aperture) { return is_unit(aperture) ? term : phi(term, aperture); }
  TermId with_args(TermId term, std::vector<TermId> args);

  /// Modulo associativity: a chain within a chain of its kind loses its parentheses.
  TermId read(const Expr& term);
  Expr write(TermId term) const;

  /// References stay valid.
  const TermNode& operator[](TermId term) const { return nodes_[index_of(term)]; }
  const Aperture& aperture(TermId phi) const { return apertures_[(*this)[phi].label]; }
  TermId core(TermId term) const { return (*this)[term].op == Op::Phi ? (*this)[term].args[0] : term; }
  Scaled split(TermId term) const { return {core(term), (*this)[term].op == Op::Phi ? aperture(term) : Aperture{}}; }

  const std::vector<std::string>& variables() const { return names_; }
  bool has_variable(const std::string& name) const { return name_numbers_.contains(name); }

 private:
  /// Of an open-addressed table. Looking terms up is most of rewriting, and chained buckets double its time.
  struct Slot {
    std::uint32_t hash = 0;  ///< 0 where it is free.
    TermId term = TermId::Zero;
  };

  Slot& slot_for(const TermNode& node, std::uint32_t hash);
  void double_slots();
  TermId intern(TermNode node);
  void read_operands(const Expr& term, Op op, std::vector<TermId>& operands);

  Deadline deadline_;
  std::deque<TermNode> nodes_;
  std::vector<Slot> slots_ = std::vector<Slot>(64);
  std::size_t bytes_ = 0;
  std::vector<std::string> names_;
  std::unordered_map<std::string, std::uint32_t> name_numbers_;
  std::deque<Aperture> apertures_;
  std::map<Aperture, std::uint32_t, Narrower> aperture_numbers_;
};

}  // namespace ceptor::prover
