#include "prover/checker/circuits.hpp"

#include <algorithm>

#include "logic/syntax/numbers.hpp"

namespace ceptor::prover {

Circuit Circuits::of(const Expr& term) {
  std::vector<Circuit> parts;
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

Circuit Circuits::series(const std::vector<Circuit>& parts) {
  deadline_.check();
  std::map<Circuit, Rational> factors;
  const auto add = [&](const Circuit& part) { factors[{part.node, part.is_reciprocal}] += part.factor; };
  for (const Circuit& part : parts) {
    if (part == one) return one;
    if (part.is_reciprocal || nodes_[part.node]->kind != Kind::Sum) {
      add(part);
    } else {
      for (const Circuit& inner : nodes_[part.node]->parts) add(times(inner, part.factor));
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
void Circuits::drop_absorbed(std::map<Circuit, Rational>& factors) {
  std::vector<Circuit> absorbed;
  for (const auto& entry : factors) {
    const Circuit& unit = entry.first;
    const Node& node = *nodes_[unit.node];
    if (node.kind != Kind::Support) continue;
    const Circuit literal = unit.is_reciprocal ? reciprocal(node.parts[0]) : node.parts[0];
    if (!unit.is_reciprocal) {
      absorbed.push_back(literal);
    } else if (factors.contains(literal) || factors.contains(support(literal))) {
      absorbed.push_back(unit);
    }
  }
  for (const Circuit& unit : absorbed) factors.erase(unit);
}

Circuit Circuits::parallel(std::vector<Circuit> parts) {
  for (Circuit& part : parts) part = reciprocal(part);
  return reciprocal(series(parts));
}

Circuit Circuits::times(const Circuit& circuit, const Rational& factor) const {
  return is_hard_[circuit.node] ? circuit : Circuit{circuit.node, circuit.is_reciprocal, circuit.factor * factor};
}

Circuit Circuits::adapted(const Circuit& circuit, const std::string& aperture) {
  const Aperture square = read_aperture(aperture);
  if (square.is_infinite) return support(circuit);
  return square.is_zero() ? core(circuit) : times(circuit, square.squared);
}

Circuit Circuits::support(const Circuit& circuit) {
  if (is_hard_[circuit.node]) return circuit;
  const Node& node = *nodes_[circuit.node];
  if (node.kind == Kind::Variable) return numbered({Kind::Support, "", {{circuit.node, circuit.is_reciprocal}}});
  std::vector<Circuit> parts = node.parts;
  for (Circuit& part : parts) part = circuit.is_reciprocal ? core(part) : support(part);
  return circuit.is_reciprocal ? reciprocal(series(parts)) : series(parts);
}

Circuit Circuits::numbered(Node node) {
  const auto [entry, is_new] = numbers_.try_emplace(std::move(node), nodes_.size());
  if (is_new) {
    const Node& stored = entry->first;
    const auto is_hard = [&](const Circuit& part) { return is_hard_[part.node]; };
    nodes_.push_back(&stored);
    is_hard_.push_back(stored.kind == Kind::Support ||
                       (stored.kind == Kind::Sum && std::all_of(stored.parts.begin(), stored.parts.end(), is_hard)));
  }
  return {entry->second};
}

}  // namespace ceptor::prover
