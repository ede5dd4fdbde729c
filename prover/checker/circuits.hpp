// The checker's own decision of equality modulo rewriting, written apart from the rule table. In odds a term is a
// series-parallel circuit, built from sums, reciprocals and factors alone; equal circuits get one number.
#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "logic/syntax/expr.hpp"
#include "support/deadline.hpp"
#include "support/rational.hpp"

namespace ceptor::prover {

/// factor * node, or factor / node. Node 0 is the empty sum, and a hard node keeps the factor 1.
struct Circuit {
  std::size_t node = 0;
  bool is_reciprocal = false;
  Rational factor = 1;

  bool operator==(const Circuit&) const = default;
  bool operator<(const Circuit& other) const {
    return std::tie(node, is_reciprocal, factor) < std::tie(other.node, other.is_reciprocal, other.factor);
  }
};

class Circuits {
 public:
  static inline const Circuit zero{0, false}, one{0, true};

  explicit Circuits(const Deadline& deadline) : deadline_(deadline) {}

  Circuit of(const Expr& term);
  static Circuit reciprocal(const Circuit& circuit) {
    return {circuit.node, !circuit.is_reciprocal, 1 / circuit.factor};
  }
  Circuit series(const std::vector<Circuit>& parts);
  Circuit parallel(std::vector<Circuit> parts);
  Circuit times(const Circuit& circuit, const Rational& factor) const;
  /// phi(circuit, aperture)
  Circuit adapted(const Circuit& circuit, const std::string& aperture);

 private:
  enum class Kind : std::uint8_t { Sum, Variable, Support };  // Support: inf times its one part, a literal.

  struct Node {
    Kind kind = Kind::Sum;
    std::string name;
    std::vector<Circuit> parts;

    bool operator<(const Node& other) const {
      return std::tie(kind, name, parts) < std::tie(other.kind, other.name, other.parts);
    }
  };

  Circuit numbered(Node node);
  Circuit support(const Circuit& circuit);
  Circuit core(const Circuit& circuit) { return reciprocal(support(reciprocal(circuit))); }
  void drop_absorbed(std::map<Circuit, Rational>& factors);

  const Deadline& deadline_;
  std::map<Node, std::size_t> numbers_{{Node{}, 0}};
  std::vector<const Node*> nodes_{&numbers_.begin()->first};
  std::vector<bool> is_hard_{true};
};

}  // namespace ceptor::prover
