// Terms act on each component alone. This is a term with variables, as a function of one component's weights.
#pragma once

#include <span>

#include "logic/algebra/interval.hpp"
#include "logic/eval/terms.hpp"

namespace ceptor::eval {

/// Bounds on each of some numbers.
using Box = std::vector<Interval>;

class WeightTerm {
 public:
  /// The term's conceptors are diagonal, and its variables are among `variables`.
  WeightTerm(const Expr& term, const std::vector<std::string>& variables, TermEvaluator& terms, const View& view);

  /// Bounds on its weight in a component where the variables' weights lie in the box.
  Interval at(Eigen::Index component, const Box& variables) const;

  bool has_variables() const { return op_ != Op::Conceptor; }
  /// Its operations, as a measure of the cost of `at`.
  std::size_t size() const { return size_; }

 private:
  Op op_;
  Eigen::VectorXd weights_;  ///< Of a term without variables.
  std::size_t variable_ = 0;
  double squared_aperture_ = 1;
  std::vector<WeightTerm> args_;
  std::size_t size_ = 1;
};

Box point_box(const Eigen::VectorXd& point);
Eigen::VectorXd centre(const Box& box);
/// Cuts the box across its widest side, keeps the lower half in it and returns the upper.
Box split(Box& box);
double widest(const Box& box);

}  // namespace ceptor::eval
