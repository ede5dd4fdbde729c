#include "neural/recognition/novelty.hpp"

#include <algorithm>
#include <cmath>

#include "neural/recognition/strangers.hpp"
#include "statistics/tests.hpp"

namespace ceptor::neural {

double NoveltyCurve::at(double strangeness) const { return 1 / (1 + std::exp(slope * (midpoint - strangeness))); }

std::vector<NoveltyCurve> fit_novelty(std::span<const ClassRecord> records) {
  std::vector<statistics::Sample> samples;
  for (const ClassRecord& record : records) {
    samples.push_back(statistics::summarise(std::vector<double>(record.strangeness.begin(), record.strangeness.end())));
  }
  statistics::moderate_variances(samples);
  std::vector<double> standardised;
  for (std::size_t k = 0; k < records.size(); ++k) {
    for (const float value : records[k].strangeness) {
      standardised.push_back((value - samples[k].mean) / samples[k].deviation());
    }
  }
  const auto tail = statistics::ExponentialTail::fit(std::move(standardised));
  std::vector<NoveltyCurve> curves;
  curves.reserve(samples.size());
  for (const statistics::Sample& sample : samples) {
    curves.push_back(
        {sample.mean + sample.deviation() * tail.quantile(false_alarm_rate), 1 / (sample.deviation() * tail.scale)});
  }
  return curves;
}

std::vector<NoveltyCurve> format1_novelty(std::span<const ClassRecord> records) {
  constexpr double steps_to_midpoint = 3.5, log_odds_per_step = 3;
  std::vector<NoveltyCurve> curves;
  for (const ClassRecord& record : records) {
    const double step = strangeness_step(record);
    curves.push_back({record.strangeness.back() + steps_to_midpoint * step, log_odds_per_step / step});
  }
  return curves;
}

}  // namespace ceptor::neural
