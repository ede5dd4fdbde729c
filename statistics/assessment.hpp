// Which classes a set is shown to hold, and which to lack. docs/verdicts.md has the method and its assumptions.
//
// The promise, as in acceptance sampling: a class that makes up at least the tolerance of a set is taken for absent,
// and a class that is not there is taken for present, each with a probability of at most 1 - confidence.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ceptor::statistics {

class Reference;
struct Scores;

struct Promise {
  /// If empty, `default_tolerance`, or half an equal share of the classes that a set seems to hold if that is less.
  std::optional<double> tolerance;
  double confidence = 0.95;
  bool is_closed = false;  ///< No set holds a class that was never enrolled.

  bool operator==(const Promise&) const = default;

  template <class Archive>
  void store(Archive& archive) {
    archive(tolerance, confidence, is_closed);
  }
};

inline constexpr double default_tolerance = 0.05, greatest_tolerance = 0.9;

enum class Presence : std::uint8_t { Open, Absent, Present };

/// What is shown of one class in a set. Absent and Present always agree with the point estimate.
struct ClassFinding {
  Presence presence = Presence::Open;
  Presence if_closed = Presence::Open;
  /// At most this many units are of the class. Empty if no number short of all is shown.
  std::optional<std::size_t> most_units;
  /// About how many more units, in the set and of the class in training, would settle an open one; 0 and 0 if no
  /// number is in sight.
  std::size_t more_in_set = 0, more_in_training = 0;
  bool is_testable = true;  ///< False if the class has fewer than two units in training.

  template <class Archive>
  void store(Archive& archive) {
    archive(presence, if_closed, most_units, more_in_set, more_in_training, is_testable);
  }
  bool is_consistent() const { return presence <= Presence::Present && if_closed <= Presence::Present; }
};

struct Assessment {
  Promise promise;
  std::size_t units = 0;
  double tolerance = default_tolerance;  ///< As it was applied.
  bool is_closed_by_labels = false;
  bool is_unlike_training = false;             ///< Then every class is open.
  std::vector<std::string> furthest_features;  ///< Of a set that is unlike the training data.
  std::vector<ClassFinding> classes;           ///< The last is for all classes that were never enrolled.

  /// Of the union with another set, which shares no unit with this one.
  void add(const Assessment& other);

  template <class Archive>
  void store(Archive& archive) {
    archive(promise, units, tolerance, is_closed_by_labels, is_unlike_training, furthest_features, classes);
  }
  bool is_consistent() const { return units > 0; }
};

/// `seems_present` is the point estimate: a truth value for each class, and a last one for strangers.
Assessment assess(const Reference& reference, const Scores& individuals, const std::vector<bool>& seems_present,
                  const Promise& promise, bool is_closed_by_labels);

/// Whether most units are stranger to every class than that class's own members are, and more so than by chance.
bool is_unlike(const Reference& reference, const Scores& individuals, double confidence);

}  // namespace ceptor::statistics
