#include "statistics/set_tests.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <ranges>

namespace ceptor::statistics {
namespace {

std::vector<double> descending(const Eigen::VectorXf& values) {
  std::vector<double> sorted(values.begin(), values.end());
  std::ranges::sort(sorted, std::greater());
  return sorted;
}

/// At least one. The slack keeps 5% of 100 from being 6.
double units_in_share(double share, double units) { return std::max(1.0, std::ceil(share * units - 1e-9)); }

/// Each unit's novelty for the nearest of the classes.
Eigen::VectorXf least_novelties(const Eigen::MatrixXf& novelties, const std::vector<int>& classes) {
  Eigen::VectorXf least = Eigen::VectorXf::Constant(novelties.cols(), std::numeric_limits<float>::max());
  for (const int k : classes) least = least.cwiseMin(novelties.row(k).transpose());
  return least;
}

/// Simes's test: whether the i-th highest margin has p <= i * level / n under every one of the other classes, for
/// some i. Trying the ranks 1, 2, 4, ... and the last alone loses little, and keeps the level.
bool is_beyond_all(std::span<const double> highest, double units, std::span<const Sample> others, double level,
                   double training_growth) {
  for (std::size_t rank = 1;; rank = std::min(2 * rank, highest.size())) {
    const auto is_beyond = [&](const Sample& other) {
      return p_above(other.grown(training_growth), highest[rank - 1]) <= static_cast<double>(rank) * level / units;
    };
    if (std::ranges::all_of(others, is_beyond)) return true;
    if (rank == highest.size()) return false;
  }
}

}  // namespace

AbsenceTest::AbsenceTest(const Eigen::VectorXf& scores, std::vector<Sample> kinds, double level,
                         std::function<double(double)> effective)
    : sums_{0}, kinds_(std::move(kinds)), level_(level), effective_(std::move(effective)) {
  for (const double score : descending(scores)) sums_.push_back(sums_.back() + score);
}

bool AbsenceTest::rejects_top(std::size_t top, double count, double training_growth) const {
  return !kinds_.empty() && std::ranges::all_of(kinds_, [&](const Sample& kind) {
    return p_below(kind.grown(training_growth), sums_[top] / static_cast<double>(top), effective_(count)) <= level_;
  });
}

bool AbsenceTest::rejects(double share, Growth growth) const {
  const auto units = static_cast<double>(sums_.size() - 1);
  return rejects_top(static_cast<std::size_t>(units_in_share(share, units)), units_in_share(share, units * growth.set),
                     growth.training);
}

// More units have a lower mean and a smaller error, so all that follow a rejected number are rejected too.
std::optional<std::size_t> AbsenceTest::most_units() const {
  const auto is_rejected = [&](std::size_t m) { return rejects_top(m, static_cast<double>(m), 1); };
  if (is_rejected(1)) return 0;
  std::size_t kept = 1, rejected = sums_.size() - 1;
  if (!is_rejected(rejected)) return std::nullopt;
  while (rejected - kept > 1) {
    const std::size_t middle = std::midpoint(kept, rejected);
    (is_rejected(middle) ? rejected : kept) = middle;
  }
  return kept;
}

SetTests::SetTests(const Reference& reference, const Scores& individuals, double level)
    : reference_(reference), level_(level) {
  Scores units = reference.groups_are_units() ? individuals.by_group() : individuals;
  margins_ = units.margins();
  novelties_ = reference.standardised(units.strangeness);
  best_ = units.best_classes();
  if (!units.groups.empty()) cell_size_ = std::max(reference.cell_size(), cell_size(units.groups, best_));
  log_probabilities_ = std::move(units.log_probabilities);
}

double SetTests::effective(double units) const {
  return units / design_effect(std::min(cell_size_, std::max(units, 1.0)), reference_.correlation());
}

double SetTests::Counts::p(Growth growth) const {
  return fisher_p(hits * growth.set, trials * growth.set, known_hits * growth.training, known_trials * growth.training);
}

AbsenceTest SetTests::absence(int k) const {
  return {margins_.row(k), {reference_.margin(k, k)}, level_, [this](double units) { return effective(units); }};
}

// The other classes' rates are weighted by their shares, and are then worth 1 / Σ(share² / count) trials (Kish).
SetTests::Counts SetTests::counts_above(int k, double margin, const Eigen::VectorXd& shares) const {
  double rate = 0, inverse_trials = 0;
  for (int j = 0; j < reference_.class_count(); ++j) {
    if (j == k) continue;
    const auto& members = reference_.members(j);
    if (members.empty()) return {0, 1, 0, 0};
    const auto is_above = [&](Eigen::Index i) { return reference_.margins()(k, i) > margin; };
    rate += shares(j) * static_cast<double>(std::ranges::count_if(members, is_above)) / std::ssize(members);
    inverse_trials += shares(j) * shares(j) / reference_.margin(j, k).count;
  }
  const auto units = static_cast<double>(unit_count()), trials = effective(units);
  const auto hits = static_cast<double>((margins_.row(k).array() > static_cast<float>(margin)).count());
  return {hits / units * trials, trials, rate / inverse_trials, 1 / inverse_trials};
}

// Bonferroni: the level is shared among the classes, and then between a test of distance and two of counts.
Test SetTests::presence(int k) const {
  const double level = level_ / reference_.class_count() / 2;
  if (!reference_.is_testable(k) || margins_.row(k).maxCoeff() <= 0) return [](Growth) { return false; };
  std::vector<double> highest = descending(margins_.row(k));
  std::erase_if(highest, [](double margin) { return margin <= 0; });
  std::vector<Sample> others;
  for (int j = 0; j < reference_.class_count(); ++j) {
    if (j != k) others.push_back(reference_.margin(j, k));
  }
  const auto units = static_cast<double>(unit_count());
  if (is_beyond_all(highest, units, others, level, 1)) return [](Growth) { return true; };

  if (!mixture_) {
    Eigen::VectorXd sizes(reference_.class_count());
    for (int j = 0; j < sizes.size(); ++j) sizes(j) = 1 + static_cast<double>(reference_.members(j).size());
    Eigen::MatrixXf probabilities = log_probabilities_.array().exp();
    probabilities.array().rowwise() /= probabilities.colwise().sum().array().eval();
    mixture_.emplace(probabilities, sizes / sizes.sum());
  }
  const Eigen::VectorXd shares = mixture_->without(k).shares;
  const Counts taken = counts_above(k, 0, shares), typical = counts_above(k, reference_.median_margin(k), shares);
  return [=](Growth growth) {
    return std::min(taken.p(growth), typical.p(growth)) <= level / 2 ||
           is_beyond_all(highest, units, others, level, growth.training);
  };
}

bool SetTests::is_familiar(int k) const {
  std::vector<double> taken;
  for (std::size_t i = 0; i < best_.size(); ++i) {
    if (best_[i] == k) taken.push_back(novelties_(k, static_cast<Eigen::Index>(i)));
  }
  if (taken.empty()) return false;
  const double mean = summarise(taken).mean, count = effective(static_cast<double>(taken.size()));
  const double level = level_ / reference_.class_count();
  for (int source = 0; source < reference_.source_count(); ++source) {
    if (source != k && p_below(reference_.novelty(source, k), mean, count) > level) return false;
  }
  return p_above(reference_.novelty(k, k), mean, count) > level;
}

AbsenceTest SetTests::absence_of_strangers(const std::vector<int>& present) const {
  const Eigen::MatrixXf& known = reference_.novelties();
  std::vector<Sample> players;
  for (int source = 0; source < reference_.source_count(); ++source) {
    if (present.empty() || present == std::vector{source}) continue;
    std::vector<double> least;
    for (const Eigen::Index i : reference_.members(source)) {
      least.push_back(std::numeric_limits<double>::max());
      for (const int k : present) {
        if (k != source) least.back() = std::min<double>(least.back(), known(k, i));
      }
    }
    players.push_back(summarise(least, reference_.design_effect(source)));
  }
  moderate_variances(players);
  return {least_novelties(novelties_, present), std::move(players), level_,
          [this](double units) { return effective(units); }};
}

// Units that are stranger to every class than this share of the members are to their own: a conformal p-value.
SetTests::Counts SetTests::novelties_above(double rank) const {
  std::vector<float> own;
  double known_trials = 0;
  for (int k = 0; k < reference_.class_count(); ++k) {
    if (!reference_.is_testable(k)) continue;
    for (const Eigen::Index i : reference_.members(k)) own.push_back(reference_.novelties()(k, i));
    known_trials += reference_.margin(k, k).count;
  }
  if (own.empty()) return {0, 1, 0, 0};
  const auto size = static_cast<double>(own.size()), within = std::ceil(rank * size);
  const auto threshold = own.begin() + static_cast<std::ptrdiff_t>(within) - 1;
  std::ranges::nth_element(own, threshold);
  const auto units = static_cast<double>(unit_count()), trials = effective(units);
  const auto hits = static_cast<double>((novelties_.colwise().minCoeff().array() > *threshold).count());
  return {hits / units * trials, trials, (1 - within / size) * known_trials, known_trials};
}

Test SetTests::presence_of_strangers() const {
  return [level = level_ / 2, rare = novelties_above(1 - level_), unseen = novelties_above(1)](Growth growth) {
    return std::min(rare.p(growth), unseen.p(growth)) <= level;
  };
}

bool SetTests::is_unlike_training() const {
  const Counts rare = novelties_above(1 - level_);
  return 2 * rare.hits > rare.trials && rare.p({}) <= level_;
}

}  // namespace ceptor::statistics
