// Satisfiability by a graph of types, in which each type has the neighbours that it needs. A type that can't have them
// yields a lemma, which holds in every model, so "impossible" is always right. A closed graph unravels into a model
// (a tree below each individual, and perhaps infinite) under conditions that are checked apart. Where they fail, as
// they can when counting meets inverses or individuals, the graph is unsure.
#pragma once

#include "reasoner/neighbours.hpp"

namespace ceptor::reasoner {

class TypeGraph {
 public:
  enum class Outcome : std::uint8_t { Possible, Impossible, Unsure };

  /// With `guesses`, further clauses, "impossible" is relative to them.
  explicit TypeGraph(const Rules& rules, const std::vector<Clause>& guesses = {})
      : rules_(rules), types_(rules, guesses) {}

  /// Whether there is a model, with an element that meets the needs. After GaveUp the graph must be discarded.
  Outcome find(const std::vector<Literal>& needs, const Deadline& deadline);

  /// After Possible: the type of that element, and the types of the whole model.
  const Type& witness() const { return types_[witness_]; }
  std::vector<const Type*> model() const;
  /// After Unsure: what some element needs an individual to be, and it is not. As guesses, these may lead to a model.
  const std::vector<Clause>& unmet_needs() const { return unmet_needs_; }

  std::vector<Literal> evident_from(Literal literal) { return types_.evident_from(literal); }

 private:
  struct Vertex {
    enum class State : std::uint8_t { Open, Expanded, TooHard, Verified };
    State state = State::Open;
    std::vector<Neighbour> neighbours;
    std::vector<TypeId> parents;
    std::uint32_t version = 0;  ///< Counts the times that its neighbours were given up.
  };
  struct Task {
    TypeId type, parent;
    std::uint32_t parent_version;
  };

  std::optional<std::vector<TypeId>> close(const std::vector<std::vector<Literal>>& roots, const Deadline& deadline);
  void expand(TypeId type, std::vector<Task>& tasks, const Deadline& deadline);
  Vertex& vertex(TypeId type);
  std::vector<TypeId> reachable(std::vector<TypeId> from, bool skips_verified) const;

  Outcome settle_roots(const Deadline& deadline);
  bool verify(const std::vector<TypeId>& roots);
  bool is_one_element(TypeId type, const std::vector<Literal>& needs);
  bool has_harmless_loops(TypeId type) const;
  bool is_harmless(TypeId parent, const Neighbour& child) const;
  bool has_room_for(TypeId child, TypeId parent, const std::vector<Role>& roles_back) const;
  /// The edge from `from` to `to` if `to` is an individual, and so the very element that `from` was reached from.
  const Neighbour* edge_to_individual(TypeId from, TypeId to) const;

  const Rules& rules_;
  Types types_;
  std::deque<Vertex> vertices_;
  std::optional<Outcome> roots_outcome_;
  std::vector<TypeId> root_types_;
  std::map<Literal, TypeId> individuals_;
  TypeId witness_ = 0;
  std::vector<Clause> unmet_needs_;
};

}  // namespace ceptor::reasoner
