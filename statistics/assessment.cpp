#include "statistics/assessment.hpp"

#include <algorithm>
#include <cmath>

#include "statistics/set_tests.hpp"

namespace ceptor::statistics {
namespace {

/// The least growth at which the test would reject if further units scored like those so far. It prefers a larger
/// set to more training, and looks in steps of a quarter up to about a hundredfold.
std::optional<Growth> settling_growth(const Test& test) {
  constexpr int steps = 21;
  constexpr double step = 1.25;
  if (!test({std::pow(step, steps), std::pow(step, steps)})) return std::nullopt;
  for (int i = 1; i <= steps; ++i) {
    const double factor = std::pow(step, i);
    for (const Growth growth : {Growth{factor, 1}, Growth{1, factor}, Growth{factor, factor}}) {
      if (test(growth)) return growth;
    }
  }
  return std::nullopt;
}

class Assessor {
 public:
  Assessor(const Reference& reference, const Scores& individuals, const std::vector<bool>& seems_present,
           const Promise& promise, bool is_closed_by_labels)
      : reference_(reference),
        tests_(reference, individuals, 1 - promise.confidence),
        seems_present_(seems_present),
        is_closed_(promise.is_closed || is_closed_by_labels) {
    for (int k = 0; k < reference.class_count(); ++k) {
      if (seems_present[k]) present_.push_back(k);
    }
    const double half_a_share = 0.5 / static_cast<double>(std::max<std::size_t>(1, present_.size()));
    result_ = {promise, tests_.unit_count(), promise.tolerance.value_or(std::min(default_tolerance, half_a_share)),
               is_closed_by_labels && !promise.is_closed};
  }

  Assessment run() {
    for (int k = 0; k < reference_.class_count(); ++k) result_.classes.push_back(enrolled_class(k));
    // A class that looks as it did in training shows that the conditions are the same.
    const bool has_familiar_class =
        !is_closed_ && std::ranges::count(result_.classes, Presence::Present, &ClassFinding::presence) > 0;
    result_.classes.push_back(strangers(has_familiar_class));
    result_.is_unlike_training = tests_.is_unlike_training();
    if (result_.is_unlike_training) std::ranges::fill(result_.classes, ClassFinding());
    return result_;
  }

 private:
  ClassFinding enrolled_class(int k) const {
    if (!reference_.is_testable(k)) return {.is_testable = false};
    const Test presence = tests_.presence(k);
    const auto members = static_cast<double>(reference_.members(k).size());
    ClassFinding finding =
        seems_present_[k] ? confirm(presence, members) : refute(tests_.absence(k), presence, members);
    finding.if_closed = finding.presence;
    if (finding.presence == Presence::Present && !is_closed_ && !tests_.is_familiar(k))
      finding.presence = Presence::Open;
    return finding;
  }

  ClassFinding strangers(bool has_familiar_class) const {
    const bool seem_present = seems_present_.back();
    ClassFinding finding;
    if (is_closed_ && !seem_present) {
      finding = {.presence = Presence::Absent, .most_units = 0};
    } else if (!is_closed_ && (!seem_present || has_familiar_class)) {
      const Test presence = tests_.presence_of_strangers();
      const double members = static_cast<double>(reference_.margins().cols()) / reference_.source_count();
      finding =
          seem_present ? confirm(presence, members) : refute(tests_.absence_of_strangers(present_), presence, members);
    }
    finding.if_closed = seem_present ? Presence::Open : Presence::Absent;
    return finding;
  }

  ClassFinding confirm(const Test& presence, double members) const {
    return presence({}) ? ClassFinding{Presence::Present} : unsettled(presence, members);
  }

  /// A class that is shown present is never absent, however rare.
  ClassFinding refute(const AbsenceTest& absence, const Test& presence, double members) const {
    if (presence({})) return {};
    ClassFinding finding{Presence::Absent};
    if (!absence.rejects(result_.tolerance)) {
      finding = unsettled([&](Growth growth) { return absence.rejects(result_.tolerance, growth); }, members);
    }
    finding.most_units = absence.most_units();
    return finding;
  }

  ClassFinding unsettled(const Test& test, double members) const {
    const Growth growth = settling_growth(test).value_or(Growth());
    const auto more = [](double count, double factor) {
      return static_cast<std::size_t>(std::ceil(count * (factor - 1)));
    };
    return {.more_in_set = more(static_cast<double>(result_.units), growth.set),
            .more_in_training = more(members, growth.training)};
  }

  const Reference& reference_;
  SetTests tests_;
  const std::vector<bool>& seems_present_;
  bool is_closed_;
  std::vector<int> present_;
  Assessment result_;
};

/// What is under the tolerance in both parts is so in the whole.
Presence joined(Presence a, Presence b) {
  if (a == Presence::Present || b == Presence::Present) return Presence::Present;
  return a == b ? a : Presence::Open;
}

}  // namespace

void Assessment::add(const Assessment& other) {
  units += other.units;
  tolerance = std::max(tolerance, other.tolerance);
  is_closed_by_labels = is_closed_by_labels || other.is_closed_by_labels;
  if (!is_unlike_training) furthest_features = other.furthest_features;
  is_unlike_training = is_unlike_training || other.is_unlike_training;
  for (std::size_t k = 0; k < classes.size(); ++k) {
    const ClassFinding a = classes[k], &b = other.classes[k];
    classes[k] = {joined(a.presence, b.presence), joined(a.if_closed, b.if_closed)};
    classes[k].is_testable = b.is_testable;
    if (a.most_units && b.most_units) classes[k].most_units = *a.most_units + *b.most_units;
  }
}

Assessment assess(const Reference& reference, const Scores& individuals, const std::vector<bool>& seems_present,
                  const Promise& promise, bool is_closed_by_labels) {
  return Assessor(reference, individuals, seems_present, promise, is_closed_by_labels).run();
}

bool is_unlike(const Reference& reference, const Scores& individuals, double confidence) {
  return SetTests(reference, individuals, 1 - confidence).is_unlike_training();
}

}  // namespace ceptor::statistics
