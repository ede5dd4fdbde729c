// The evidence of all codes together: what each class's conceptors make of an individual, before calibration.
#pragma once

#include <functional>

#include "neural/codes/encoder.hpp"
#include "neural/recognition/class_conceptors.hpp"

namespace ceptor::neural {

/// Each code gives a residual, an exclusive and a regression figure.
inline constexpr Eigen::Index kinds_per_code = 3;

struct CodeSums {
  double aperture = 0;  ///< Of the positive conceptors. Enrolment keeps it, so that strangeness keeps its scale.
  std::vector<ClassSums> classes;

  template <class Archive>
  void store(Archive& archive) {
    archive(aperture, classes);
  }
};

struct Coded {
  const float* codes = nullptr;  ///< All of the encoder's, one after another.
  int own_class = no_class;      ///< The class whose sums it is among, and is to be left out of.
};

struct Evidence {
  Eigen::MatrixXf figures;  ///< A row for each class, and a column for each kind and code.
  Classification reading;   ///< Without probabilities.
};

class EvidenceModel {
 public:
  EvidenceModel(std::span<const CodeSums> sums, const Monitor& monitor);

  /// Calls `take` for each individual, from any thread.
  void weigh(const Encoder& encoder, std::span<const Coded> individuals, const Monitor& monitor,
             const std::function<void(std::size_t index, Evidence evidence)>& take) const;

 private:
  std::vector<ClassConceptors> conceptors_;  ///< Of each code.
  Eigen::Index classes_;
};

}  // namespace ceptor::neural
