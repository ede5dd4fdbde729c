#include "neural/composition.hpp"

#include <algorithm>
#include <cmath>

#include "neural/folds.hpp"
#include "neural/mixture.hpp"
#include "neural/parallel.hpp"
#include "neural/strangers.hpp"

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

Eigen::VectorXd counts_by_best(ReadingList readings, Eigen::Index classes) {
  Eigen::VectorXd counts = Eigen::VectorXd::Zero(classes);
  for (const Reading* reading : readings) ++counts(reading->best);
  return counts;
}

Shares estimate_shares(const Mixture& mixture, ReadingList readings, ClassRecords records) {
  const Eigen::Index classes = std::ssize(records);
  const auto count = static_cast<double>(readings.size());
  Shares found = no_shares(classes);
  found.shares.head(classes) = mixture.best().shares;
  for_each_index(classes, [&](std::size_t k) {
    if (found.shares(k) * count < 0.01) return;
    const Eigen::VectorXd others = Eigen::VectorXd::Ones(classes) - Eigen::VectorXd::Unit(classes, k);
    found.evidence(k) = std::max(0.0, mixture.best().log_likelihood - mixture.restricted(others).log_likelihood);
  });

  const Strangers strangers = find_strangers(readings, records);
  found.shares(classes) = strangers.fractions.dot(counts_by_best(readings, classes)) / count;
  found.evidence(classes) = strangers.evidence;
  if (strangers.evidence > enough_evidence) found.shares.head(classes).array() *= 1 - strangers.fractions.array();
  return found;
}

/// Of two classes that are alike, neither is needed while the other is there. So each class without evidence is tried
/// with all others like it taken away.
void doubt_substitutes(Composition& composition, const Mixture& mixture) {
  const Eigen::Index classes = mixture.best().shares.size();
  const Eigen::VectorXd needed = (composition.value.evidence.head(classes).array() > enough_evidence).cast<double>();
  if (needed.sum() == 0) return;
  const double without = mixture.restricted(needed).log_likelihood;
  if (mixture.best().log_likelihood - without < enough_evidence) return;
  for_each_index(classes, [&](std::size_t k) {
    if (needed(k) > 0) return;
    const Mixture::Fit with = mixture.restricted(needed + Eigen::VectorXd::Unit(classes, k));
    raise_to(composition.high, k, with.shares(k), with.log_likelihood - without);
  });
}

/// A class that the recogniser treats much like one that is present may be present too.
void doubt_twins(Composition& composition, ClassRecords records, double squared_aperture) {
  const Shares present = composition.high;
  const Eigen::VectorXd odds = present.odds(squared_aperture);
  for (Eigen::Index j = 0; j < std::ssize(records); ++j) {
    for (Eigen::Index k = 0; odds(j) > 1 && k < std::ssize(records); ++k) {
      double overlap = 0;
      for (std::size_t taken = 0; taken < records.size(); ++taken) {
        overlap += std::min(static_cast<double>(records[j].taken_for[taken]) / records[j].count(),
                            static_cast<double>(records[k].taken_for[taken]) / records[k].count());
      }
      if (overlap > 0.6) raise_to(composition.high, k, present.shares(j), present.evidence(j));
    }
  }
}

/// Evidence grows with the individuals, but so does the effect of any flaw in the calibration. A class is sure only if
/// more individuals are taken for it than the other classes' confusions explain, by three standard errors. These
/// include the confusions' own, and one confusion that training was too small to show.
void doubt_confusions(Composition& composition, ReadingList readings, ClassRecords records) {
  const Eigen::Index classes = std::ssize(records);
  const Eigen::VectorXd taken = counts_by_best(readings, classes);
  for (Eigen::Index k = 0; k < classes; ++k) {
    double expected = 0, variance = 0, unseen = 0;
    for (Eigen::Index j = 0; j < classes; ++j) {
      if (j == k) continue;
      const double count = composition.count * composition.value.shares(j), trained = records[j].count();
      const double rate = static_cast<double>(records[j].taken_for[k]) / trained;
      expected += count * rate;
      variance += count * rate * (1 - rate) * (1 + count / trained);
      unseen = std::max(unseen, count / trained);
    }
    if (taken(k) <= expected + 3 * std::sqrt(variance + unseen * unseen)) {
      composition.low.evidence(k) = std::min(composition.low.evidence(k), enough_evidence / 10);
    }
  }
}

/// What one group alone decides is open.
void doubt_groups(Composition& composition, ReadingList readings, const Folds& folds, ClassRecords records) {
  std::vector<Shares> estimates(folds.count(), no_shares(std::ssize(records)));
  for_each_index(folds.count(), [&](std::size_t fold) {
    std::vector<const Reading*> rest;
    for (const std::size_t i : folds.outside(fold)) rest.push_back(readings[i]);
    if (!rest.empty()) estimates[fold] = estimate_shares(Mixture(rest, records), rest, records);
  });
  Shares &low = composition.low, &high = composition.high;
  for (const Shares& estimate : estimates) {
    low = {low.shares.cwiseMin(estimate.shares), low.evidence.cwiseMin(estimate.evidence)};
    high = {high.shares.cwiseMax(estimate.shares), high.evidence.cwiseMax(estimate.evidence)};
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

Composition Composition::of(ReadingList readings, const std::vector<std::size_t>& groups, ClassRecords records,
                            double squared_aperture) {
  const Mixture mixture(readings, records);
  const Shares value = estimate_shares(mixture, readings, records);
  const bool is_enrolled = std::ranges::all_of(readings, [](const Reading* one) { return one->own_class != no_class; });
  Composition composition{static_cast<double>(readings.size()), is_enrolled, value, value, value};
  if (!is_enrolled) {
    doubt_substitutes(composition, mixture);
    doubt_confusions(composition, readings, records);
    doubt_groups(composition, readings, Folds(groups), records);
    doubt_twins(composition, records, squared_aperture);
  }
  doubt_by_labels(composition, readings, squared_aperture);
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
