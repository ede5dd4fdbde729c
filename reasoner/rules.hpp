// Axioms as what a single element, and a single edge, must satisfy. Each part of a concept gets a literal that implies
// it, signed so that an element with no true atoms breaks as few clauses as can be.
#pragma once

#include <unordered_map>

#include "reasoner/clause_solver.hpp"
#include "reasoner/knowledge.hpp"

namespace ceptor::reasoner {

/// Whatever has an edge of `role` to an element with the watched atom satisfies `head`.
struct Watch {
  Role role;
  Literal head;
};

struct Atom {
  enum class Kind : std::uint8_t {
    Plain,
    Name,
    Nominal,
    Loop,  ///< An edge of the role to itself.
    NoLoop,
    AtLeast,  ///< At least `count` neighbours by the role satisfy `filler`.
    AllBut,   ///< All but at most `count` of them do.
  };
  Kind kind = Kind::Plain;
  std::uint32_t id = 0;  ///< A symbol or a role.
  std::uint32_t count = 0;
  Literal filler = always;
  std::vector<Watch> watches;
};

class Rules {
 public:
  /// First-order formulas are left out, and so is what lies beyond OWL 2 DL's limits on properties.
  Rules(const Knowledge& knowledge, const AxiomSet& axioms, const std::vector<Concept>& names = {});

  const Atom& operator[](Literal literal) const { return atoms_[literal / 2]; }
  std::size_t atom_count() const { return atoms_.size(); }
  const std::vector<Clause>& clauses() const { return clauses_; }
  /// What some element must satisfy: each nominal, and each `somewhere`.
  const std::vector<Literal>& roots() const { return roots_; }
  /// Of one of the constructor's `names`.
  Literal literal_of(Concept name) const { return literals_.at(name); }
  /// The role and those that include it, in order.
  const std::vector<Role>& roles_above(Role role) const;
  const std::vector<std::pair<Role, Role>>& disjoint_roles() const { return disjoint_roles_; }

  /// False if a property axiom was left out, so that a model of the rules may be no model of the axioms.
  bool is_whole() const { return is_whole_; }

 private:
  void read_roles(const AxiomSet& axioms);
  void require(Concept c);
  void collect_disjuncts(Concept c, Clause& clause);
  Literal compile(Concept c);
  Literal compile_new(Concept c);
  Literal compile_boolean(Concept c);
  Literal compile_count(Concept c);
  void watch(Role role, Literal filler, Literal head);
  void watch_paths(Role role, Literal filler, Literal head);
  void watch_chain(std::span<const Role> chain, Literal filler, Literal head);
  void watch_functional_roles();
  void close_loops();
  Literal new_atom(Atom atom = {});
  bool is_composite(Role role) const { return has_sorted(composite_roles_, role); }
  bool are_equivalent(Role a, Role b) const { return has_sorted(roles_above(a), b) && has_sorted(roles_above(b), a); }
  void require_simple(Role role) { is_whole_ = is_whole_ && !is_composite(role); }

  const Knowledge& knowledge_;
  std::vector<Atom> atoms_{1};
  std::vector<Clause> clauses_;
  std::vector<Literal> roots_;
  std::unordered_map<Concept, Literal> literals_;
  std::unordered_map<Role, std::vector<Role>> parents_;
  mutable std::unordered_map<Role, std::vector<Role>> above_;
  std::vector<RoleInclusion> chains_;
  std::vector<Role> composite_roles_;
  std::vector<Role> open_roles_;  ///< Whose paths are being spelled out.
  std::vector<std::pair<Role, Role>> disjoint_roles_;
  bool is_whole_ = true;
};

}  // namespace ceptor::reasoner
