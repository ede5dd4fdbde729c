// All that a learned conceptor keeps of its individuals. Summaries add up, which is how a conceptor grows without them.
#pragma once

#include <Eigen/Core>
#include <optional>

#include "neural/recognition/composition.hpp"

namespace ceptor::model {

/// The sum of xx' over some vectors x.
struct Correlation {
  double count = 0;
  Eigen::MatrixXd sum;  ///< For a diagonal conceptor, one column with the diagonal.

  template <class Archive>
  void store(Archive& archive) {
    archive(count, sum);
  }
  bool is_consistent() const { return count > 0 && sum.size() > 0 && (sum.cols() > 1 || sum.minCoeff() >= 0); }
};

/// One of the two is present.
struct SufficientStatistics {
  std::optional<neural::Composition> composition;  ///< In an evidence space.
  std::optional<Correlation> correlation;          ///< In the others.
  /// Whether it has individuals that the theory's own file lacks, so that it can't be learned again from that.
  bool is_from_other_files = false;

  void add(const SufficientStatistics& other) {
    if (composition) {
      composition->add(*other.composition);
    } else {
      correlation->count += other.correlation->count;
      correlation->sum += other.correlation->sum;
    }
  }

  template <class Archive>
  void store(Archive& archive) {
    archive(composition, correlation, is_from_other_files);
  }
};

}  // namespace ceptor::model
