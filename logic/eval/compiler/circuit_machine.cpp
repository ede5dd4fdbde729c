#include "logic/eval/compiler/circuit_machine.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "logic/eval/compiler/readings.hpp"
#include "support/dispatch.hpp"

namespace ceptor::eval {

CircuitMachine::CircuitMachine(const Circuits& circuits, const Machine& machine)
    : circuits_(circuits),
      machine_(machine),
      tested_in_(circuits.tests_.size()),
      masks_(circuits.tests_.size()),
      saved_(circuits.longest_circuit_),
      registers_(circuits.largest_cone_ * batch_capacity),
      values_(circuits.largest_cone_) {}

void CircuitMachine::start(const Batch& batch) {
  if (++batch_ == 0) {
    std::ranges::fill(tested_in_, 0);
    batch_ = 1;
  }
  size_ = batch.size;
  everything_ = first_instances(size_);
}

std::size_t CircuitMachine::select(Circuit circuit, bool answer, const Mask& among, Mask& result, std::size_t rung) {
  using Kind = Circuits::Gate::Kind;
  const std::span gates(circuits_.gates_.data() + circuit.first, circuit.size);
  for (const Circuits::Gate& gate : gates) {
    if (gate.kind <= Kind::Or && tested_in_[gate.test + rung] != batch_) run_test(gate.test + rung);
  }
  const Mask* masks = masks_.data() + rung;
  return dispatch([=, bottom = saved_.data(), &among, &result]<std::size_t Bytes>() CEPTOR_INLINE {
    using Words [[gnu::vector_size(Bytes)]] = std::uint64_t;
    constexpr std::size_t lanes = Bytes / 8, vectors = Mask::size / lanes;
    Words current[vectors] = {};
    Mask* saved = bottom;
    for (const Circuits::Gate& gate : gates) {
      if (gate.kind == Kind::Load && &gate != gates.data()) {
        for (std::size_t v = 0; v < vectors; ++v) std::memcpy(saved->words.data() + v * lanes, &current[v], Bytes);
        ++saved;
      }
      const Mask* mask = gate.kind <= Kind::Or ? masks + gate.test : --saved;
      Words operand[vectors];
      for (std::size_t v = 0; v < vectors; ++v) std::memcpy(&operand[v], mask->words.data() + v * lanes, Bytes);
      const std::uint64_t flip = -static_cast<std::uint64_t>(gate.is_negated);
      if (gate.kind == Kind::Load) {
        for (std::size_t v = 0; v < vectors; ++v) current[v] = operand[v] ^ flip;
      } else if (gate.kind == Kind::And || gate.kind == Kind::AndSaved) {
        for (std::size_t v = 0; v < vectors; ++v) current[v] &= operand[v] ^ flip;
      } else {
        for (std::size_t v = 0; v < vectors; ++v) current[v] |= operand[v] ^ flip;
      }
    }
    const std::uint64_t flip = -static_cast<std::uint64_t>(!answer);
    for (std::size_t v = 0; v < vectors; ++v) {
      Words wanted;
      std::memcpy(&wanted, among.words.data() + v * lanes, Bytes);
      wanted &= current[v] ^ flip;
      std::memcpy(result.words.data() + v * lanes, &wanted, Bytes);
    }
    std::size_t count = 0;
    for (const std::uint64_t word : result.words) count += std::popcount(word);
    return count;
  });
}

void CircuitMachine::run_test(std::size_t index) {
  const Circuits::Test& test = circuits_.tests_[index];
  tested_in_[index] = batch_;
  Mask& passing = masks_[index];
  if (std::isinf(test.threshold)) {
    passing = {};
    return;
  }
  if (test.cone.size == 0) return mark_at_least(machine_.values(test.slot), test.threshold, passing);
  Mask open;
  passing = {};
  const std::size_t possible = select(test.no, false, everything_, open);
  // A few instances are computed more quickly than a second bound.
  if (possible > most_picked / 2) {
    const Mask among = open;
    if (select(test.yes, false, among, open) > most_picked)
      return mark_at_least(degrees(test.cone), test.threshold, passing);
    passing.include_difference(among, open);
  }
  if (possible == 0) return;
  const std::span<const std::uint32_t> instances = list_positions(open, positions_);
  const double* computed = degrees(test.cone, instances);
  for (std::size_t k = 0; k < instances.size(); ++k) passing.include(instances[k], computed[k] >= test.threshold);
}

template <class ReadLeaf>
const double* CircuitMachine::run_cone(Cone cone, std::size_t count, std::size_t stride, const ReadLeaf& read_leaf) {
  const Circuits::Node* nodes = circuits_.nodes_.data() + cone.first;
  for (std::size_t n = 0; n < cone.size; ++n) {
    const Circuits::Node& node = nodes[n];
    double* own = registers_.data() + n * stride;
    if (!node.is_leaf) connect_arrays(node.code, node.logic, values_[node.left], values_[node.right], own, count);
    values_[n] = node.is_leaf ? read_leaf(machine_.values(node.left), own) : own;
  }
  return values_[cone.size - 1];
}

const double* CircuitMachine::degrees(Cone cone) {
  return run_cone(cone, size_, batch_capacity, [](const double* leaf, double* /*room*/) { return leaf; });
}

const double* CircuitMachine::degrees(Cone cone, std::span<const std::uint32_t> instances) {
  // Whole vectors leave the loops no remainder. What lies past the instances is some earlier degree.
  const std::size_t count = (instances.size() + 7) / 8 * 8;
  return run_cone(cone, count, most_picked, [instances](const double* leaf, double* room) -> const double* {
    for (std::size_t k = 0; k < instances.size(); ++k) room[k] = leaf[instances[k]];
    return room;
  });
}

}  // namespace ceptor::eval
