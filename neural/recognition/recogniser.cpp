#include "neural/recognition/recogniser.hpp"

#include <algorithm>
#include <limits>
#include <set>
#include <utility>

#include "neural/recognition/cross_validation.hpp"
#include "support/parallel.hpp"

namespace ceptor::neural {
namespace {

/// How many of a class are calibrated on. The work is bounded by 4,000 in all, and 400 fix a rate to about 1%.
std::size_t sample_limit(std::size_t classes) { return std::clamp<std::size_t>(4000 / classes, 5, 400); }

/// Noise counts as if each class left a million times as much of it unexplained.
constexpr float noise_strangeness = 14;

constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();

/// Whether leaving out a group still leaves some of the class, and every individual's group is known.
bool can_spare_a_group(const ClassSample& sample) {
  return sample.group_count() >= 2 && std::ranges::count(sample.groups, unknown_group) == 0;
}

}  // namespace

std::vector<ClassSample> Recogniser::encode(const Examples& examples, std::size_t classes,
                                            const Monitor& monitor) const {
  std::vector<ClassSample> samples(std::max<std::size_t>(classes, 1 + std::ranges::max(examples.classes)));
  std::vector<std::pair<std::size_t, Eigen::Index>> distinct;  // Each example, and its column.
  std::set<std::pair<std::uint64_t, int>> seen;
  for (std::size_t i = 0; i < examples.classes.size(); ++i) {
    const std::uint64_t print = fingerprint(examples.individuals[i]);
    if (!seen.emplace(print, examples.classes[i]).second) continue;
    ClassSample& sample = samples[examples.classes[i]];
    distinct.emplace_back(i, sample.size());
    sample.groups.push_back(examples.groups.empty() ? print : examples.groups[i]);
    sample.readings.push_back({.fingerprint = print});
  }
  for (ClassSample& sample : samples) sample.codes.resize(encoder_.dimension(), std::ssize(sample.groups));
  for_each_index(distinct.size(), monitor, "coding individuals", [&](std::size_t at) {
    const auto [i, column] = distinct[at];
    samples[examples.classes[i]].codes.col(column) = encoder_.encode(examples.individuals[i]);
  });
  return samples;
}

std::vector<Classification> Recogniser::enrol(const Examples& examples, const Monitor& monitor) {
  std::vector<ClassSample> added = encode(examples, records_.size(), monitor);
  const std::size_t classes = added.size();
  has_groups_ = leaves_groups_out_ = !examples.groups.empty();
  records_.resize(classes);
  samples_.resize(classes);
  for (CodeSums& code : sums_) code.classes.resize(classes);
  for_each_index(classes, monitor, "learning classes", [&](std::size_t k) {
    samples_[k].merge(records_[k].strangeness.size(), added[k], has_groups_ ? no_limit : sample_limit(classes));
    for (std::size_t c = 0; added[k].size() > 0 && c < sums_.size(); ++c) {
      sums_[c].classes[k].add(encoder_.part(added[k].codes, c));
    }
  });
  for (CodeSums& code : sums_) {
    if (code.aperture == 0) code.aperture = positive_aperture(code.classes);
  }
  model_.reset();
  calibrate(monitor);
  read_added(added, monitor);

  std::vector<Classification> readings;
  for (std::size_t k = 0; k < classes; ++k) {
    count_confusions(k, added[k]);
    for (Classification& reading : added[k].readings) {
      int& known = enrolled_.try_emplace(reading.fingerprint, k).first->second;
      if (std::cmp_not_equal(known, k)) known = no_class;
      records_[k].strangeness.push_back(reading.strangeness(static_cast<Eigen::Index>(k)));
      readings.push_back(std::move(reading));
    }
    std::ranges::sort(records_[k].strangeness);
  }
  novelty_ = fit_novelty(records_);
  noise_.learn(examples.individuals);
  read_background(monitor);
  return readings;
}

void Recogniser::weigh(std::span<const ClassSample> samples, bool are_enrolled, const Monitor& monitor,
                       const Weighed& take, const std::function<bool(std::size_t k)>& wanted) const {
  std::vector<Coded> individuals;
  std::vector<std::pair<std::size_t, std::size_t>> places;
  for (std::size_t k = 0; k < samples.size(); ++k) {
    if (wanted && !wanted(k)) continue;
    for (Eigen::Index i = 0; i < samples[k].codes.cols(); ++i) {
      individuals.push_back({samples[k].codes.col(i).data(), are_enrolled ? static_cast<int>(k) : no_class});
      places.emplace_back(k, i);
    }
  }
  if (individuals.empty()) return;
  model(monitor).weigh(encoder_, individuals, monitor,
                       [&](std::size_t i, Evidence one) { take(places[i].first, places[i].second, std::move(one)); });
}

// A class that can't spare a group is calibrated on with single individuals left out, or it would never be an answer.
void Recogniser::calibrate(const Monitor& monitor) {
  const std::size_t classes = samples_.size();
  std::vector<std::vector<Evidence>> singly(classes), by_group(classes);
  if (has_groups_) by_group = cross_validate(encoder_, sums_, samples_, monitor);
  for (std::size_t k = 0; k < classes; ++k) {
    if (!has_groups_ || !can_spare_a_group(samples_[k])) singly[k].resize(samples_[k].size());
  }
  weigh(
      samples_, true, monitor, [&](std::size_t k, std::size_t i, Evidence one) { singly[k][i] = std::move(one); },
      [&](std::size_t k) { return !singly[k].empty(); });

  // A single example that is left out leaves nothing to recognise it by. If there are no others, it stays in.
  const auto is_single = [](const ClassSample& sample) { return sample.size() == 1; };
  const bool are_all_single = std::ranges::all_of(samples_, is_single);
  std::vector<CalibrationCase> cases(are_all_single ? classes : 0);
  if (are_all_single) {
    weigh(samples_, false, monitor, [&](std::size_t k, std::size_t, const Evidence& one) {
      cases[k] = {one.figures, static_cast<int>(k)};
    });
  }
  for (std::size_t k = 0; k < classes; ++k) {
    const std::vector<Evidence>& evidence = singly[k].empty() ? by_group[k] : singly[k];
    const std::size_t size = is_single(samples_[k]) ? 0 : std::min(evidence.size(), sample_limit(classes));
    for (std::size_t i = 0; i < size; ++i) {
      cases.push_back(
          {evidence[i * evidence.size() / size].figures, static_cast<int>(k), sums_.front().classes[k].count / size});
    }
  }
  double total = 0;
  for (const CalibrationCase& one : cases) total += one.weight;
  for (CalibrationCase& one : cases) one.weight *= static_cast<double>(cases.size()) / total;
  monitor.progress("calibrating", 0, "");
  // Standardised codes are made for regression, whose figures come last.
  const std::size_t codes = encoder_.code_count();
  calibration_ =
      encoder_.plain_code_count() < codes ? Calibration::fit_leaning_on_last(cases, codes) : Calibration::fit(cases);

  Eigen::VectorXd priors = Eigen::VectorXd::Zero(std::ssize(samples_));
  for (const CalibrationCase& one : cases)
    priors += one.weight / cases.size() * calibration_.probabilities(one.evidence);
  for_each_index(classes, [&](std::size_t k) {
    records_[k].prior = is_single(samples_[k]) ? 1 / total : priors(static_cast<Eigen::Index>(k));
    ClassSample& sample = samples_[k];
    for (std::size_t i = 0; i < sample.size(); ++i) {
      const bool is_by_group = has_groups_ && sample.groups[i] != unknown_group;
      fill(sample.readings[i], is_by_group ? by_group[k][i] : singly[k][i], static_cast<int>(k));
    }
  });
}

// Where the sample has all the added individuals, as its last columns, they have been read already.
void Recogniser::read_added(std::vector<ClassSample>& added, const Monitor& monitor) const {
  const auto needs_reading = [&](std::size_t k) {
    return has_groups_ ? !can_spare_a_group(samples_[k]) : sums_.front().classes[k].count > samples_[k].size();
  };
  for (std::size_t k = 0; k < added.size(); ++k) {
    if (!needs_reading(k))
      added[k].readings.assign(samples_[k].readings.end() - added[k].size(), samples_[k].readings.end());
  }
  const auto take = [&](std::size_t k, std::size_t i, const Evidence& one) {
    fill(added[k].readings[i], one, static_cast<int>(k));
  };
  weigh(added, true, monitor, take, needs_reading);
}

// Individuals that were enrolled before are known only through the sample, so their confusions are counted from it.
void Recogniser::count_confusions(std::size_t k, const ClassSample& added) {
  const ClassSample& sample = samples_[k];
  std::vector<std::size_t>& taken_for = records_[k].taken_for;
  taken_for.assign(samples_.size(), 0);
  if (sample.size() == 1) return;
  if (has_groups_) {
    if (!can_spare_a_group(sample)) return;
    for (const Classification& reading : sample.readings) ++taken_for[reading.best];
    return;
  }
  const std::size_t old_count = records_[k].strangeness.size(), count = old_count + added.size();
  for (std::size_t i = 0; i < old_count; ++i) ++taken_for[sample.readings[i * sample.size() / count].best];
  for (const Classification& reading : added.readings) ++taken_for[reading.best];
}

void Recogniser::set_background(const Examples& examples, const Monitor& monitor) {
  background_ = encode(examples, 0, monitor);
  read_background(monitor);
}

void Recogniser::drop_background_class(std::size_t k) {
  background_.erase(background_.begin() + static_cast<std::ptrdiff_t>(k));
  index_samples();
}

void Recogniser::read_background(const Monitor& monitor) {
  weigh(background_, false, monitor,
        [&](std::size_t k, std::size_t i, const Evidence& one) { fill(background_[k].readings[i], one, no_class); });
  index_samples();
}

void Recogniser::recall(const Examples& examples, const Monitor& monitor) {
  std::vector<ClassSample> recalled = encode(examples, samples_.size(), monitor);
  has_groups_ = !examples.groups.empty();
  for (std::size_t k = 0; k < samples_.size(); ++k) {
    if (recalled[k].size() > 0) samples_[k] = std::move(recalled[k]);
  }
  const std::vector<std::vector<Evidence>> evidence = cross_validate(encoder_, sums_, samples_, monitor);
  for (std::size_t k = 0; k < samples_.size(); ++k) {
    if (samples_[k].group_count() == 0) continue;
    std::ranges::fill(records_[k].taken_for, 0);
    const bool is_tested = can_spare_a_group(samples_[k]);
    for (std::size_t i = 0; i < samples_[k].size(); ++i) {
      fill(samples_[k].readings[i], evidence[k][i], static_cast<int>(k));
      if (is_tested) ++records_[k].taken_for[samples_[k].readings[i].best];
    }
  }
  index_samples();
}

void Recogniser::index_samples() {
  references_ = References(samples_, background_, has_groups_);
  sample_columns_.clear();
  for (const ClassSample& sample : samples_) {
    if (!leaves_groups_out_ || !can_spare_a_group(sample)) continue;
    for (std::size_t i = 0; i < sample.size(); ++i) sample_columns_[sample.readings[i].fingerprint] = i;
  }
}

void Recogniser::fill(Classification& reading, const Evidence& evidence, int own_class) const {
  const std::uint64_t print = reading.fingerprint;
  const Eigen::VectorXd probabilities = calibration_.probabilities(evidence.figures);
  reading = evidence.reading;
  reading.fingerprint = print;
  reading.own_class = own_class;
  reading.probabilities = probabilities.cast<float>();
  probabilities.maxCoeff(&reading.best);
}

const EvidenceModel& Recogniser::model(const Monitor& monitor) const {
  if (!model_) model_ = EvidenceModel(sums_, monitor);
  return *model_;
}

std::vector<Classification> Recogniser::read(std::span<const Frames> individuals, const Monitor& monitor) const {
  std::vector<Classification> readings(individuals.size());
  std::vector<Frames> unread;
  std::vector<Coded> coded;
  std::vector<Classification*> targets;
  for (std::size_t i = 0; i < individuals.size(); ++i) {
    const int own_class = enrolled_class(individuals[i]);
    readings[i].fingerprint = fingerprint(individuals[i]);
    const auto column = sample_columns_.find(readings[i].fingerprint);
    if (own_class != no_class && column != sample_columns_.end() && column->second < samples_[own_class].size()) {
      readings[i] = samples_[own_class].readings[column->second];
      continue;
    }
    unread.push_back(individuals[i]);
    coded.push_back({nullptr, own_class});
    targets.push_back(&readings[i]);
  }
  if (unread.empty()) return readings;
  const Eigen::MatrixXf codes = encoder_.encode(unread, monitor);
  for (Eigen::Index i = 0; i < codes.cols(); ++i) coded[i].codes = codes.col(i).data();
  model(monitor).weigh(encoder_, coded, monitor, [&](std::size_t i, const Evidence& one) {
    fill(*targets[i], one, coded[i].own_class);
    if (noise_.is_noise(unread[i])) targets[i]->strangeness.array() += noise_strangeness;
  });
  return readings;
}

std::optional<int> Recogniser::enrolment_of(const Frames& individual) const {
  auto found = enrolled_.find(fingerprint(individual));
  if (found == enrolled_.end()) found = enrolled_.find(format1_fingerprint(individual));
  return found == enrolled_.end() ? std::nullopt : std::optional(found->second);
}

double Recogniser::novelty(const Classification& reading) const {
  return reading.own_class != no_class ? 0 : novelty_[reading.best].at(reading.strangeness(reading.best));
}

bool Recogniser::is_learned_consistently() const {
  const std::size_t classes = records_.size();
  bool is_sound = classes >= 2 && samples_.size() == classes && sums_.size() == encoder_.code_count() &&
                  calibration_.biases.size() == std::ssize(records_) &&
                  calibration_.weights.size() == kinds_per_code * std::ssize(sums_);
  for (std::size_t k = 0; is_sound && k < classes; ++k) {
    is_sound = records_[k].taken_for.size() == classes && records_[k].prior > 0;
    for (std::size_t c = 0; is_sound && c < sums_.size(); ++c) {
      const CodeSums& code = sums_[c];
      is_sound = code.aperture >= 1 && code.classes.size() == classes && code.classes[k].count == records_[k].count() &&
                 code.classes[k].sum.size() == encoder_.start(c + 1) - encoder_.start(c);
    }
  }
  return is_sound && std::ranges::all_of(enrolled_, [&](const auto& entry) {
           return entry.second >= no_class && entry.second < std::ssize(records_);
         });
}

bool Recogniser::is_reference_consistent() const {
  const auto fits = [&](const ClassSample& sample) {
    for (std::size_t i = 0; i < sample.size(); ++i) {
      if (sample.groups[i] != unknown_group && !sample.readings[i].fits(std::ssize(records_))) return false;
    }
    return sample.size() > 0 && sample.codes.rows() == encoder_.dimension();
  };
  return novelty_.size() == records_.size() && std::ranges::all_of(samples_, fits) &&
         std::ranges::all_of(background_, fits);
}

}  // namespace ceptor::neural
