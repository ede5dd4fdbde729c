#include "neural/codes/interval_quantiles.hpp"

#include <algorithm>
#include <cmath>

namespace ceptor::neural {

// The intervals are those of a binary tree over the signal, 1 whole, 2 halves and so on, each moved at random.
IntervalQuantiles IntervalQuantiles::drawn(Eigen::Index dimension, Random& random) {
  IntervalQuantiles quantiles;
  for (int node = 1; node <= dimension / per_interval; ++node) {
    const double width = std::ldexp(1, -std::ilogb(node));
    const double start = std::clamp((node + random.uniform(-0.5, 0.5)) * width - 1, 0.0, 1 - width);
    quantiles.intervals.push_back({start, std::min(start + width, 1.0)});
  }
  return quantiles;
}

Eigen::VectorXf IntervalQuantiles::respond(const Eigen::RowVectorXf& signal) const {
  Eigen::VectorXf quantiles(dimension());
  const auto length = static_cast<double>(signal.cols());
  std::vector<float> values;
  Eigen::Index next = 0;
  for (const Interval& interval : intervals) {
    const auto first = std::min(static_cast<Eigen::Index>(interval.start * length), signal.cols() - 1);
    const auto last = std::max(static_cast<Eigen::Index>(std::ceil(interval.end * length)) - 1, first);
    values.clear();
    double sum = 0;
    for (Eigen::Index at = first; at <= last; ++at) sum += values.emplace_back(signal(at));
    std::ranges::sort(values);
    const auto mean = static_cast<float>(sum / static_cast<double>(values.size()));
    for (Eigen::Index k = 0; k < per_interval; ++k) {
      quantiles(next++) = values[(k * (last - first) + 2) / 4] - (k % 2 == 1 ? mean : 0);
    }
  }
  return quantiles;
}

}  // namespace ceptor::neural
