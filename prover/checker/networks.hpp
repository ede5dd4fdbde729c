// The checker's own decision of equality modulo rewriting, written apart from the rule table. In odds a term is a
// series-parallel network, built from sums, reciprocals and factors alone; equal networks get one number.
#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "logic/syntax/expr.hpp"
#include "prover/deadline.hpp"
#include "support/rational.hpp"

namespace ceptor::proving {

/// factor * node, or factor / node. Node 0 is the empty sum, and a hard node keeps the factor 1.
struct Network {
  std::size_t node = 0;
  bool is_reciprocal = false;
  Rational factor = 1;

  bool operator==(const Network&) const = default;
  bool operator<(const Network& other) const {
    return std::tie(node, is_reciprocal, factor) < std::tie(other.node, other.is_reciprocal, other.factor);
  }
};

class Networks {
 public:
  static inline const Network zero{0, false}, one{0, true};

  explicit Networks(const Deadline& deadline) : deadline_(deadline) {}

  Network of(const Expr& term);
  static Network reciprocal(const Network& network) {
    return {network.node, !network.is_reciprocal, 1 / network.factor};
  }
  Network series(const std::vector<Network>& parts);
  Network parallel(std::vector<Network> parts);
  Network times(const Network& network, const Rational& factor) const;
  /// phi(network, aperture)
  Network adapted(const Network& network, const std::string& aperture);

 private:
  enum class Kind : std::uint8_t { Sum, Variable, Support };  // Support: inf times its one part, a literal.

  struct Node {
    Kind kind = Kind::Sum;
    std::string name;
    std::vector<Network> parts;

    bool operator<(const Node& other) const {
      return std::tie(kind, name, parts) < std::tie(other.kind, other.name, other.parts);
    }
  };

  Network numbered(Node node);
  Network support(const Network& network);
  Network core(const Network& network) { return reciprocal(support(reciprocal(network))); }
  void drop_absorbed(std::map<Network, Rational>& factors);

  const Deadline& deadline_;
  std::map<Node, std::size_t> numbers_{{Node{}, 0}};
  std::vector<const Node*> nodes_{&numbers_.begin()->first};
  std::vector<bool> is_hard_{true};
};

}  // namespace ceptor::proving
