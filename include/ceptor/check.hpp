// What `check` finds: is the ontology true of the data, and if not, where?
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ceptor/degrees.hpp"
#include "ceptor/learning.hpp"

namespace ceptor {

struct CheckOptions {
  /// Reads `<=` as the order itself, on the actual weights.
  bool is_crisp = false;
  /// Adds what the HTML report's pictures need: histograms, links and tables of inclusions.
  bool wants_pictures = false;
};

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

/// The weakest ground of a `holds` on learned sets: at most `units` of the set's `of` are of a class that would
/// contradict it.
struct Unseen {
  std::string conceptor, class_name;
  std::size_t units = 0, of = 0;
  double confidence = 0;
};

/// What would settle an `undecided` on learned sets.
struct Settlement {
  /// About how many more units the set, and the class in training, would need if they scored like those so far.
  struct MoreUnits {
    std::string conceptor, class_name;
    std::size_t in_set = 0, in_training = 0;
  };

  std::optional<double> tolerance;
  bool closed = false;
  std::vector<MoreUnits> more_units;  ///< For each class that is not shown, and for which a number is in sight.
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
  std::optional<Unseen> unseen;
  std::optional<Settlement> settled_by;
  std::optional<InstanceCounts> counts;
  std::vector<Witness> witnesses;        ///< Worst first.
  std::vector<Subformula> parts;         ///< Of a formula that is no quantifier and does not hold.
  std::vector<std::uint64_t> histogram;  ///< The instances by degree, if it was asked for.
};

/// A concept that has data, although some axioms leave no room for any.
struct ForcedEmpty {
  std::string name;
  std::vector<std::string> because;
};

/// An edge of the ontology's graph: an axiom puts one concept within, equal to, or apart from another.
struct Link {
  enum class Kind : std::uint8_t { Within, Equal, Apart };

  Kind kind = Kind::Within;
  std::string from, to;       ///< Terms, or predicates' names.
  std::size_t assertion = 0;  ///< The index of its finding.
};

/// Of conceptors that can be compared: those of one space, or given ones of one dimension.
struct InclusionTable {
  struct Pair {
    double degree = 0;  ///< Of `row <= column`.
    // Whether `check` would say that `row <= column`, and `row & column <= 0`, hold.
    bool is_included = false, is_disjoint = false;
  };

  std::string space;  ///< Empty for given conceptors.
  std::vector<std::string> names;
  std::vector<std::vector<Pair>> pairs;
};

struct CheckResult {
  std::vector<Finding> findings;  ///< One for each axiom and claim, in the theory's order.

  /// Axioms that contradict each other whatever the data, if the reasoner found some.
  std::vector<std::string> conflict;
  std::vector<ForcedEmpty> forced_empty;

  std::vector<Recognition> recognition;
  std::vector<std::string> notes;

  std::vector<Link> links;
  std::vector<InclusionTable> inclusions;

  std::size_t count(Verdict verdict) const { return std::ranges::count(findings, verdict, &Finding::verdict); }
};

/// The harmonic mean of the degrees, if any finding has one.
inline std::optional<double> satisfaction(const std::vector<Finding>& findings) {
  double count = 0, reciprocals = 0;
  for (const Finding& finding : findings) {
    if (!finding.degree) continue;
    ++count;
    reciprocals += 1 / *finding.degree;
  }
  return count == 0 ? std::nullopt : std::optional(count / reciprocals);
}

}  // namespace ceptor
