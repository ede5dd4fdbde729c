#include "neural/conceptor.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "logic/algebra/connectives.hpp"
#include "neural/linear_algebra.hpp"

namespace ceptor::neural {
namespace {

/// Eigenvalues this close to 0 or 1, relative to what they were computed from, are rounding error.
constexpr double rounding_noise = 1e-11;

Eigen::VectorXd snapped(const Eigen::VectorXd& eigenvalues, double scale) {
  return eigenvalues.unaryExpr([scale](double value) {
    if (value <= rounding_noise * scale) return 0.0;
    return value >= 1 - rounding_noise ? 1.0 : value;
  });
}

/// r / (1 + r), also for infinite odds.
double weight_of_odds(double odds) { return std::isinf(odds) ? 1 : odds / (1 + odds); }

/// C (C + B)⁺ B: the inverse of C⁻¹ + B⁻¹ on the overlap of the two ranges, and 0 elsewhere (Anderson and Duffin).
/// It needs the rank of neither C nor B, and a direction of C + B that is only noise adds only noise.
Eigen::MatrixXd parallel_sum(const Eigen::MatrixXd& c, const Eigen::MatrixXd& b) {
  const Spectrum sum = spectrum_of(c + b);
  const double cut_off = rounding_noise / 10 * sum.values.maxCoeff();
  const Eigen::VectorXd inverse = sum.values.unaryExpr([&](double value) { return value > cut_off ? 1 / value : 0.0; });
  const Eigen::MatrixXd result = product(product(c, sum.axes) * inverse.asDiagonal(), inner_products(sum.axes, b));
  return (result + result.transpose()) / 2;
}

}  // namespace

Conceptor Conceptor::from_weights(Eigen::VectorXd weights) { return {std::move(weights), {}}; }

Conceptor Conceptor::from_matrix(const Eigen::MatrixXd& matrix) {
  Spectrum spectrum = spectrum_of(matrix);
  return {snapped(spectrum.values, spectrum.values.cwiseAbs().maxCoeff()), std::move(spectrum.axes)};
}

Conceptor Conceptor::from_odds(const Eigen::MatrixXd& odds) {
  Spectrum spectrum = spectrum_of(odds);
  const double noise = rounding_noise / 100 * spectrum.values.maxCoeff();
  return {spectrum.values.unaryExpr([&](double value) { return value > noise ? weight_of_odds(value) : 0.0; }),
          std::move(spectrum.axes)};
}

Conceptor Conceptor::from_diagonal_odds(const Eigen::VectorXd& odds) {
  return from_weights(odds.unaryExpr(&weight_of_odds));
}

Eigen::VectorXd Conceptor::weights() const {
  if (is_diagonal()) return spectrum_;
  return (axes_.cwiseAbs2() * spectrum_).cwiseMin(1);
}

Eigen::MatrixXd Conceptor::matrix() const {
  if (is_diagonal()) return spectrum_.asDiagonal();
  return outer_products(axes_ * spectrum_.cwiseSqrt().asDiagonal());
}

Eigen::MatrixXd Conceptor::applied_to(const Eigen::MatrixXd& columns) const {
  if (is_diagonal()) return spectrum_.asDiagonal() * columns;
  return product(axes_, spectrum_.asDiagonal() * inner_products(axes_, columns));
}

Eigen::VectorXd Conceptor::quadratic_forms(const Eigen::MatrixXd& columns) const {
  const Eigen::MatrixXd squares = (is_diagonal() ? columns : inner_products(axes_, columns)).cwiseAbs2();
  return squares.transpose() * spectrum_;
}

Conceptor operator~(const Conceptor& c) { return {1 - c.spectrum_.array(), c.axes_}; }

// (C⁻¹ + B⁻¹ - I)⁻¹ is P (I - P)⁻¹ for the parallel sum P, whose eigenvalues are at most 1/2.
Conceptor operator&(const Conceptor& c, const Conceptor& b) {
  assert(c.dimension() == b.dimension());
  if (c.is_diagonal() && b.is_diagonal()) {
    return Conceptor::from_weights(
        c.spectrum_.binaryExpr(b.spectrum_, [](double x, double y) { return conjunction(Logic::Conceptor, x, y); }));
  }
  if (c.greatest() == 0 || b.least() == 1) return c;
  if (b.greatest() == 0 || c.least() == 1) return b;
  Spectrum sum = spectrum_of(parallel_sum(c.matrix(), b.matrix()));
  const Eigen::VectorXd eigenvalues = sum.values.array() / (1 - sum.values.array());
  return {snapped(eigenvalues, std::min(c.greatest(), b.greatest())), std::move(sum.axes)};
}

Conceptor operator|(const Conceptor& c, const Conceptor& b) {
  assert(c.dimension() == b.dimension());
  if (!c.is_diagonal() || !b.is_diagonal()) return ~(~c & ~b);
  return Conceptor::from_weights(
      c.weights().binaryExpr(b.weights(), [](double x, double y) { return disjunction(Logic::Conceptor, x, y); }));
}

Conceptor phi(const Conceptor& c, double squared_aperture) {
  const auto adapt = [squared_aperture](double weight) { return adapted_weight(weight, squared_aperture); };
  return {c.spectrum_.unaryExpr(adapt), c.axes_};
}

double similarity(const Conceptor& a, const Conceptor& b) {
  assert(a.dimension() == b.dimension());
  if (a.greatest() == 0 || b.greatest() == 0) return 0;
  const auto scaled = [is_diagonal = a.is_diagonal() && b.is_diagonal()](const Conceptor& c) -> Eigen::MatrixXd {
    return (is_diagonal ? Eigen::MatrixXd(c.weights()) : c.matrix()) / c.greatest();
  };
  const Eigen::MatrixXd x = scaled(a), y = scaled(b);
  return std::clamp(x.cwiseProduct(y).sum() / (x.norm() * y.norm()), 0.0, 1.0);
}

std::partial_ordering order_of(const Conceptor& a, const Conceptor& b) {
  constexpr double rounding = 1e-9;
  const Eigen::VectorXd gaps = a.is_diagonal() && b.is_diagonal() ? Eigen::VectorXd(b.weights() - a.weights())
                                                                  : eigenvalues_of(b.matrix() - a.matrix());
  const bool is_below = gaps.minCoeff() >= -rounding, is_above = gaps.maxCoeff() <= rounding;
  if (is_below) return is_above ? std::partial_ordering::equivalent : std::partial_ordering::less;
  return is_above ? std::partial_ordering::greater : std::partial_ordering::unordered;
}

}  // namespace ceptor::neural
