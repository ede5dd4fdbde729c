#include "neural/recognition/composition.hpp"

#include <algorithm>

#include "neural/recognition/recogniser.hpp"
#include "neural/recognition/strangers.hpp"
#include "statistics/mixture.hpp"
#include "support/parallel.hpp"

namespace ceptor::neural {
namespace {

using statistics::Presence;

/// The evidence at which a weight may pass 1/2. It is just more than one individual can give.
constexpr double enough_evidence = 10;
/// Less than this much of one individual is what EM leaves of an absent class.
constexpr double negligible_count = 0.01;
/// At the default aperture, a weight passes 1/2 at the lesser of these: a tenth of the default tolerance, and a tenth
/// of half an equal share. So a class that a test must find is well within the point estimate's sight.
constexpr double least_share = statistics::default_tolerance / 10, least_part_of_equal_share = 0.5 / 10;

Shares estimate_shares(const ClassifiedSet& set, const Recogniser& recogniser) {
  const std::span<const ClassRecord> records = recogniser.records();
  const Eigen::Index classes = std::ssize(records), count = std::ssize(set.readings);
  Eigen::VectorXd priors(classes);
  for (Eigen::Index k = 0; k < classes; ++k) priors(k) = records[k].prior;
  Eigen::MatrixXf probabilities(classes, count);
  for (Eigen::Index i = 0; i < count; ++i) {
    const Classification& reading = *set.readings[i];
    probabilities.col(i) = reading.probabilities;
    // A whole group that is misrecognised when it is left out would bring in a class that its labels rule out.
    if (recogniser.leaves_groups_out() && reading.own_class != no_class) {
      probabilities.col(i) = Eigen::VectorXf::Unit(classes, reading.own_class);
    }
  }
  const statistics::Mixture mixture(probabilities, priors);
  Shares found{Eigen::VectorXd::Zero(classes + 1), Eigen::VectorXd::Zero(classes + 1)};
  found.shares.head(classes) = mixture.best().shares;
  for_each_index(classes, [&](std::size_t k) {
    if (found.shares(k) * static_cast<double>(count) < negligible_count) return;
    found.evidence(k) = std::max(0.0, mixture.best().log_likelihood - mixture.without(k).log_likelihood);
  });
  const Eigen::VectorXd needed = (found.evidence.head(classes).array() > enough_evidence).cast<double>();
  const Strangers strangers = find_strangers(set, needed, records);
  if (strangers.evidence > enough_evidence) found.shares.head(classes).array() *= 1 - strangers.fractions.array();
  found.shares(classes) = strangers.share;
  found.evidence(classes) = strangers.evidence;
  return found;
}

/// Training individuals need no test: their classes are known.
void apply_labels(statistics::Assessment& assessment, const ClassifiedSet& set,
                  const std::vector<bool>& seems_present) {
  for (const Classification* reading : set.readings) {
    if (reading->own_class == no_class) continue;
    const Presence presence = seems_present[reading->own_class] ? Presence::Present : Presence::Open;
    assessment.classes[reading->own_class] = {presence, presence};
  }
}

}  // namespace

Eigen::VectorXd Shares::odds(double squared_aperture) const {
  return (squared_aperture * shares).cwiseMin(evidence / enough_evidence);
}

bool Shares::is_consistent() const {
  return shares.size() > 0 && shares.size() == evidence.size() && shares.minCoeff() >= 0 && evidence.minCoeff() >= 0;
}

double default_squared_aperture(std::size_t classes) {
  return std::round(1 / std::min(least_share, least_part_of_equal_share / static_cast<double>(classes)));
}

Composition Composition::of(const ClassifiedSet& set, const Recogniser& recogniser, double squared_aperture,
                            const statistics::Promise& promise) {
  Composition made{
      static_cast<double>(set.readings.size()),
      std::ranges::all_of(set.readings, [](const Classification* one) { return one->own_class != no_class; }),
      estimate_shares(set, recogniser)};
  std::vector<bool> seems_present;
  const Eigen::VectorXd odds = made.value.odds(squared_aperture);
  for (const double one : odds) seems_present.push_back(one > 1);
  if (made.is_enrolled) {
    made.assessment = {promise, set.readings.size(), 0};
    for (const bool seems : seems_present) {
      made.assessment->classes.push_back(seems ? statistics::ClassFinding()
                                               : statistics::ClassFinding{Presence::Absent, Presence::Absent, 0});
    }
  } else if (const statistics::Reference* reference = recogniser.reference(!set.groups.empty())) {
    made.assessment = assess(*reference, scores_of(set), seems_present, promise, set.is_closed_by_labels);
  }
  if (made.assessment) apply_labels(*made.assessment, set, seems_present);
  return made;
}

bool Composition::extend(std::size_t classes) {
  const Eigen::Index known = value.shares.size() - 1, added = static_cast<Eigen::Index>(classes) - known;
  if (added == 0) return true;
  for (Eigen::VectorXd* vector : {&value.shares, &value.evidence}) {
    Eigen::VectorXd longer(classes + 1);
    longer << vector->head(known), Eigen::VectorXd::Zero(added), (*vector)(known);
    *vector = longer;
  }
  if (!assessment) return is_enrolled;
  std::vector<statistics::ClassFinding>& findings = assessment->classes;
  if (!is_enrolled && findings.back().presence == Presence::Present) findings.back() = {};
  findings.insert(findings.end() - 1, added, is_enrolled ? findings.back() : statistics::ClassFinding());
  return is_enrolled;
}

void Composition::add(const Composition& other) {
  const double weight = other.count / (count + other.count);
  value.shares = (1 - weight) * value.shares + weight * other.value.shares;
  value.evidence += other.value.evidence;
  count += other.count;
  is_enrolled = is_enrolled && other.is_enrolled;
  if (assessment && other.assessment && assessment->promise == other.assessment->promise) {
    assessment->add(*other.assessment);
  } else {
    assessment.reset();
  }
}

bool Composition::is_consistent() const {
  return count > 0 && (!assessment || std::ssize(assessment->classes) == value.shares.size());
}

}  // namespace ceptor::neural
