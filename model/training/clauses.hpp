// What a stage of training tries to satisfy: its predicates' facts and its constraints, all as closed formulas.
#pragma once

#include <string>
#include <vector>

#include "model/training/schedule.hpp"

namespace ceptor::model::training {

/// One term of the loss.
struct TrainingClause {
  enum class Kind : std::uint8_t { PositiveFacts, NegativeFacts, Constraint };

  Kind kind;
  std::string name;  ///< Of the constraint, or of the predicate whose facts these are.
  Expr formula;
  Logic logic;
  std::vector<DataRef> domains;  ///< For facts: what the variables range over.
};

/// A predicate's negative facts come right after its positive ones.
std::vector<TrainingClause> clauses_of(const Schedule& schedule, const TrainingStage& stage);

/// Copies of the operands of an `and`, at any depth, or else the formula itself.
std::vector<Expr> conjuncts_of(const Expr& formula);

}  // namespace ceptor::model::training
