#include "neural/recognition/strangers.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <vector>

namespace ceptor {
namespace {

/// Under new conditions, this fraction of a class's own members may look like strangers.
constexpr double drifting_fraction = 0.2;
/// A group counts as at most this many independent individuals.
constexpr double group_worth = 4;

/// How far an individual lies beyond the class's strangest member, in steps from its median to its upper decile.
double excess_strangeness(double strangeness, const ClassRecord& record) {
  const auto quantile = [&](double share) { return record.strangeness[std::lround(share * (record.count() - 1))]; };
  return (strangeness - quantile(1)) / std::max(quantile(0.9) - quantile(0.5), 0.3F);
}

/// How much likelier a stranger is than a member to be this strange: 10u⁹ at the rank u among the members, averaged
/// over the ranks that it could have, and up to four times that beyond them all.
double stranger_ratio(float strangeness, const ClassRecord& record) {
  const auto [first, last] = std::equal_range(record.strangeness.begin(), record.strangeness.end(), strangeness);
  const double low = static_cast<double>(first - record.strangeness.begin()) / (record.count() + 1);
  const double high = static_cast<double>(last - record.strangeness.begin() + 1) / (record.count() + 1);
  const double beyond = std::clamp(1 + 3 * excess_strangeness(strangeness, record), 1.0, 4.0);
  return beyond * (std::pow(high, 10) - std::pow(low, 10)) / (high - low);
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
std::vector<Suspects> suspects_by_class(const ReadSet& set, const Eigen::VectorXd& present,
                                        std::span<const ClassRecord> records) {
  std::unordered_map<std::size_t, double> group_sizes;
  for (const std::size_t group : set.groups) ++group_sizes[group];
  const Eigen::VectorXf judges = present.cast<float>();
  const bool has_judges = judges.sum() > 0;
  std::vector<Suspects> suspects(records.size());
  for (std::size_t i = 0; i < set.readings.size(); ++i) {
    const Reading& reading = *set.readings[i];
    Eigen::Index k = reading.best;
    if (has_judges && judges(k) == 0) reading.probabilities.cwiseProduct(judges).maxCoeff(&k);
    const auto ratio = [&](Eigen::Index judge) { return stranger_ratio(reading.strangeness(judge), records[judge]); };
    suspects[k].add(reading.own_class == no_class ? std::min(ratio(k), ratio(reading.best)) : 0,
                    set.groups.empty() ? 1 : std::min(1.0, group_worth / group_sizes[set.groups[i]]));
  }
  return suspects;
}

}  // namespace

double stranger_probability(const Reading& reading, std::span<const ClassRecord> records) {
  if (reading.own_class != no_class) return 0;
  const double excess = excess_strangeness(reading.strangeness(reading.best), records[reading.best]);
  return 1 / (1 + std::exp(3 * (3.5 - excess)));
}

Strangers find_strangers(const ReadSet& set, const Eigen::VectorXd& present, std::span<const ClassRecord> records) {
  const std::vector<Suspects> suspects = suspects_by_class(set, present, records);
  Strangers strangers{Eigen::VectorXd::Zero(std::ssize(records))};
  double least_fraction = 1;
  for (Eigen::Index k = 0; k < std::ssize(records); ++k) {
    if (suspects[k].count() == 0) continue;
    strangers.fractions(k) = suspects[k].likeliest_fraction();
    strangers.share += strangers.fractions(k) * suspects[k].count() / static_cast<double>(set.readings.size());
    least_fraction = std::min(least_fraction, strangers.fractions(k));
  }

  const double chance_gain = 1 + std::log1p(present.sum());  // What the luckiest of the classes gains by chance.
  const auto gain_beyond = [&](double drift) {
    double sum = 0;
    for (Eigen::Index k = 0; k < std::ssize(records); ++k) {
      if (strangers.fractions(k) <= drift) continue;
      // The members' ranks are a sample too, so any number of suspects is worth only a few times theirs.
      const double worth = std::min(1.0, 3 * records[k].count() / suspects[k].weight());
      const double gain = suspects[k].log_likelihood(strangers.fractions(k)) - suspects[k].log_likelihood(drift);
      sum += std::max(0.0, worth * gain - chance_gain);
    }
    return sum;
  };
  // Doubt needs less than belief: e^2.5, or 12, times chance, or as much again as many classes gain by it.
  strangers.suspicion = gain_beyond(0) / std::max(2.5, chance_gain);
  strangers.evidence = gain_beyond(drifting_fraction);
  strangers.proof = gain_beyond(least_fraction + drifting_fraction);
  return strangers;
}

}  // namespace ceptor
