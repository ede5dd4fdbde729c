// Which degrees some atoms can have together, as their variables range over everything. However many dimensions the
// space has, the question has only one for each atom.
#pragma once

#include <memory>

#include "logic/eval/open/weight_term.hpp"

namespace ceptor::eval {

/// Values for all the variables of a quantifier.
struct Assignment {
  /// A column for each individual: its squared coordinates, over the greatest squared length.
  Eigen::MatrixXd squares;
  /// A column for each component: the conceptor variables' weights there.
  Eigen::MatrixXd weights;
};

/// What is left of a search's allowance, in operations.
using Effort = std::int64_t;

/// The set of degrees that some atoms can reach together.
class Reach {
 public:
  virtual ~Reach() = default;

  /// False only if no assignment puts the atoms' degrees in the box. Otherwise moves `near` to one that comes close.
  virtual bool may_reach(const Box& degrees, Assignment& near, Effort& effort) const = 0;
};

/// Memberships of one individual, each linear in its squares. These lie in a cube or, if `is_unit`, on the simplex.
std::unique_ptr<Reach> membership_reach(const std::vector<WeightTerm>& terms, const Assignment& start,
                                        Eigen::Index individual, bool is_unit);

/// Inclusions, each the least weight of its term.
std::unique_ptr<Reach> inclusion_reach(std::vector<WeightTerm> terms);

}  // namespace ceptor::eval
