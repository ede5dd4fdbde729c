// Questions about a degree, such as "is it at least t?", as Boolean circuits over masks.
//
// Negation, minimum and maximum commute with thresholds, so the question goes down to the atoms, whose masks all
// formulas share. The other connectives are monotone: bounds settle most instances, and only the rest are computed.
// A leaf is any slot of a program that is no connective; a Machine computes those.
#pragma once

#include <optional>

#include "logic/eval/compiler/program.hpp"

namespace ceptor::eval {

/// Some consecutive elements of an array.
struct Stretch {
  std::uint32_t first = 0, size = 0;
};

/// Gates, in the order in which they run.
struct Circuit : Stretch {};

/// The steps from leaves to one degree, which is the last.
struct Cone : Stretch {};

/// The thresholds that a bounding circuit can be run with. Having few lets formulas share the masks of their atoms.
inline constexpr std::array<double, 19> rungs{0,      0x1p-16, 0x1p-12,  0x1p-8,     0x1p-6, 0x1p-5, 0x1p-4,
                                              0.125,  0.25,    0.375,    0.5,        0.625,  0.75,   0.875,
                                              0.9375, 0.96875, 0.984375, 0.99609375, 1};

class Circuits {
 public:
  /// The program must be complete, and outlive this.
  explicit Circuits(const Program& program);

  /// Whether the slot's formula, written out as a tree, is small enough for the functions below.
  bool fits(Slot slot) const;

  /// True exactly where the degree is at least the threshold.
  Circuit at_least(Slot slot, double threshold);
  /// Run with a rung, it is true only where the degree is above that rung or is 1. It may be false there too.
  Circuit surely_above_rung(Slot slot);
  Cone cone(Slot slot);

  /// The leaves of all that was made since the last call.
  std::vector<Slot> take_leaves();

 private:
  friend class CircuitMachine;

  /// Joins a test, or the mask that was saved last, to the current mask. A Load saves the current one first.
  struct Gate {
    enum class Kind : std::uint8_t { Load, And, Or, AndSaved, OrSaved };

    Kind kind;
    bool is_negated = false;
    std::uint32_t test = 0;  ///< The rung is added to it.
  };

  /// Whether a slot is at least a threshold.
  struct Test {
    Slot slot;
    double threshold;
    /// Of a connective: where it surely is, where it surely is not, and how to compute it elsewhere.
    Circuit yes = {}, no = {};
    Cone cone = {};
  };

  struct Node {
    Opcode code;
    Logic logic;
    bool is_leaf;
    std::uint32_t left, right;  ///< Earlier nodes of the cone. A leaf has its slot in `left`.
  };

  /// That a slot, or its negation, is surely above a threshold, or above the rung if there is none. The distance of
  /// that from 1 is halved so many times.
  struct Bound {
    Slot slot;
    bool is_negated;
    std::optional<double> threshold;
    int halvings = 0;

    auto operator<=>(const Bound&) const = default;  // NOLINT(modernize-use-nullptr)
  };

  using Gates = std::vector<Gate>;

  void add_exact(Gates& gates, Gate::Kind join, Slot slot, double threshold, bool is_negated);
  void add_bound(Gates& gates, Gate::Kind join, Bound bound);
  template <class AddOperand>
  static void add_connective(Gates& gates, Gate::Kind join, bool is_conjunction, const AddOperand& add_operand);
  std::uint32_t exact_test(Slot slot, double threshold);
  std::uint32_t bound_tests(const Bound& bound);
  Circuit surely(const Bound& bound);
  Circuit keep(const Gates& gates);

  const Program& program_;
  std::vector<std::uint32_t> tree_sizes_;  ///< By slot.
  std::vector<bool> is_crisp_;             ///< By slot: whether it is known to be 0 or 1.
  Gates gates_;
  std::vector<Test> tests_;
  std::vector<Node> nodes_;
  std::map<std::pair<Slot, double>, std::uint32_t> exact_tests_;
  std::map<Bound, std::uint32_t> bound_tests_;
  std::map<double, double> negated_thresholds_;
  std::vector<Slot> leaves_;
  std::size_t longest_circuit_ = 0, largest_cone_ = 0;
};

}  // namespace ceptor::eval
