#include <algorithm>
#include <cmath>

#include "neural/codes/encoder.hpp"
#include "support/archive.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor::neural {
namespace {

std::vector<double> naive_outputs(const Filter& filter, const Eigen::MatrixXf& signal) {
  const Eigen::Index length = signal.cols(), step = filter.dilation;
  const Eigen::Index skipped = filter.is_padded || length <= 8 * step ? 0 : 4 * step;
  std::vector<double> outputs;
  for (Eigen::Index centre = skipped; centre < length - skipped; ++centre) {
    double& sum = outputs.emplace_back();
    for (Eigen::Index c = 0; c < filter.taps.cols(); ++c) {
      for (Eigen::Index tap = 0; tap < 9; ++tap) {
        const Eigen::Index at = centre + (tap - 4) * step;
        if (at >= 0 && at < length) sum += filter.taps(tap, c) * signal(filter.channels[c], at);
      }
    }
  }
  return outputs;
}

/// The two statistics of filter k in a group of this kind.
Eigen::Vector2d naive_statistics(const std::vector<std::vector<double>>& group, int k, double threshold, int kind) {
  const auto length = static_cast<double>(group[k].size());
  double passes = 0, run = 0, longest = 0, excess = 0, position = 0, won = 0, lost = 0;
  for (std::size_t at = 0; at < group[k].size(); ++at) {
    const double value = group[k][at];
    run = value > threshold ? run + 1 : 0;
    longest = std::max(longest, run);
    if (value > threshold) {
      ++passes;
      excess += value - threshold;
      position += (static_cast<double>(at) + 0.5) / length - 0.5;
    }
    if (std::abs(value) < threshold_margin) continue;
    if (value > 0 && std::ranges::all_of(group, [&](const auto& other) { return other[at] <= value; })) won += value;
    if (value < 0 && std::ranges::all_of(group, [&](const auto& other) { return other[at] >= value; })) ++lost;
  }
  if (kind == 0) return {passes / length, longest / length};
  if (kind == 1) return Eigen::Vector2d(excess, position) / std::max(passes, 1.0);
  return {std::sqrt(won / length), std::sqrt(lost / length)};
}

TEST_CASE("groups of filters give the statistics of plain convolutions, at any length") {
  Random random(1, "groups");
  const FilterGroups groups = FilterGroups::drawn(
      200, [&] { return normal_matrix(4, 60, 1, random); }, random);
  REQUIRE(groups.dimension() == 192);
  for (const Eigen::Index length : {1, 2, 17, 60, 131}) {
    const Eigen::MatrixXf signal = normal_matrix(4, length, 1, random);
    const Eigen::VectorXd statistics = groups.respond(signal).cast<double>();
    for (int g = 0; g < 12; ++g) {
      std::vector<std::vector<double>> outputs(8);
      for (int k = 0; k < 8; ++k) outputs[k] = naive_outputs(groups.filters[8 * g + k], signal);
      for (int k = 0; k < 8; ++k) {
        const Eigen::Vector2d expected = naive_statistics(outputs, k, groups.filters[8 * g + k].threshold, g % 3);
        CHECK((statistics.segment(16 * g + 2 * k, 2) - expected).norm() < 1e-5);
      }
    }
  }
}

TEST_CASE("an interval gives its extremes, its median, and its quartiles less its mean") {
  Eigen::RowVectorXf signal(10);
  signal << 9, 9, 9, 9, 9, 20, 1, 4, 2, 3;
  const IntervalQuantiles quantiles{{{0.5, 1}, {0.61, 0.62}}};
  Eigen::VectorXf expected(10);
  expected << 1, 2 - 6, 3, 4 - 6, 20, 1, 0, 1, 0, 1;
  CHECK(quantiles.respond(signal) == expected);
}

TEST_CASE("standardised codes are centred, bounded for any input, and the same once stored") {
  Random random(1, "signals");
  const Eigen::MatrixXd values = normal_matrix(60, 12, 1, random).cast<double>();
  std::vector<Frames> training(values.cols());
  for (Eigen::Index i = 0; i < values.cols(); ++i) training[i] = {{values.col(i).data(), 60}, 1};
  const Encoder encoder(recognition_recipes(true, 1), training, 1);
  const Eigen::MatrixXf codes = encoder.encode(training, {});
  const std::vector<double> wild{1e300, -1e300};
  const Eigen::MatrixXf outlier = encoder.encode(Frames{wild, 1});
  REQUIRE(encoder.plain_code_count() == default_recipes(true).size());
  for (std::size_t c = encoder.plain_code_count(); c < encoder.code_count(); ++c) {
    const Eigen::MatrixXd part = encoder.part(codes, c), scores = part.topRows(part.rows() - 1);
    CHECK(scores.rowwise().mean().norm() < 1e-4);
    CHECK(scores.colwise().squaredNorm().mean() == Approx(0.8).margin(0.2));
    CHECK(encoder.part(outlier, c).squaredNorm() < 37.01);
  }

  ArchiveWriter writer;
  writer(encoder);
  const std::string bytes = writer.take();
  ArchiveReader reader(bytes, "model");
  Encoder restored;
  reader(restored);
  CHECK(reader.is_finished());
  CHECK(restored.encode(training, {}) == codes);
}

}  // namespace
}  // namespace ceptor::neural
