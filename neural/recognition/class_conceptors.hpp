// Jaeger's recogniser, for one code: a positive matrix conceptor C⁺ for each class, learned from its codes, and a
// negative one C⁻, the complement of what is learned from all other codes.
//
// None of them is formed. A class is kept as a factor F of its correlation sum FF', with no more columns than it has
// individuals, and each conceptor is a diagonal matrix corrected by that factor (Woodbury's identity). So a class costs
// what its size warrants, and new individuals are added without the old ones.
#pragma once

#include <Eigen/Core>
#include <span>
#include <vector>

#include "neural/recognition/classification.hpp"

namespace ceptor::neural {

/// All that is kept of a class's codes z.
struct ClassSums {
  double count = 0;
  Eigen::VectorXd sum;
  Eigen::MatrixXd factor;  ///< FF' is the sum of the zz'.

  /// Takes a column for each individual.
  void add(const Eigen::MatrixXd& codes);

  template <class Archive>
  void store(Archive& archive) {
    archive(count, sum, factor);
  }
  bool is_consistent() const { return count >= 1 && factor.cols() > 0 && factor.rows() == sum.size(); }
};

/// The automatic aperture of the positive conceptors, averaged over the classes.
double positive_aperture(std::span<const ClassSums> classes);

/// What the classes make of some codes z. Each array has a row for each class and a column for each code.
struct CodeEvidence {
  Eigen::ArrayXXd residual;    ///< z'(I - C⁺)z: small for the right class.
  Eigen::ArrayXXd exclusive;   ///< z'C⁻z: large for the right class.
  Eigen::ArrayXXd regression;  ///< Of the class's indicator on z, regularised as the conceptor of all classes is.
};

class ClassConceptors {
 public:
  ClassConceptors() = default;
  ClassConceptors(std::span<const ClassSums> classes, double aperture);

  /// A code whose `own_class` is not `no_class` is among that class's sums, and is judged as if it were not.
  CodeEvidence weigh(const Eigen::MatrixXd& codes, std::span<const int> own_class) const;

  /// The slides' evidence z'C⁺z and z'C⁻z, once z itself has joined the codes of each, stretched to [0,1] over the
  /// classes.
  Eigen::ArrayXXd positive_evidence(const CodeEvidence& evidence) const;
  Eigen::ArrayXXd negative_evidence(const CodeEvidence& evidence) const;

 private:
  void leave_out(CodeEvidence& evidence, Eigen::Index column, int own_class, double leverage) const;

  Eigen::MatrixXd axes_;  ///< Of the correlation of all codes. The rest is in these coordinates.
  /// The odds of C⁺ and of ~C⁻ are these gains times their correlation sums.
  Eigen::ArrayXd positive_gains_, negative_gains_;
  Eigen::MatrixXd negative_diagonals_;  ///< A column for each class: C⁻ before the class is taken out.
  Eigen::MatrixXd corrections_;         ///< Rows for C⁺ and then as many for C⁻, class after class.
  std::vector<Eigen::Index> starts_;    ///< Of each class's rows, and their end.
  Eigen::VectorXd inverse_ridge_;
  Eigen::MatrixXd readout_;  ///< A column for each class.
};

}  // namespace ceptor::neural
