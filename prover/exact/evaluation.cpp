#include "prover/exact/evaluation.hpp"

#include <algorithm>

#include "prover/exact/matrix.hpp"

namespace ceptor::prover {
namespace {

Rational rational_component(const Expr& term, const Valuation& valuation, std::size_t i, const Deadline& deadline) {
  return component_of<Rational>(term, [&](const std::string& name) {
    deadline.check();
    return valuation.weights.at(name)[i].value;
  });
}

ExactMatrix as_matrix(const ExactWeights& weights, std::size_t size) {
  ExactMatrix matrix(size);
  for (std::size_t i = 0; i < weights.size(); ++i) matrix(i / size, i % size) = weights[i].value;
  return matrix;
}

ExactMatrix matrix_at(const Expr& term, const Valuation& valuation, const Deadline& deadline) {
  deadline.check();
  const auto operand = [&](std::size_t i) { return matrix_at(term.args[i], valuation, deadline); };
  switch (term.op) {
    case Op::Zero:
    case Op::One: return ExactMatrix(valuation.dimension, term.op == Op::One ? 1 : 0);
    case Op::Complement: return operand(0).complement();
    case Op::Phi: return operand(0).at_aperture(read_aperture(term.text));
    case Op::Meet:
    case Op::Join: {
      const auto turned = [&](const ExactMatrix& matrix) { return term.op == Op::Join ? matrix.complement() : matrix; };
      ExactMatrix meet = turned(operand(0));
      for (std::size_t i = 1; i < term.args.size(); ++i) meet = meet.meet(turned(operand(i)));
      return turned(meet);
    }
    default: return as_matrix(valuation.weights.at(term.text), valuation.dimension);
  }
}

Ordering ordering_at(const Expr& atom, const Valuation& valuation, const Deadline& deadline) {
  if (valuation.is_matrix) {
    const ExactMatrix left = matrix_at(atom.args[0], valuation, deadline);
    const ExactMatrix right = matrix_at(atom.args[1], valuation, deadline);
    return {right.plus(left, -1).is_positive_semidefinite(), left.plus(right, -1).is_positive_semidefinite()};
  }
  Ordering ordering;
  for (std::size_t i = 0; i < valuation.dimension; ++i) {
    ordering.add_component(rational_component(atom.args[0], valuation, i, deadline),
                           rational_component(atom.args[1], valuation, i, deadline));
  }
  return ordering;
}

}  // namespace

CrispTruth truth_of(const Expr& formula, const std::function<CrispTruth(const Expr&)>& basic_truth) {
  if (!formula.is_connective()) return basic_truth(formula);
  if (formula.op == Op::Iff) {
    CrispTruth first = truth_of(formula.args[0], basic_truth);
    if (!first.is_true) return first;
    const CrispTruth second = truth_of(formula.args[1], basic_truth);
    return second.is_true ? CrispTruth{first.is_true == second.is_true} : second;
  }
  // The others are a conjunction or a disjunction of their operands, with the negative ones negated.
  const bool deciding = formula.op != Op::And;
  CrispTruth result{!deciding};
  for (std::size_t i = 0; i < formula.args.size(); ++i) {
    CrispTruth operand = truth_of(formula.args[i], basic_truth);
    if (!operand.is_true) {
      result = std::move(operand);
    } else if ((*operand.is_true == (polarity(formula, i) == Polarity::Positive)) == deciding) {
      return {deciding};
    }
  }
  return result;
}

bool holds_given(const Expr& formula, const std::function<Ordering(const Expr&)>& ordering_of) {
  const auto atom_truth = [&](const Expr& atom) -> CrispTruth {
    if (atom.op == Op::Degree) return {exact_number(atom.text) == 1};
    const Ordering ordering = ordering_of(atom);
    return {order_holds(atom, ordering.is_below, ordering.is_above)};
  };
  return truth_of(formula, atom_truth).is_true.value();
}

ExactWeights value_at(const Expr& term, const Valuation& valuation, const Deadline& deadline) {
  ExactWeights weights;
  if (valuation.is_matrix) {
    const ExactMatrix matrix = matrix_at(term, valuation, deadline);
    for (const Rational& entry : matrix.entries()) weights.push_back({entry});
    return weights;
  }
  for (std::size_t i = 0; i < valuation.dimension; ++i) {
    weights.push_back({rational_component(term, valuation, i, deadline)});
  }
  return weights;
}

bool holds_at(const Expr& formula, const Valuation& valuation, const Deadline& deadline) {
  return holds_given(formula, [&](const Expr& atom) { return ordering_at(atom, valuation, deadline); });
}

Rational degree_at(const GradedFormula& graded, const Valuation& valuation) {
  const auto weight = [&](const std::string& name, std::size_t i) { return valuation.weights.at(name)[i].value; };
  return degree_of<Rational>(graded.formula, graded.logic, valuation.dimension, weight);
}

bool has_conceptors_alone(const Valuation& valuation) {
  const std::size_t size = valuation.dimension;
  return size > 0 && std::all_of(valuation.weights.begin(), valuation.weights.end(), [&](const auto& named) {
           const ExactWeights& weights = named.second;
           if (valuation.is_matrix) return weights.size() == size * size && as_matrix(weights, size).is_conceptor();
           const auto is_weight = [](const ExactWeight& weight) { return weight.value >= 0 && weight.value <= 1; };
           return weights.size() == size && std::all_of(weights.begin(), weights.end(), is_weight);
         });
}

}  // namespace ceptor::prover
