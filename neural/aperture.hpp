#pragma once

#include <Eigen/Core>

namespace ceptor::neural {

/// The aperture in [1, 256] at which a conceptor is most sensitive to its data: where its squared Frobenius norm rises
/// fastest against the aperture's logarithm (Jaeger 2014). Takes the eigenvalues of the correlation matrix.
double automatic_aperture(const Eigen::VectorXd& eigenvalues);

}  // namespace ceptor::neural
