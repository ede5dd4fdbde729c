#include "neural/codes/code.hpp"

#include <algorithm>
#include <cmath>

#include "neural/linear_algebra.hpp"

namespace ceptor::neural {
namespace {

using CodeKind = CodeRecipe::Kind;

/// No code holds more input values than this, so its cost does not depend on the width of the data.
constexpr Eigen::Index most_coded_inputs = 512;
constexpr int most_code_parts = 1000;
/// So many individuals fix a standard deviation to about 6%.
constexpr std::size_t most_for_standardising = 128;

/// The weights, a column for each point, that read a least-squares cubic through `length` frames.
Eigen::MatrixXd cubic_reading(Eigen::Index length, Eigen::Index points) {
  const auto powers = [terms = std::min<Eigen::Index>(4, length)](Eigen::Index count) {
    Eigen::MatrixXd table = Eigen::MatrixXd::Ones(count, terms);
    const Eigen::VectorXd times = Eigen::VectorXd::LinSpaced(count, -1, 1);
    for (Eigen::Index k = 1; k < terms; ++k) table.col(k) = table.col(k - 1).cwiseProduct(times);
    return table;
  };
  const Eigen::MatrixXd at_frames = powers(length);
  return product(at_frames, solve_positive(inner_products(at_frames, at_frames), powers(points).transpose()));
}

/// The same for Gaussian windows half a spacing wide, and at least half a frame.
Eigen::MatrixXf smooth_reading(Eigen::Index length, Eigen::Index points) {
  const float spacing = static_cast<float>(length - 1) / static_cast<float>(points - 1);
  const float width = std::max(spacing, 1.0F) / 2;
  const Eigen::ArrayXf times = Eigen::ArrayXf::LinSpaced(length, 0, static_cast<float>(length - 1));
  Eigen::MatrixXf weights(length, points);
  for (Eigen::Index point = 0; point < points; ++point) {
    const Eigen::ArrayXf distances = (times - spacing * static_cast<float>(point)) / width;
    const Eigen::ArrayXf window = (-distances.square() / 2).max(-40).exp();
    weights.col(point) = window / window.sum();
  }
  return weights;
}

Eigen::VectorXf points_code(const Reservoir& reservoir, const Eigen::MatrixXf& signal, int points) {
  const Eigen::MatrixXf reading = points <= 4 ? Eigen::MatrixXf(cubic_reading(signal.cols(), points).cast<float>())
                                              : smooth_reading(signal.cols(), points);
  Eigen::MatrixXf inputs(signal.rows(), points);
  for (int point = 0; point < points; ++point) inputs.col(point).noalias() = signal * reading.col(point);
  Eigen::MatrixXf stacked(reservoir.units() + inputs.rows(), points);
  stacked << reservoir.run(inputs), inputs;
  return stacked.reshaped();
}

Eigen::VectorXf pooled_code(const Eigen::MatrixXf& states, int segments) {
  Eigen::MatrixXf moments = Eigen::MatrixXf::Zero(states.rows(), 2 * segments);
  for (Eigen::Index segment = 0; segment < segments; ++segment) {
    const Eigen::Index first = segment * states.cols() / segments;
    const Eigen::Index count = std::max<Eigen::Index>(1, (segment + 1) * states.cols() / segments - first);
    for (Eigen::Index step = first; step < first + count; ++step) {
      moments.col(2 * segment) += states.col(step);
      moments.col(2 * segment + 1) += states.col(step).cwiseAbs2();
    }
    moments.middleCols(2 * segment, 2) /= static_cast<float>(count);
  }
  return moments.reshaped();
}

Eigen::VectorXf row_code(const Reservoir& layer, const Eigen::MatrixXf& row) {
  Eigen::VectorXf code(layer.units() + row.rows() + 1);
  code << layer.run(row).col(0), row.col(0) / 2, 1;
  return code;
}

}  // namespace

std::vector<CodeRecipe> default_recipes(bool for_sequences) {
  if (!for_sequences) return {{CodeKind::Row, 0}, {CodeKind::Row, 100}};
  return {{CodeKind::Points, 10, 4},
          {CodeKind::Points, 10, 12},
          {CodeKind::Pooled, 100, 1},
          {CodeKind::Filters, 512, 1},
          {CodeKind::Filters, 512, 1, true}};
}

// With several channels the default codes have much to go on, and more codes cost time without a clear gain.
std::vector<CodeRecipe> recognition_recipes(bool for_sequences, std::size_t channels) {
  std::vector<CodeRecipe> recipes = default_recipes(for_sequences);
  if (!for_sequences || channels > 1) return recipes;
  for (const bool of_differences : {false, true}) {
    recipes.insert(recipes.end(), 2, {CodeKind::Groups, 384, 1, of_differences});
    recipes.push_back({CodeKind::Quantiles, 315, 1, of_differences});
  }
  return recipes;
}

Code::Code(const CodeRecipe& recipe, std::span<const Frames> training, Random& random)
    : recipe_(recipe),
      scaling_(recipe.kind == CodeKind::Points ? ChannelScaling::by_range(training)
                                               : ChannelScaling::standard(training, recipe.of_differences)) {
  const Eigen::Index widest = std::max<Eigen::Index>(4, most_coded_inputs / recipe.parts);
  if (recipe.kind != CodeKind::Pooled && channels() > widest) {
    mixing_ = normal_matrix(widest, channels(), 1 / std::sqrt(channels()), random);
  }
  const Eigen::Index inputs = signal_channels();
  const auto draw_signal = [&] { return signal_of(training[random.index(training.size())]); };
  switch (recipe.kind) {
    case CodeKind::Points:
      reservoir_ = Reservoir(recipe.units, inputs, {.radius = 1.2, .input = 0.2, .bias = 1, .start = 1}, random);
      break;
    case CodeKind::Pooled: reservoir_ = Reservoir::echoing(recipe.units, inputs, random); break;
    case CodeKind::Filters: filters_ = FilterBank(recipe.units, draw_signal, random); break;
    case CodeKind::Groups: groups_ = FilterGroups::drawn(recipe.units, draw_signal, random); break;
    case CodeKind::Quantiles: quantiles_ = IntervalQuantiles::drawn(recipe.units, random); break;
    case CodeKind::Row:
      reservoir_ = Reservoir(recipe.units, inputs,
                             {.radius = 0, .input = 1 / std::sqrt(inputs), .bias = 0.5, .start = 0}, random);
      break;
  }
  if (!recipe.is_standardised()) return;
  const std::size_t count = std::min(training.size(), most_for_standardising);
  Eigen::MatrixXf sample(dimension() - 1, count);
  for (std::size_t i = 0; i < count; ++i) {
    // One from each stretch, at random, since classes may take turns.
    const std::size_t first = i * training.size() / count, end = (i + 1) * training.size() / count;
    sample.col(i) = statistics_of(signal_of(training[first + random.index(end - first)]));
  }
  statistic_scaling_ = StatisticScaling::standard(sample);
}

Eigen::Index Code::dimension() const {
  switch (recipe_.kind) {
    case CodeKind::Points: return (reservoir_.units() + signal_channels()) * recipe_.parts;
    case CodeKind::Pooled: return reservoir_.units() * 2 * recipe_.parts;
    case CodeKind::Filters: return filters_.dimension();
    case CodeKind::Groups: return groups_.dimension() + 1;
    case CodeKind::Quantiles: return quantiles_.dimension() + 1;
    case CodeKind::Row: break;
  }
  return reservoir_.units() + signal_channels() + 1;
}

Eigen::MatrixXf Code::signal_of(const Frames& frames) const {
  Eigen::MatrixXf scaled = scaling_.apply(frames, recipe_.of_differences).cast<float>();
  if (mixing_.size() == 0) return scaled;
  Eigen::MatrixXf mixed(mixing_.rows(), scaled.cols());
  for (Eigen::Index step = 0; step < scaled.cols(); ++step) mixed.col(step).noalias() = mixing_ * scaled.col(step);
  return mixed;
}

Eigen::VectorXf Code::statistics_of(const Eigen::MatrixXf& signal) const {
  return recipe_.kind == CodeKind::Groups ? groups_.respond(signal) : quantiles_.respond(signal.row(0));
}

Eigen::VectorXf Code::encode(const Frames& frames) const {
  const Eigen::MatrixXf signal = signal_of(frames);
  switch (recipe_.kind) {
    case CodeKind::Points: return points_code(reservoir_, signal, recipe_.parts);
    case CodeKind::Pooled: return pooled_code(reservoir_.run(signal), recipe_.parts);
    case CodeKind::Filters: return filters_.respond(signal);
    case CodeKind::Groups:
    case CodeKind::Quantiles: return statistic_scaling_.apply(statistics_of(signal));
    case CodeKind::Row: break;
  }
  return row_code(reservoir_, signal);
}

bool Code::is_consistent() const {
  if (recipe_.kind > CodeKind::Quantiles || recipe_.parts < 1 || recipe_.parts > most_code_parts) return false;
  if (dimension() == 0 || (mixing_.size() > 0 && mixing_.cols() != channels())) return false;
  if (recipe_.is_standardised() && statistic_scaling_.means.size() + 1 != dimension()) return false;
  switch (recipe_.kind) {
    case CodeKind::Filters: return filters_.fits(signal_channels());
    case CodeKind::Groups: return groups_.fits(signal_channels());
    case CodeKind::Quantiles: return channels() == 1;
    default: return reservoir_.channels() == signal_channels();
  }
}

}  // namespace ceptor::neural
