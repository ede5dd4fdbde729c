#include "neural/tensor/encoder.hpp"

#include <algorithm>

#include "neural/linear_algebra.hpp"
#include "neural/tensor/product.hpp"
#include "support/parallel.hpp"
#include "support/random.hpp"

namespace ceptor::tensor {
namespace {

/// In the order of `monomial_index`.
void write_monomials(const float* v, Index width, float* out) {
  dispatch([&]() CEPTOR_INLINE {
    float* next = out;
    for (Index i = 0; i < width; ++i) {
      const float factor = v[i];
      for (Index j = i; j < width; ++j) *next++ = factor * v[j];
      *next++ = factor;
    }
    *next = 1;
  });
}

/// One unit's column of the layer.
Eigen::VectorXf draw_unit(Index width, const TensorEncoderSettings& settings, Random& random) {
  Eigen::MatrixXd slice(width, width);
  for (double& weight : slice.reshaped()) weight = random.uniform() < settings.density ? random.uniform(-1, 1) : 0;
  // A small sparse slice can have no eigenvalue but 0, or nearly so. It is then scaled as if it had some.
  const double radius = std::max(neural::spectral_radius(slice), slice.cwiseAbs().maxCoeff() / 4);
  if (radius > 0) slice *= settings.spectral_radius / radius;

  Eigen::VectorXd unit = Eigen::VectorXd::Zero(monomial_count(width));
  for (Index i = 0; i < width; ++i) {
    for (Index j = 0; j < width; ++j) unit[monomial_index(width, i, j)] += slice(i, j);
    unit[monomial_index(width, i, width)] = settings.input_scaling * random.uniform(-1, 1);
  }
  unit[monomial_index(width, width, width)] = settings.bias * random.uniform(-1, 1);
  return unit.cast<float>();
}

}  // namespace

void apply_layer(RowList layer, Index units, RowList inputs, Index width, bool squash, OutputRows out) {
  constexpr std::size_t chunk = 32;
  Block monomials;
  for (std::size_t first = 0; first < inputs.size(); first += chunk) {
    const std::size_t count = std::min(chunk, inputs.size() - first);
    monomials.reshape(static_cast<Index>(count), monomial_count(width));
    for (Index i = 0; i < monomials.height(); ++i) write_monomials(inputs[first + i], width, monomials[i]);
    multiply({.left = monomials.rows(), .right = layer, .squash = squash}, out.subspan(first, count), units);
  }
}

TensorEncoder::TensorEncoder(Index width, const TensorEncoderSettings& settings, std::uint64_t seed,
                             const std::string& purpose)
    : width_(width), layer_(monomial_count(width), settings.units) {
  for_each_index(settings.units, [&](Index unit) {
    Random random(seed, purpose + " unit " + std::to_string(unit));
    layer_.values().col(unit) = draw_unit(width, settings, random);
  });
}

void TensorEncoder::encode(RowList inputs, OutputRows features) const {
  if (is_random()) return apply_layer(layer_.rows(), layer_.width(), inputs, width_, true, features);
  for (std::size_t i = 0; i < inputs.size(); ++i) write_monomials(inputs[i], width_, features[i]);
}

Block::Matrix TensorEncoder::pull_back(RowList inputs, RowList features, Block::Matrix gradient) const {
  if (is_random()) {
    for (Index row = 0; row < gradient.rows(); ++row) {
      gradient.row(row).array() *= 1 - array_at(features[row], gradient.cols()).square();
    }
    gradient = times_transposed(Block(gradient), layer_);
  }
  Block::Matrix result = Block::Matrix::Zero(gradient.rows(), width_);
  for (Index row = 0; row < gradient.rows(); ++row) {
    const float* v = inputs[row];
    const float* of_monomial = gradient.row(row).data();
    for (Index i = 0; i < width_; ++i) {
      for (Index j = i; j < width_; ++j, ++of_monomial) {
        result(row, i) += *of_monomial * v[j];
        result(row, j) += *of_monomial * v[i];
      }
      result(row, i) += *of_monomial++;
    }
  }
  return result;
}

}  // namespace ceptor::tensor
