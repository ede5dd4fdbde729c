#include "neural/recognition/composition.hpp"

#include <algorithm>
#include <cmath>

#include "neural/recognition/folds.hpp"
#include "neural/recognition/mixture.hpp"
#include "neural/recognition/strangers.hpp"
#include "support/parallel.hpp"

namespace ceptor {
namespace {

using ReadingList = std::span<const Reading* const>;
using ClassRecords = std::span<const ClassRecord>;

/// The evidence at which a weight may pass 1/2, and that at which nothing holds it back.
constexpr double enough_evidence = 10;
constexpr double full_evidence = 1e6;

Shares no_shares(Eigen::Index classes) {
  return {Eigen::VectorXd::Zero(classes + 1), Eigen::VectorXd::Zero(classes + 1)};
}

void raise_to(Shares& bound, Eigen::Index k, double share, double evidence) {
  bound.shares(k) = std::max(bound.shares(k), share);
  bound.evidence(k) = std::max(bound.evidence(k), evidence);
}

/// The class may be absent.
void leave_open(Composition& composition, Eigen::Index k) {
  composition.low.evidence(k) = std::min(composition.low.evidence(k), enough_evidence / 10);
}

/// 1 for each class that the individuals can't be explained without, and otherwise 0.
Eigen::VectorXd needed_classes(const Shares& found) {
  return (found.evidence.head(found.evidence.size() - 1).array() > enough_evidence).cast<double>();
}

/// The value, with bounds for the strangers alone.
Composition estimate(const Mixture& mixture, const ReadSet& set, ClassRecords records) {
  const Eigen::Index classes = std::ssize(records);
  const auto count = static_cast<double>(set.readings.size());
  Shares found = no_shares(classes);
  found.shares.head(classes) = mixture.best().shares;
  for_each_index(classes, [&](std::size_t k) {
    if (found.shares(k) * count < 0.01) return;
    const Eigen::VectorXd others = Eigen::VectorXd::Ones(classes) - Eigen::VectorXd::Unit(classes, k);
    found.evidence(k) = std::max(0.0, mixture.best().log_likelihood - mixture.restricted(others).log_likelihood);
  });

  const Strangers strangers = find_strangers(set, needed_classes(found), records);
  found.shares(classes) = strangers.share;
  found.evidence(classes) = strangers.evidence;
  Composition composition{count, false, found, found, found};
  composition.high.evidence(classes) = enough_evidence * strangers.suspicion;
  composition.low.evidence(classes) = strangers.proof;
  if (composition.high.evidence(classes) <= enough_evidence) return composition;
  if (strangers.evidence > enough_evidence) {
    composition.value.shares.head(classes).array() *= 1 - strangers.fractions.array();
    composition.low.shares = composition.value.shares;
  }
  // A class whose individuals mostly look strange may only be the nearest to what they are.
  for (Eigen::Index k = 0; k < classes; ++k) {
    if (strangers.fractions(k) > 0.7) leave_open(composition, k);
  }
  return composition;
}

/// Of two classes that are alike, neither is needed while the other is there. So each class without evidence is tried
/// with all others like it taken away.
void doubt_substitutes(Composition& composition, const Mixture& mixture) {
  const Eigen::Index classes = mixture.best().shares.size();
  const Eigen::VectorXd needed = needed_classes(composition.value);
  if (needed.sum() == 0) return;
  const double without = mixture.restricted(needed).log_likelihood;
  if (mixture.best().log_likelihood - without < enough_evidence) return;
  for_each_index(classes, [&](std::size_t k) {
    if (needed(k) > 0) return;
    const Mixture::Fit with = mixture.restricted(needed + Eigen::VectorXd::Unit(classes, k));
    raise_to(composition.high, k, with.shares(k), with.log_likelihood - without);
  });
}

/// Whether training leaves it open that two classes are one to the recogniser. Leaving out can make each look like the
/// other rather than like both, so their mutual confusion counts as well as what their confusions have in common.
bool are_twins(std::size_t j, std::size_t k, ClassRecords records) {
  double common = 0;
  for (std::size_t taken = 0; taken < records.size(); ++taken) {
    common += std::min(records[j].rate(taken), records[k].rate(taken));
  }
  const double likeness = std::max(common, records[j].rate(k) + records[k].rate(j));
  const double standard_error = std::sqrt(likeness / 2 * (1 / records[j].count() + 1 / records[k].count()));
  return likeness + 2 * standard_error > 0.7;
}

/// A class that seems present may be its twin, or both.
void doubt_twins(Composition& composition, ClassRecords records, double squared_aperture) {
  const Shares present = composition.high;
  const Eigen::VectorXd odds = present.odds(squared_aperture);
  for (Eigen::Index j = 0; j < std::ssize(records); ++j) {
    for (Eigen::Index k = 0; odds(j) > 1 && k < std::ssize(records); ++k) {
      if (j == k || !are_twins(j, k, records)) continue;
      raise_to(composition.high, k, present.shares(j), present.evidence(j));
      leave_open(composition, j);
    }
  }
}

/// How many individuals the other classes' confusions would put in a class.
struct StrayCount {
  double expected = 0;
  /// Includes the error of the confusions themselves, and one confusion that training was too small to show.
  double standard_error = 0;
};

StrayCount strays_into(Eigen::Index k, const Composition& composition, ClassRecords records) {
  double expected = 0, variance = 0, unseen = 0;
  for (Eigen::Index j = 0; j < std::ssize(records); ++j) {
    if (j == k) continue;
    const double count = composition.count * composition.value.shares(j), rate = records[j].rate(k);
    expected += count * rate;
    variance += count * rate * (1 - rate) * (1 + count / records[j].count());
    unseen = std::max(unseen, count / records[j].count());
  }
  return {expected, std::sqrt(variance + unseen * unseen)};
}

/// Evidence grows with the individuals, but so does the effect of any flaw in the calibration. Plain counts have none.
/// A class is surely present only if confusions do not explain its count, and surely absent only if half as many of
/// it as of the others would have shown.
void doubt_confusions(Composition& composition, ReadingList readings, ClassRecords records) {
  Eigen::VectorXd taken = Eigen::VectorXd::Zero(std::ssize(records));
  for (const Reading* reading : readings) ++taken(reading->best);
  const double half_a_class = 0.5 / std::max(1.0, needed_classes(composition.value).sum());
  for (Eigen::Index k = 0; k < taken.size(); ++k) {
    const StrayCount strays = strays_into(k, composition, records);
    const double surplus = taken(k) - strays.expected;
    if (surplus > 3 * strays.standard_error) continue;
    leave_open(composition, k);
    const double shown =
        std::max(5.0, half_a_class * composition.count) * (records[k].rate(k) - strays.expected / composition.count);
    if (shown < surplus + 2 * strays.standard_error) raise_to(composition.high, k, half_a_class, full_evidence);
  }
}

/// What one group alone decides is open.
void doubt_groups(Composition& composition, const ReadSet& set, ClassRecords records) {
  const Folds folds(set.groups);
  const Shares none = no_shares(std::ssize(records));
  std::vector<Composition> others(folds.count(), {0, false, none, none, none});
  for_each_index(folds.count(), [&](std::size_t fold) {
    ReadSet rest;
    for (const std::size_t i : folds.outside(fold)) {
      rest.readings.push_back(set.readings[i]);
      rest.groups.push_back(set.groups[i]);
    }
    if (!rest.readings.empty()) others[fold] = estimate(Mixture(rest.readings, records), rest, records);
  });
  Shares &low = composition.low, &high = composition.high;
  for (const Composition& other : others) {
    low = {low.shares.cwiseMin(other.low.shares), low.evidence.cwiseMin(other.low.evidence)};
    high = {high.shares.cwiseMax(other.high.shares), high.evidence.cwiseMax(other.high.evidence)};
  }
}

/// Training individuals have known classes. Where recognition says otherwise, the weight is open.
void doubt_by_labels(Composition& composition, ReadingList readings, double squared_aperture) {
  const Eigen::VectorXd odds = composition.value.odds(squared_aperture);
  Eigen::VectorXd shares = Eigen::VectorXd::Zero(odds.size());
  for (const Reading* reading : readings) {
    if (reading->own_class != no_class) shares(reading->own_class) += 1 / composition.count;
  }
  for (Eigen::Index k = 0; k < odds.size(); ++k) {
    const bool is_labelled = squared_aperture * shares(k) > 1;
    if (is_labelled && odds(k) <= 1) raise_to(composition.high, k, shares(k), full_evidence);
    if (composition.is_enrolled && !is_labelled && odds(k) > 1) composition.low.shares(k) = shares(k);
  }
}

}  // namespace

Eigen::VectorXd Shares::odds(double squared_aperture) const {
  return (squared_aperture * shares).cwiseMin(evidence / enough_evidence);
}

bool Shares::is_consistent() const {
  return shares.size() > 0 && shares.size() == evidence.size() && shares.minCoeff() >= 0 && evidence.minCoeff() >= 0;
}

double default_squared_aperture(std::size_t classes) { return std::max(200.0, 20 * static_cast<double>(classes)); }

Composition Composition::of(const ReadSet& set, ClassRecords records, double squared_aperture) {
  const Mixture mixture(set.readings, records);
  Composition composition = estimate(mixture, set, records);
  composition.is_enrolled =
      std::ranges::all_of(set.readings, [](const Reading* one) { return one->own_class != no_class; });
  if (!composition.is_enrolled) {
    doubt_substitutes(composition, mixture);
    doubt_confusions(composition, set.readings, records);
    doubt_groups(composition, set, records);
    doubt_twins(composition, records, squared_aperture);
  }
  doubt_by_labels(composition, set.readings, squared_aperture);
  return composition;
}

bool Composition::extend(std::size_t classes) {
  const Eigen::Index known = value.shares.size() - 1, added = static_cast<Eigen::Index>(classes) - known;
  if (added == 0) return true;
  for (Shares* one : {&value, &low, &high}) {
    for (Eigen::VectorXd* vector : {&one->shares, &one->evidence}) {
      Eigen::VectorXd longer(classes + 1);
      longer << vector->head(known), Eigen::VectorXd::Zero(added), (*vector)(known);
      *vector = longer;
    }
  }
  if (is_enrolled) return true;
  low.evidence.tail(1).setZero();
  high.shares.segment(known, added).setOnes();
  high.evidence.segment(known, added).setConstant(full_evidence);
  return false;
}

void Composition::add(const Composition& other) {
  const double weight = other.count / (count + other.count);
  for (const auto bound : {&Composition::value, &Composition::low, &Composition::high}) {
    (this->*bound).shares = (1 - weight) * (this->*bound).shares + weight * (other.*bound).shares;
    (this->*bound).evidence += (other.*bound).evidence;
  }
  count += other.count;
  is_enrolled = is_enrolled && other.is_enrolled;
}

bool Composition::is_consistent() const {
  return count > 0 && low.shares.size() == value.shares.size() && high.shares.size() == value.shares.size();
}

}  // namespace ceptor
