#include "neural/strangers.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace ceptor {
namespace {

double strangeness_quantile(const ClassRecord& record, double share) {
  return record.strangeness[static_cast<std::size_t>(std::lround(share * (record.count() - 1)))];
}

/// How much likelier a stranger is than a member to be this strange: 10u⁹ at the rank u among the members.
double stranger_ratio(double strangeness, const ClassRecord& record) {
  const auto [first, last] = std::ranges::equal_range(record.strangeness, static_cast<float>(strangeness));
  // The mean of the density over the ranks that it might have, so that members average exactly 1.
  const double low = static_cast<double>(first - record.strangeness.begin()) / (record.count() + 1);
  const double high = static_cast<double>(last - record.strangeness.begin() + 1) / (record.count() + 1);
  return (std::pow(high, 10) - std::pow(low, 10)) / (high - low);
}

/// The t in [0,1] that maximises Σ ln(1 - t + t ratio), by bisection on the slope.
double stranger_fraction(const Eigen::ArrayXd& ratios) {
  double low = 0, high = 1;
  for (int step = 0; step < 20; ++step) {
    const double middle = (low + high) / 2;
    (((ratios - 1) / (1 + middle * (ratios - 1))).sum() > 0 ? low : high) = middle;
  }
  return low;
}

}  // namespace

double stranger_probability(const Reading& reading, std::span<const ClassRecord> records) {
  if (reading.own_class != no_class) return 0;
  const ClassRecord& record = records[reading.best];
  const double median = strangeness_quantile(record, 0.5), greatest = strangeness_quantile(record, 1);
  const double beyond = (reading.strangeness(reading.best) - greatest) / std::max(greatest - median, 0.1);
  return 1 / (1 + std::exp(-6 * (beyond - 1)));
}

Strangers find_strangers(std::span<const Reading* const> readings, std::span<const ClassRecord> records) {
  std::vector<std::vector<double>> ratios(records.size());
  for (const Reading* reading : readings) {
    const int best = reading->best;
    ratios[best].push_back(reading->own_class == no_class ? stranger_ratio(reading->strangeness(best), records[best])
                                                          : 1);
  }
  Strangers strangers{Eigen::VectorXd::Zero(std::ssize(records))};
  for (std::size_t k = 0; k < records.size(); ++k) {
    const Eigen::ArrayXd own = Eigen::Map<const Eigen::ArrayXd>(ratios[k].data(), std::ssize(ratios[k]));
    if (own.size() == 0) continue;
    const double fraction = stranger_fraction(own);
    const double gain = (1 + fraction * (own - 1)).log().sum() * std::min(1.0, 2 * records[k].count() / own.size());
    strangers.fractions(k) = fraction;
    strangers.evidence += std::max(0.0, gain - 2);
  }
  return strangers;
}

}  // namespace ceptor
