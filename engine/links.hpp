// The ontology as a graph: the axioms that put one concept within, equal to, or apart from another.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ceptor {

struct Statement;

struct Link {
  enum class Kind : std::uint8_t { Within, Equal, Apart };

  Kind kind = Kind::Within;
  std::string from, to;  ///< Terms, or predicates' names.
  std::size_t assertion = 0;
};

/// From order atoms, and from `forall x in D: A(x) -> B(x)` and its kin. Other assertions give no link.
std::vector<Link> links_of(const std::vector<const Statement*>& assertions);

}  // namespace ceptor
