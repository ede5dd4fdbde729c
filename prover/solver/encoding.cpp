#include "prover/solver/encoding.hpp"

#include "logic/syntax/numbers.hpp"
#include "prover/core/formula.hpp"

namespace ceptor::prover {
namespace {

constexpr unsigned root_digits = 40;

Rational rational_of(const z3::expr& numeral) { return Rational(Z3_get_numeral_string(numeral.ctx(), numeral)); }

ExactWeight weight_of(const z3::expr& value) {
  if (value.is_bool()) return {value.is_true() ? 1 : 0};
  if (!value.is_algebraic()) return {rational_of(value)};
  ExactWeight weight{rational_of(value.algebraic_lower(root_digits))};
  const z3::expr_vector coefficients = value.algebraic_poly();
  const int sign = rational_of(coefficients.back()).sign();
  for (const z3::expr& coefficient : coefficients) weight.root_of.push_back(sign * numerator(rational_of(coefficient)));
  return weight;
}

/// Only the zero end matters in an operand of `|`: at the other, the result is 1 whatever the odds.
z3::expr proper_denominator(const SymbolicWeight& weight) {
  return weight.may_vanish_at_zero ? z3::ite(weight.is_zero, weight.is_zero.ctx().real_val(1), weight.denominator)
                                   : weight.denominator;
}

SymbolicWeight at_aperture(SymbolicWeight weight, const Aperture& aperture) {
  if (aperture.is_infinite) return SymbolicWeight::hard(!weight.is_zero);
  if (aperture.is_zero()) return SymbolicWeight::hard(weight.is_one);
  z3::context& context = weight.is_zero.ctx();
  weight.numerator = weight.numerator * real_numeral(context, numerator(aperture.squared));
  weight.denominator = weight.denominator * real_numeral(context, denominator(aperture.squared));
  return weight;
}

}  // namespace

z3::expr real_numeral(z3::context& context, const Rational& value) { return context.real_val(value.str().c_str()); }

SymbolicWeight SymbolicWeight::from_odds(const z3::expr& numerator, const z3::expr& denominator) {
  return {numerator == 0, denominator == 0, numerator, denominator};
}

SymbolicWeight SymbolicWeight::from_value(z3::context& context, const Rational& weight) {
  return {context.bool_val(weight == 0), context.bool_val(weight == 1), real_numeral(context, weight),
          real_numeral(context, 1 - weight), boost::multiprecision::denominator(weight) == 1};
}

SymbolicWeight SymbolicWeight::hard(const z3::expr& is_one) {
  const z3::expr zero = is_one.ctx().real_val(0), one = is_one.ctx().real_val(1);
  return {!is_one, is_one, z3::ite(is_one, one, zero), z3::ite(is_one, zero, one), true};
}

SymbolicWeight SymbolicWeight::complement() const {
  return {is_one, is_zero, denominator, numerator, is_hard, may_vanish_at_one, may_vanish_at_zero};
}

SymbolicWeight SymbolicWeight::join(const SymbolicWeight& other) const {
  if (is_hard && other.is_hard) return hard(is_one || other.is_one);
  const z3::expr left = proper_denominator(*this), right = proper_denominator(other);
  return {.is_zero = is_zero && other.is_zero,
          .is_one = is_one || other.is_one,
          .numerator = numerator * right + other.numerator * left,
          .denominator = left * right,
          .may_vanish_at_one = true};
}

SymbolicWeight SymbolicWeight::settled() const {
  return {is_zero, is_one, proper_denominator(complement()), proper_denominator(*this), is_hard};
}

z3::expr SymbolicWeight::at_most(const SymbolicWeight& other) const {
  if (is_hard || other.is_hard) return is_zero || other.is_one;
  return is_zero || other.is_one ||
         (!is_one && !other.is_zero && numerator * other.denominator <= other.numerator * denominator);
}

Encoding::Encoding(z3::context& context, const Deadline& deadline, Weights weights, std::size_t dimension,
                   const Valuation& fixed)
    : context_(context), deadline_(deadline), weights_(weights), dimension_(dimension), ranges_(context) {
  for (const auto& [name, given] : fixed.weights) {
    for (const ExactWeight& weight : given) values_[name].push_back(SymbolicWeight::from_value(context, weight.value));
  }
}

SymbolicWeight Encoding::component(const Expr& term, std::size_t index) {
  deadline_.check();
  const auto operand = [&](std::size_t i) { return component(term.args[i], index); };
  switch (term.op) {
    case Op::Zero:
    case Op::One: return SymbolicWeight::from_value(context_, term.op == Op::One ? 1 : 0);
    case Op::Complement: return operand(0).complement();
    case Op::Phi: return at_aperture(operand(0), read_aperture(term.text));
    case Op::Meet:
    case Op::Join: {
      const auto turned = [&](const SymbolicWeight& weight) {
        return term.op == Op::Meet ? weight.complement() : weight;
      };
      SymbolicWeight total = turned(operand(0));
      for (std::size_t i = 1; i < term.args.size(); ++i) total = total.join(turned(operand(i)));
      return turned(total);
    }
    default: return named(term.text)[index];
  }
}

z3::expr Encoding::truth(const Expr& formula, bool is_outer) {
  if (formula.op == Op::Order) return atom_truth(formula);
  if (formula.op == Op::Not) return !atom_truth(formula.args[0]);
  if (formula.op == Op::Forall && is_outer) return truth(formula.body(), true);
  if (formula.is_quantifier()) return quantifier_truth(formula);
  z3::expr_vector operands(context_);
  for (const Expr& arg : formula.args) operands.push_back(truth(arg, is_outer));
  return formula.op == Op::And ? z3::mk_and(operands) : z3::mk_or(operands);
}

z3::expr Encoding::atom_truth(const Expr& atom) {
  z3::expr_vector conditions(context_);
  for (std::size_t i = 0; i < dimension_; ++i) {
    const SymbolicWeight left = component(atom.args[0], i), right = component(atom.args[1], i);
    conditions.push_back(left.at_most(right));
    if (is_equation(atom)) conditions.push_back(right.at_most(left));
  }
  return z3::mk_and(conditions);
}

z3::expr Encoding::quantifier_truth(const Expr& formula) {
  z3::expr_vector bound(context_), ranges(context_);
  for (const Variable& variable : formula.variables) {
    for (const z3::expr& weight : declare(variable.name, ranges)) bound.push_back(weight);
  }
  const z3::expr body = truth(formula.body(), false);
  return formula.op == Op::Forall ? z3::forall(bound, z3::implies(z3::mk_and(ranges), body))
                                  : z3::exists(bound, z3::mk_and(ranges) && body);
}

// Z3's constants are numbered, so users' names never reach it.
z3::expr_vector Encoding::declare(const std::string& name, z3::expr_vector& ranges) {
  z3::expr_vector constants(context_);
  std::vector<SymbolicWeight>& value = values_[name];
  value.clear();
  for (std::size_t i = 0; i < dimension_; ++i) {
    const z3::expr x = context_.constant(context_.int_symbol(declared_++),
                                         weights_ == Weights::Hard ? context_.bool_sort() : context_.real_sort());
    constants.push_back(x);
    if (weights_ == Weights::Hard) {
      value.push_back(SymbolicWeight::hard(x));
    } else if (weights_ == Weights::Interior) {
      ranges.push_back(x > 0);
      value.push_back({context_.bool_val(false), context_.bool_val(false), x, context_.real_val(1)});
    } else {
      ranges.push_back(x >= 0 && x <= 1);
      value.push_back({x <= 0, x >= 1, x, 1 - x});
    }
  }
  return constants;
}

const std::vector<SymbolicWeight>& Encoding::named(const std::string& name) {
  if (!values_.contains(name)) unknowns_.emplace(name, declare(name, ranges_));
  return values_.at(name);
}

Valuation Encoding::read(const z3::model& model) const {
  Valuation valuation{dimension_};
  for (const auto& [name, constants] : unknowns_) {
    for (const z3::expr& x : constants) {
      valuation.weights[name].push_back(weight_of(model.eval(weights_ == Weights::Interior ? x / (1 + x) : x, true)));
    }
  }
  return valuation;
}

}  // namespace ceptor::prover
