// What `check` finds for one axiom, as a plain value.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "logic/algebra/interval.hpp"

namespace ceptor {

enum class Verdict : std::uint8_t { Holds, Violated, Undecided, Unchecked };

inline constexpr std::array<std::string_view, 4> verdict_names{"holds", "violated", "undecided", "unchecked"};

inline std::string_view name_of(Verdict verdict) { return verdict_names[static_cast<std::size_t>(verdict)]; }

/// A subformula and its value. The parts of a formula come parents first.
struct Subformula {
  int depth = 0;
  std::string text;
  double degree = 0;
  std::string cells;  ///< Of a comparison: what its columns hold.
};

struct Witness {
  struct Individual {
    std::string variable, id, file;
    std::size_t line = 0;
  };

  std::vector<Individual> binding;
  double degree = 0;
  std::vector<Subformula> parts;
};

/// Of the outermost quantifier.
struct InstanceCounts {
  std::uint64_t instances = 0;
  std::uint64_t support = 0;  ///< All of them, unless the body is an implication.
  std::uint64_t failing = 0;
};

struct Finding {
  std::string name, formula, file;
  std::size_t line = 0;
  bool is_claim = false;
  std::optional<double> bound;

  Verdict verdict = Verdict::Unchecked;
  std::string reason;
  std::vector<std::string> details;  ///< Further lines: the weights at fault, and what the verdict rests on.

  std::vector<std::string> implied_by;  ///< Of a violated claim: axioms that it follows from.

  std::optional<double> degree;
  Interval bounds;
  std::optional<InstanceCounts> counts;
  std::vector<Witness> witnesses;        ///< Worst first.
  std::vector<Subformula> parts;         ///< Of a formula that is no quantifier and does not hold.
  std::vector<std::uint64_t> histogram;  ///< The instances by degree, if it was asked for.
};

}  // namespace ceptor
