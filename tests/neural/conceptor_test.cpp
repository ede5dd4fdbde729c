#include "neural/conceptor.hpp"

#include <rapidcheck.h>

#include <cmath>
#include <limits>

#include "neural/aperture.hpp"
#include "neural/codes/reservoir.hpp"
#include "neural/linear_algebra.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor::neural {
namespace {

constexpr double infinite_aperture = std::numeric_limits<double>::infinity();

double gap(const Conceptor& a, const Eigen::MatrixXd& b) { return (a.matrix() - b).cwiseAbs().maxCoeff(); }
bool are_near(const Conceptor& a, const Conceptor& b) { return gap(a, b.matrix()) < 1e-7; }
bool is_below(const Conceptor& a, const Conceptor& b) { return eigenvalues_of(b.matrix() - a.matrix())(0) > -1e-7; }

Conceptor constant_conceptor(Eigen::Index size, double weight) {
  return Conceptor::from_weights(Eigen::VectorXd::Constant(size, weight));
}

Eigen::MatrixXd symmetric_noise(Eigen::Index size, Random& random) {
  const Eigen::MatrixXd noise = normal_matrix(size, size, 1, random).cast<double>();
  return noise + noise.transpose();
}

Eigen::MatrixXd rotated(const Eigen::MatrixXd& matrix, const Eigen::MatrixXd& rotation) {
  return inner_products(rotation, product(matrix, rotation));
}

/// With `extremes`, half of the weights are 0 or 1.
Conceptor random_conceptor(Eigen::Index size, bool is_matrix, bool extremes, Random& random) {
  Eigen::VectorXd weights(size);
  for (double& weight : weights) {
    weight = extremes && random.index(2) == 0 ? static_cast<double>(random.index(2)) : random.uniform(0.02, 0.98);
  }
  if (!is_matrix) return Conceptor::from_weights(weights);
  return Conceptor::from_matrix(rotated(weights.asDiagonal(), spectrum_of(symmetric_noise(size, random)).axes));
}

Eigen::MatrixXd inverse_of(const Eigen::MatrixXd& matrix) {
  return solve_positive(matrix, Eigen::MatrixXd::Identity(matrix.rows(), matrix.rows()));
}

TEST_CASE("the operations are defined at weights 0 and 1, and at apertures 0 and inf") {
  const Conceptor zero = constant_conceptor(1, 0), one = constant_conceptor(1, 1);
  CHECK((zero & zero).least() == 0);
  CHECK((one | one).least() == 1);
  CHECK((zero & one).least() == 0);
  CHECK((zero | one).least() == 1);
  const Conceptor c = Conceptor::from_weights(Eigen::Vector3d(0, 0.4, 1));
  CHECK(phi(c, 0).weights() == Eigen::Vector3d(0, 0, 1));
  CHECK(phi(c, infinite_aperture).weights() == Eigen::Vector3d(0, 1, 1));
  CHECK(phi(c, 4).weights()(1) == Approx(8.0 / 11));
  CHECK(similarity(zero, one) == 0);
  CHECK(similarity(c, constant_conceptor(3, 1e-200)) == Approx(1.4 / std::sqrt(1.16 * 3)));
}

TEST_CASE("singular matrices meet on the overlap of their ranges, however they are turned") {
  Random random(1, "turns");
  const Eigen::MatrixXd first = Eigen::Vector2d(0.5, 0).asDiagonal(), second = Eigen::MatrixXd::Constant(2, 2, 0.25);
  for (int turn = 0; turn < 50; ++turn) {
    const Eigen::MatrixXd rotation =
        turn == 0 ? Eigen::MatrixXd::Identity(2, 2) : spectrum_of(symmetric_noise(2, random)).axes;
    const auto disturbed = [&](const Eigen::MatrixXd& matrix) {
      return Conceptor::from_matrix(rotated(matrix, rotation) + 1e-13 * symmetric_noise(2, random));
    };
    const Conceptor c = disturbed(first), b = disturbed(second);
    CHECK((c & b).greatest() == 0);
    CHECK(gap(b & disturbed(second), rotated(Eigen::MatrixXd::Constant(2, 2, 1.0 / 6), rotation)) < 1e-11);
    CHECK(gap(phi(b, infinite_aperture), rotated(2 * second, rotation)) < 1e-11);
    CHECK(phi(~c | ~b, 0).least() == 1);
  }
}

TEST_CASE("a tiny matrix keeps its range") {
  const Conceptor b = Conceptor::from_matrix(Eigen::MatrixXd::Constant(2, 2, 0.25));
  CHECK(gap(phi(phi(b, 1e-30), infinite_aperture), 2 * b.matrix()) < 1e-12);
}

TEST_CASE("conceptors are a De Morgan triplet") {
  CHECK(rc::check([](std::uint64_t seed, bool is_matrix) {
    Random random(seed, "triplet");
    const auto size = static_cast<Eigen::Index>(1 + random.index(5));
    const auto draw = [&] { return random_conceptor(size, is_matrix, true, random); };
    const Conceptor a = draw(), b = draw(), c = draw();
    RC_ASSERT(are_near(~~a, a));
    RC_ASSERT(are_near(a & constant_conceptor(size, 1), a) && are_near(a | constant_conceptor(size, 0), a));
    RC_ASSERT(are_near(a & b, b & a) && are_near(a | b, b | a));
    RC_ASSERT(are_near(a & (b & c), (a & b) & c) && are_near(a | (b | c), (a | b) | c));
    RC_ASSERT(are_near(a | b, ~(~a & ~b)));
    RC_ASSERT(is_below(a & b, a) && is_below(a, a | b));
    RC_ASSERT(is_below(a & c, (a | b) & c) && is_below((a & b) | c, a | c));
    RC_ASSERT(are_near(a | a, phi(a, 2)) && are_near(a & a, phi(a, 0.5)));
  }));
}

TEST_CASE("regular matrices follow the textbook, and diagonal ones their weights") {
  CHECK(rc::check([](std::uint64_t seed) {
    Random random(seed, "textbook");
    const Conceptor a = random_conceptor(4, true, false, random), b = random_conceptor(4, false, false, random);
    RC_ASSERT(gap(a & b, inverse_of(inverse_of(a.matrix()) + inverse_of(b.matrix()) - Eigen::Matrix4d::Identity())) <
              1e-9);
    const Conceptor c = random_conceptor(4, false, true, random), d = random_conceptor(4, false, true, random);
    RC_ASSERT(are_near(Conceptor::from_matrix(c.matrix()) & d, c & d));
    RC_ASSERT(are_near(Conceptor::from_matrix(c.matrix()) | d, c | d));
  }));
}

TEST_CASE("a join merges the data of conceptors of low rank") {
  Random random(1, "clouds");
  const auto odds = [&] { return outer_products(normal_matrix(88, 30, 3, random).cast<double>()); };
  const Eigen::MatrixXd first = odds(), second = odds();
  const Conceptor c = Conceptor::from_odds(first), b = Conceptor::from_odds(second);
  CHECK(are_near(c | b, Conceptor::from_odds(first + second)));
  CHECK(are_near(c & c, phi(c, 0.5)));
  CHECK(phi(c | b, infinite_aperture).weights().sum() == Approx(60));
  CHECK((c & b).greatest() == 0);
}

TEST_CASE("the automatic aperture gives a lone direction the weight 2/3") {
  CHECK(automatic_aperture(Eigen::Vector2d(2.0 / 64, 0)) == Approx(8));
}

TEST_CASE("the spectral radius sees complex eigenvalues") {
  CHECK(spectral_radius(Eigen::Matrix2d{{0, -8}, {0.5, 0}}) == Approx(2).epsilon(1e-5));
  CHECK(spectral_radius(Eigen::Matrix2d{{0, 1}, {0, 0}}) == 0);
}

}  // namespace
}  // namespace ceptor::neural
