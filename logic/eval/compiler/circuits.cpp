#include "logic/eval/compiler/circuits.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "logic/algebra/threshold.hpp"

namespace ceptor::eval {
namespace {

constexpr std::uint32_t largest_tree = 2048;

/// Far more than the rounding errors of the largest tree.
constexpr double bound_margin = 1e-9;

bool is_connective_step(Opcode code) {
  return code == Opcode::Not || code == Opcode::And || code == Opcode::Or || code == Opcode::Residuum;
}

/// The least x whose negation, as it is computed, is below a threshold in (0, 1]. Positive doubles are ordered as
/// their bits are.
double negated_threshold(double threshold) {
  std::uint64_t reaches = 0, misses = std::bit_cast<std::uint64_t>(1.0);
  while (misses - reaches > 1) {
    const std::uint64_t middle = reaches + (misses - reaches) / 2;
    (negation(std::bit_cast<double>(middle)) < threshold ? misses : reaches) = middle;
  }
  return std::bit_cast<double>(misses);
}

}  // namespace

Circuits::Circuits(const Program& program) : program_(program) {
  for (Slot slot = 0; slot < program.slots(); ++slot) {
    const Program::Form form = program.form(slot);
    std::uint32_t size = 1;
    bool is_crisp = is_connective_step(form.code);
    if (is_connective_step(form.code) || form.code == Opcode::Round) {
      const bool is_unary = form.code == Opcode::Not || form.code == Opcode::Round;
      for (const Slot input : form.inputs.first(is_unary ? 1 : 2)) {
        size += tree_sizes_[input];
        is_crisp = is_crisp && is_crisp_[input];
      }
    }
    tree_sizes_.push_back(std::min(size, largest_tree + 1));
    is_crisp_.push_back(is_crisp || form.code == Opcode::Round || form.code == Opcode::Less ||
                        form.code == Opcode::Equal || form.code == Opcode::Relation);
  }
}

bool Circuits::fits(Slot slot) const { return tree_sizes_[slot] <= largest_tree; }

Circuit Circuits::at_least(Slot slot, double threshold) {
  Gates gates;
  add_exact(gates, Gate::Kind::Load, slot, threshold, false);
  return keep(gates);
}

Circuit Circuits::surely_above_rung(Slot slot) { return surely({slot, false, std::nullopt}); }

Cone Circuits::cone(Slot slot) {
  const auto first = static_cast<std::uint32_t>(nodes_.size());
  std::map<Slot, std::uint32_t> known;
  const auto add = [&](const auto& self, Slot part) -> std::uint32_t {
    if (const auto found = known.find(part); found != known.end()) return found->second;
    const Program::Form form = program_.form(part);
    Node node{form.code, form.logic, !is_connective_step(form.code), part, 0};
    if (node.is_leaf) {
      leaves_.push_back(part);
    } else {
      node.left = self(self, form.inputs[0]);
      node.right = self(self, form.inputs[1]);
    }
    nodes_.push_back(node);
    return known[part] = nodes_.size() - 1 - first;
  };
  const std::uint32_t size = add(add, slot) + 1;
  largest_cone_ = std::max<std::size_t>(largest_cone_, size);
  return {{first, size}};
}

std::vector<Slot> Circuits::take_leaves() {
  std::ranges::sort(leaves_);
  leaves_.erase(std::unique(leaves_.begin(), leaves_.end()), leaves_.end());
  return std::exchange(leaves_, {});
}

/// A chain of one connective needs no saved masks.
template <class AddOperand>
void Circuits::add_connective(Gates& gates, Gate::Kind join, bool is_conjunction, const AddOperand& add_operand) {
  const Gate::Kind own = is_conjunction ? Gate::Kind::And : Gate::Kind::Or;
  add_operand(own == join ? own : Gate::Kind::Load, 0);
  add_operand(own, 1);
  if (own != join && join != Gate::Kind::Load)
    gates.push_back({join == Gate::Kind::And ? Gate::Kind::AndSaved : Gate::Kind::OrSaved});
}

void Circuits::add_exact(Gates& gates, Gate::Kind join, Slot slot, double threshold, bool is_negated) {
  const Program::Form form = program_.form(slot);
  const bool is_open = threshold > 0 && threshold <= 1;
  if (is_open && is_crisp_[slot]) threshold = 1;
  if (is_open && form.code == Opcode::Round) return add_exact(gates, join, form.inputs[0], above_half, is_negated);
  if (is_open && form.code == Opcode::Not) {
    const auto [known, is_new] = negated_thresholds_.try_emplace(threshold);
    if (is_new) known->second = negated_threshold(threshold);
    return add_exact(gates, join, form.inputs[0], known->second, !is_negated);
  }
  const bool is_implication = form.code == Opcode::Residuum && is_crisp_[slot];
  const bool is_lattice = (form.code == Opcode::And || form.code == Opcode::Or) && form.logic == Logic::Goedel;
  if (!is_open || !(is_lattice || is_implication))
    return gates.push_back({join, is_negated, exact_test(slot, threshold)});
  add_connective(gates, join, (form.code == Opcode::And) != is_negated, [&](Gate::Kind kind, int k) {
    add_exact(gates, kind, form.inputs[k], threshold, is_negated != (is_implication && k == 0));
  });
}

/// In every logic, `a or b` is at least max(a, b), `a and b` is at least a + b - 1, and `a => b` is at least b.
/// `not (a => b)` has no such bound.
void Circuits::add_bound(Gates& gates, Gate::Kind join, Bound bound) {
  const Program::Form form = program_.form(bound.slot);
  const auto of = [&](int k, bool is_negated, int halvings) {
    return Bound{form.inputs[k], is_negated, bound.threshold, bound.halvings + halvings};
  };
  if (form.code == Opcode::Not) return add_bound(gates, join, of(0, !bound.is_negated, 0));
  if (form.code == Opcode::Residuum && !bound.is_negated) return add_bound(gates, join, of(1, false, 0));
  if (form.code != Opcode::And && form.code != Opcode::Or)
    return gates.push_back({join, bound.is_negated && form.code != Opcode::Residuum, bound_tests(bound)});
  const bool is_conjunction = (form.code == Opcode::And) != bound.is_negated;
  add_connective(gates, join, is_conjunction, [&](Gate::Kind kind, int k) {
    add_bound(gates, kind, of(k, bound.is_negated, is_conjunction && form.logic != Logic::Goedel ? 1 : 0));
  });
}

std::uint32_t Circuits::exact_test(Slot slot, double threshold) {
  const auto known = exact_tests_.find({slot, threshold});
  if (known != exact_tests_.end() && tests_[known->second].cone.size == 0) leaves_.push_back(slot);
  if (known != exact_tests_.end()) {
    const Cone cone = tests_[known->second].cone;
    for (const Node& node : std::span(nodes_).subspan(cone.first, cone.size)) {
      if (node.is_leaf) leaves_.push_back(node.left);
    }
    return known->second;
  }
  Test test{slot, threshold};
  if (is_connective_step(program_.form(slot).code)) {
    test = {slot, threshold, surely({slot, false, threshold}), surely({slot, true, 1 - threshold}), cone(slot)};
  } else {
    leaves_.push_back(slot);
  }
  tests_.push_back(test);
  return exact_tests_[{slot, threshold}] = tests_.size() - 1;
}

/// The first of one test for each rung, or the one for the bound's threshold.
std::uint32_t Circuits::bound_tests(const Bound& bound) {
  const bool is_hopeless = program_.form(bound.slot).code == Opcode::Residuum;
  if (!is_hopeless) leaves_.push_back(bound.slot);
  const auto [known, is_new] = bound_tests_.try_emplace(bound, tests_.size());
  if (!is_new) return known->second;
  for (const double threshold : bound.threshold ? std::span(&*bound.threshold, 1) : std::span<const double>(rungs)) {
    // On 0 and 1 the connectives are exact, so a gap of 0 needs no margin.
    const double gap = greater(0.0, std::ldexp(1 - threshold, -bound.halvings) - bound_margin);
    const double least = bound.is_negated ? std::nextafter(gap, 2.0) : 1 - gap;
    tests_.push_back({bound.slot, is_hopeless ? HUGE_VAL : least});
  }
  return known->second;
}

Circuit Circuits::surely(const Bound& bound) {
  Gates gates;
  add_bound(gates, Gate::Kind::Load, bound);
  return keep(gates);
}

Circuit Circuits::keep(const Gates& gates) {
  gates_.insert(gates_.end(), gates.begin(), gates.end());
  longest_circuit_ = std::max(longest_circuit_, gates.size());
  return {{static_cast<std::uint32_t>(gates_.size() - gates.size()), static_cast<std::uint32_t>(gates.size())}};
}

}  // namespace ceptor::eval
