// Whether axioms have a model. The graph of types answers most questions in microseconds, and Z3 takes the rest.
#pragma once

#include <memory>
#include <string>

#include "reasoner/type_graph.hpp"

namespace ceptor::reasoner {

struct SatResult {
  enum class Kind : std::uint8_t { Satisfiable, Unsatisfiable, Unknown };
  Kind kind = Kind::Unknown;
  /// Of a model: for each kind of element, the sets that hold it, in order.
  std::vector<std::vector<SymbolId>> elements;
  std::string reason;  ///< Why it is unknown.

  bool is_satisfiable() const { return kind == Kind::Satisfiable; }
  bool is_unsatisfiable() const { return kind == Kind::Unsatisfiable; }
};

SatResult decide(const Knowledge& knowledge, const AxiomSet& axioms, const Deadline& deadline);

/// Z3 alone: in first-order logic and over small domains by turns, with growing effort. Throws GaveUp.
SatResult decide_with_z3(const Knowledge& knowledge, const AxiomSet& axioms, const Deadline& deadline);

/// For a graph that was unsure: another that assumes its unmet needs and has a model, or null.
std::unique_ptr<TypeGraph> retry_with_guesses(const Rules& rules, const TypeGraph& unsure, const Deadline& deadline);

std::vector<SymbolId> sets_of(const std::vector<Literal>& atoms, const Rules& rules);

/// Why a model of the axioms may be impossible, or "".
std::string opacity(const Knowledge& knowledge, const AxiomSet& axioms);

struct Core {
  AxiomSet axioms;  ///< With the background that was given.
  bool is_minimal = true;
};

/// Drops named axioms for as long as the rest, with the background, stay unsatisfiable.
Core minimal_core(const Knowledge& knowledge, AxiomSet unsatisfiable, const Deadline& deadline);

}  // namespace ceptor::reasoner
