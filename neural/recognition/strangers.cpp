#include "neural/recognition/strangers.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <vector>

namespace ceptor::neural {
namespace {

// These constants shape the degree of "none of these". Saved degrees depend on them.

/// Recorded on another day, this fraction of a class's own members may look like strangers.
constexpr double drifting_fraction = 0.2;
/// A group counts as at most this many independent individuals.
constexpr double group_worth = 4;
/// The members' ranks are a sample too, so any number of suspects counts as at most this many for each member.
constexpr double suspects_per_member = 3;
/// Lehmann's alternative: a stranger ranks as the strangest of this many members would.
constexpr double stranger_rank_power = 10;
/// Ranks can't tell how far beyond all members an individual is, so up to one step beyond multiplies its ratio by this.
constexpr double beyond_all_factor = 4;
/// A step of less than 35% in the residual is what a small class shows by chance.
constexpr float least_step = 0.3F;

/// How much likelier a stranger is than a member to be this strange: the density of the alternative, averaged over the
/// ranks among the members that it could have.
double stranger_ratio(float strangeness, const ClassRecord& record) {
  const auto [first, last] = std::equal_range(record.strangeness.begin(), record.strangeness.end(), strangeness);
  const double low = static_cast<double>(first - record.strangeness.begin()) / (record.count() + 1);
  const double high = static_cast<double>(last - record.strangeness.begin() + 1) / (record.count() + 1);
  const double steps = (static_cast<double>(strangeness) - record.strangeness.back()) / strangeness_step(record);
  return std::lerp(1.0, beyond_all_factor, std::clamp(steps, 0.0, 1.0)) *
         (std::pow(high, stranger_rank_power) - std::pow(low, stranger_rank_power)) / (high - low);
}

/// The individuals that are taken for one class, as a mixture of members and a fraction of strangers.
class Suspects {
 public:
  void add(double ratio, double weight) { suspects_.push_back({ratio, weight}); }

  double count() const { return static_cast<double>(suspects_.size()); }
  double weight() const {
    return sum([](double) { return 1.0; });
  }
  double log_likelihood(double fraction) const {
    return sum([fraction](double ratio) { return std::log1p(fraction * (ratio - 1)); });
  }

  /// By bisection on the slope of the log-likelihood.
  double likeliest_fraction() const {
    double low = 0, high = 1;
    for (int step = 0; step < 16; ++step) {
      const double middle = (low + high) / 2;
      const double slope = sum([middle](double ratio) { return (ratio - 1) / (1 + middle * (ratio - 1)); });
      (slope > 0 ? low : high) = middle;
    }
    return low;
  }

 private:
  struct Suspect {
    double ratio, weight;
  };

  template <class Term>
  double sum(const Term& term) const {
    double total = 0;
    for (const Suspect& suspect : suspects_) total += suspect.weight * term(suspect.ratio);
    return total;
  }

  std::vector<Suspect> suspects_;
};

// A misrecognised member would be a stranger to the class that it is taken for, so each individual counts for
// the likeliest class that is present. It is no stranger if either of the two finds it familiar.
std::vector<Suspects> suspects_by_class(const ClassifiedSet& set, const Eigen::VectorXd& present,
                                        std::span<const ClassRecord> records) {
  std::unordered_map<std::uint64_t, double> group_sizes;
  for (const std::uint64_t group : set.groups) ++group_sizes[group];
  const Eigen::VectorXf judges = present.cast<float>();
  const bool has_judges = judges.sum() > 0;
  std::vector<Suspects> suspects(records.size());
  for (std::size_t i = 0; i < set.readings.size(); ++i) {
    const Classification& reading = *set.readings[i];
    Eigen::Index k = reading.best;
    if (has_judges && judges(k) == 0) reading.probabilities.cwiseProduct(judges).maxCoeff(&k);
    const auto ratio = [&](Eigen::Index judge) { return stranger_ratio(reading.strangeness(judge), records[judge]); };
    suspects[k].add(reading.own_class == no_class ? std::min(ratio(k), ratio(reading.best)) : 0,
                    set.groups.empty() ? 1 : std::min(1.0, group_worth / group_sizes[set.groups[i]]));
  }
  return suspects;
}

}  // namespace

double strangeness_step(const ClassRecord& record) {
  const auto quantile = [&](double share) { return record.strangeness[std::lround(share * (record.count() - 1))]; };
  return std::max(quantile(0.9) - quantile(0.5), least_step);
}

Strangers find_strangers(const ClassifiedSet& set, const Eigen::VectorXd& present,
                         std::span<const ClassRecord> records) {
  const std::vector<Suspects> suspects = suspects_by_class(set, present, records);
  Strangers strangers{Eigen::VectorXd::Zero(std::ssize(records))};
  // Akaike's 1 for the fitted fraction, and what the luckiest of the classes gains by chance.
  const double chance_gain = 1 + std::log1p(present.sum());
  for (Eigen::Index k = 0; k < std::ssize(records); ++k) {
    if (suspects[k].count() == 0) continue;
    const double fraction = strangers.fractions(k) = suspects[k].likeliest_fraction();
    strangers.share += fraction * suspects[k].count() / static_cast<double>(set.readings.size());
    if (fraction <= drifting_fraction) continue;
    const double worth = std::min(1.0, suspects_per_member * records[k].count() / suspects[k].weight());
    const double gain = suspects[k].log_likelihood(fraction) - suspects[k].log_likelihood(drifting_fraction);
    strangers.evidence += std::max(0.0, worth * gain - chance_gain);
  }
  return strangers;
}

}  // namespace ceptor::neural
