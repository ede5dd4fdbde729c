#include "logic/eval/compiler/circuit_machine.hpp"

#include <algorithm>
#include <cmath>

#include "logic/eval/compiler/readings.hpp"
#include "support/dispatch.hpp"

namespace ceptor::eval {
namespace {

/// Registers of a width. GCC 12 loses these attributes if they depend on a template's argument.
template <std::size_t Bytes>
struct Vectors;

template <>
struct Vectors<16> {
  using Words [[gnu::vector_size(16), gnu::may_alias]] = std::uint64_t;
};

template <>
struct Vectors<32> {
  using Words [[gnu::vector_size(32), gnu::may_alias]] = std::uint64_t;
};

template <>
struct Vectors<64> {
  using Words [[gnu::vector_size(64), gnu::may_alias]] = std::uint64_t;
};

/// step(0) to step(Count - 1), without a loop, so that an array of vectors stays in registers.
template <std::size_t Count, class Step>
CEPTOR_INLINE inline void for_each_of(const Step& step) {
  if constexpr (Count > 0) {
    for_each_of<Count - 1>(step);
    step(Count - 1);
  }
}

}  // namespace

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
  return dispatch([=, bottom = saved_.data(), among = &among, result = &result]<std::size_t Bytes>() CEPTOR_INLINE {
    using Words = typename Vectors<Bytes>::Words;
    constexpr std::size_t vectors = sizeof(Mask) / Bytes;
    const auto flip = [](bool is_wanted) CEPTOR_INLINE { return -static_cast<std::uint64_t>(is_wanted); };
    Words current[vectors];
    // `auto` would drop may_alias.
    // NOLINTBEGIN(modernize-use-auto)
    Words* saved = reinterpret_cast<Words*>(bottom);
    const Words* first = reinterpret_cast<const Words*>(masks + gates.front().test);
    for_each_of<vectors>([&](std::size_t v) CEPTOR_INLINE { current[v] = first[v] ^ flip(gates.front().is_negated); });
    for (const Circuits::Gate& gate : gates.subspan(1)) {
      const Words* operand =
          gate.kind <= Kind::Or ? reinterpret_cast<const Words*>(masks + gate.test) : saved -= vectors;
      const std::uint64_t sign = flip(gate.is_negated);
      if (gate.kind == Kind::Or || gate.kind == Kind::OrSaved) {
        for_each_of<vectors>([&](std::size_t v) CEPTOR_INLINE { current[v] |= operand[v] ^ sign; });
      } else if (gate.kind != Kind::Load) {
        for_each_of<vectors>([&](std::size_t v) CEPTOR_INLINE { current[v] &= operand[v] ^ sign; });
      } else {
        for_each_of<vectors>([&](std::size_t v) CEPTOR_INLINE {
          *saved++ = current[v];
          current[v] = operand[v] ^ sign;
        });
      }
    }
    const Words* allowed = reinterpret_cast<const Words*>(among);
    // NOLINTEND(modernize-use-auto)
    Mask& chosen = *result;
    const std::uint64_t sign = flip(!answer);
    for_each_of<vectors>(
        [&](std::size_t v) CEPTOR_INLINE { reinterpret_cast<Words*>(&chosen)[v] = (current[v] ^ sign) & allowed[v]; });
    return chosen.count();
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
  const std::size_t possible = select(test.no, false, everything_, passing);
  if (possible == 0) return;
  // A few instances are computed more quickly than a second bound.
  const bool are_few = possible <= most_picked / 2;
  Mask open;
  if (!are_few && select(test.yes, false, passing, open) > most_picked)
    return mark_at_least(degrees(test.cone), test.threshold, passing);
  const std::span<const std::uint32_t> instances = list_positions(are_few ? passing : open, positions_);
  const double* computed = degrees(test.cone, instances);
  for (std::size_t k = 0; k < instances.size(); ++k) passing.flip(instances[k], computed[k] < test.threshold);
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
