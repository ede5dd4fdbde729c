// The neighbours that an element of one type needs, or the reason why it can have none: a tableau of one step.
#pragma once

#include "reasoner/types.hpp"

namespace ceptor::reasoner {

struct Neighbour {
  std::vector<Literal> origins;  ///< The AtLeast atoms that it is a witness for.
  std::vector<Role> roles;       ///< Of the edge to it, with all those above, in order.
  std::vector<Literal> needs;
  std::optional<TypeId> type;
};

struct Neighbourhood {
  enum class Outcome : std::uint8_t { Found, Impossible, TooHard };
  Outcome outcome = Outcome::Found;
  std::vector<Neighbour> neighbours;
  /// If it is impossible: literals of the type that no element satisfies together.
  std::vector<Literal> causes;
};

/// The element that it was reached from is not among them.
Neighbourhood find_neighbours(const Type& centre, const Rules& rules, Types& types, const Deadline& deadline);

/// Whether one edge has two roles that are disjoint.
bool joins_disjoint_roles(const std::vector<Role>& roles, const Rules& rules);

/// Whether a neighbour is one of the exceptions that an AllBut atom counts.
inline bool is_exception(const Atom& limit, const std::vector<Role>& roles, const Type& neighbour) {
  return has_sorted(roles, limit.id) && !neighbour.holds(limit.filler);
}

}  // namespace ceptor::reasoner
