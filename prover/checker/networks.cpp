#include "prover/checker/networks.hpp"

#include <algorithm>

#include "logic/syntax/numbers.hpp"

namespace ceptor::proving {

Network Networks::of(const Expr& term) {
  std::vector<Network> parts;
  parts.reserve(term.args.size());
  for (const Expr& arg : term.args) parts.push_back(of(arg));
  switch (term.op) {
    case Op::Zero: return zero;
    case Op::One: return one;
    case Op::Complement: return reciprocal(parts[0]);
    case Op::Phi: return adapted(parts[0], term.text);
    case Op::Join: return series(parts);
    case Op::Meet: return parallel(std::move(parts));
    default: return numbered({Kind::Variable, term.text});
  }
}

Network Networks::series(const std::vector<Network>& parts) {
  deadline_.check();
  std::map<Network, Rational> factors;
  const auto add = [&](const Network& part) { factors[{part.node, part.is_reciprocal}] += part.factor; };
  for (const Network& part : parts) {
    if (part == one) return one;
    if (part.is_reciprocal || nodes_[part.node]->kind != Kind::Sum) {
      add(part);
    } else {
      for (const Network& inner : nodes_[part.node]->parts) add(times(inner, part.factor));
    }
  }
  drop_absorbed(factors);
  const auto soft = std::find_if(factors.begin(), factors.end(), [&](auto& f) { return !is_hard_[f.first.node]; });
  const Rational common = soft == factors.end() ? Rational(1) : soft->second;
  Node sum;
  for (const auto& [unit, factor] : factors) sum.parts.push_back(times(unit, factor / common));
  return times(sum.parts.size() == 1 ? sum.parts[0] : numbered(std::move(sum)), common);
}

/// For a literal x, 0 x + k x = k x, and 0 x + inf x = k x + inf x = inf x.
void Networks::drop_absorbed(std::map<Network, Rational>& factors) {
  std::vector<Network> absorbed;
  for (const auto& entry : factors) {
    const Network& unit = entry.first;
    const Node& node = *nodes_[unit.node];
    if (node.kind != Kind::Support) continue;
    const Network literal = unit.is_reciprocal ? reciprocal(node.parts[0]) : node.parts[0];
    if (!unit.is_reciprocal) {
      absorbed.push_back(literal);
    } else if (factors.contains(literal) || factors.contains(support(literal))) {
      absorbed.push_back(unit);
    }
  }
  for (const Network& unit : absorbed) factors.erase(unit);
}

Network Networks::parallel(std::vector<Network> parts) {
  for (Network& part : parts) part = reciprocal(part);
  return reciprocal(series(parts));
}

Network Networks::times(const Network& network, const Rational& factor) const {
  return is_hard_[network.node] ? network : Network{network.node, network.is_reciprocal, network.factor * factor};
}

Network Networks::adapted(const Network& network, const std::string& aperture) {
  const Aperture square = read_aperture(aperture);
  if (square.is_infinite) return support(network);
  return square.is_zero() ? core(network) : times(network, square.squared);
}

Network Networks::support(const Network& network) {
  if (is_hard_[network.node]) return network;
  const Node& node = *nodes_[network.node];
  if (node.kind == Kind::Variable) return numbered({Kind::Support, "", {{network.node, network.is_reciprocal}}});
  std::vector<Network> parts = node.parts;
  for (Network& part : parts) part = network.is_reciprocal ? core(part) : support(part);
  return network.is_reciprocal ? reciprocal(series(parts)) : series(parts);
}

Network Networks::numbered(Node node) {
  const auto [entry, is_new] = numbers_.try_emplace(std::move(node), nodes_.size());
  if (is_new) {
    const Node& stored = entry->first;
    const auto is_hard = [&](const Network& part) { return is_hard_[part.node]; };
    nodes_.push_back(&stored);
    is_hard_.push_back(stored.kind == Kind::Support ||
                       (stored.kind == Kind::Sum && std::all_of(stored.parts.begin(), stored.parts.end(), is_hard)));
  }
  return {entry->second};
}

}  // namespace ceptor::proving
