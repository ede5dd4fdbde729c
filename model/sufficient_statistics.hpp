// All that a learned conceptor keeps of its individuals. They add up, so a conceptor can grow without its data.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <optional>
#include <vector>

#include "model/provenance.hpp"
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
  Provenance provenance;
  std::vector<std::uint64_t> individuals;  ///< Their distinct fingerprints, ascending.

  /// Of other individuals.
  void add(const SufficientStatistics& other) {
    provenance.all += other.provenance.all;
    const auto added = individuals.insert(individuals.end(), other.individuals.begin(), other.individuals.end());
    std::ranges::inplace_merge(individuals, added);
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
    if (archive.format() > 1) archive(provenance, individuals);
  }
};

}  // namespace ceptor::model
