// The oracle for the evaluator: the language reference, one instance at a time, over the whole cross product.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "logic/eval/grounding.hpp"
#include "logic/syntax/numbers.hpp"

namespace ceptor::testing {

class NaiveEvaluator {
 public:
  struct Individual {
    const Subset* range;
    Row row;
  };
  using Environment = std::map<std::string, Individual>;

  struct Reading {
    double degree;
    bool is_true;
  };
  struct Instance {
    Reading body;
    bool is_in_support;
  };

  NaiveEvaluator(Grounding& grounding, Logic logic) : grounding_(grounding), logic_(logic) {}

  Reading read(const Expr& formula, const Environment& environment = {}) {
    if (formula.is_quantifier()) return quantify(formula, instances(formula, environment));
    if (formula.is_atom()) {
      const double degree = atom(formula, environment);
      return {degree, is_above_half(degree)};
    }
    Reading a = read(formula.args[0], environment);
    if (formula.op == Op::Not) return {1 - a.degree, !a.is_true};
    for (std::size_t i = 1; i < formula.args.size(); ++i)
      a = connect(formula.op, a, read(formula.args[i], environment));
    return a;
  }

  std::vector<Instance> instances(const Expr& quantifier, Environment environment = {}, std::size_t variable = 0) {
    if (variable == quantifier.variables.size()) {
      if (quantifier.guard() != nullptr && !is_above_half(read(*quantifier.guard(), environment).degree)) return {};
      const Expr& body = quantifier.body();
      const bool is_implication = body.op == Op::Implies || body.op == Op::Residuum;
      return {{read(body, environment), !is_implication || is_above_half(read(body.args[0], environment).degree)}};
    }
    std::vector<Instance> all;
    const Subset& range = grounding_.data({quantifier.variables[variable].data});
    for (const Row row : range.rows) {
      environment[quantifier.variables[variable].name] = {&range, row};
      const std::vector<Instance> more = instances(quantifier, environment, variable + 1);
      all.insert(all.end(), more.begin(), more.end());
    }
    return all;
  }

 private:
  static bool is_above_half(double degree) { return degree > 0.5 + 1e-12; }

  double both(double a, double b) const {
    if (logic_ == Logic::Conceptor) return a + b == 0 ? 0 : a * b / (a + b - a * b);
    return logic_ == Logic::Lukasiewicz ? std::max(0.0, a + b - 1) : logic_ == Logic::Product ? a * b : std::min(a, b);
  }

  Reading connect(Op op, Reading a, Reading b) const {
    const double p = a.degree, q = b.degree;
    if (op == Op::And) return {both(p, q), a.is_true && b.is_true};
    if (op == Op::Or) return {1 - both(1 - p, 1 - q), a.is_true || b.is_true};
    if (op == Op::Iff) return {1 - std::max(both(p, 1 - q), both(q, 1 - p)), a.is_true == b.is_true};
    if (op == Op::Implies) return {1 - both(p, 1 - q), !a.is_true || b.is_true};
    const std::array residua{p * q / (p - q + p * q), 1 - p + q, q / p, q};
    return {p <= q ? 1 : residua[static_cast<std::size_t>(logic_)], !a.is_true || b.is_true};
  }

  static Reading quantify(const Expr& quantifier, const std::vector<Instance>& all) {
    using Kind = Aggregator::Kind;
    const bool is_universal = quantifier.op == Op::Forall;
    const auto [kind, parameter] = quantifier.aggregator;
    std::vector<double> degrees;
    double true_ones = 0, counted = 0;
    for (const Instance& instance : all) {
      if (instance.is_in_support || kind != Kind::Share) degrees.push_back(instance.body.degree);
      if (!instance.is_in_support && kind != Kind::Extreme) continue;
      ++counted;
      true_ones += instance.body.is_true ? 1 : 0;
    }
    bool is_true = kind == Kind::Share ? 100 * true_ones >= parameter * counted : 2 * true_ones > counted;
    if (kind == Kind::Extreme) is_true = is_universal ? true_ones == counted : true_ones > 0;
    return {degrees.empty() ? is_universal : compile_quantifier(degrees, quantifier.aggregator, is_universal),
            counted == 0 ? is_universal : is_true};
  }

  static double compile_quantifier(std::vector<double> degrees, Aggregator aggregator, bool is_universal) {
    const auto n = static_cast<double>(degrees.size());
    const auto mean = [&](auto f) {
      return std::transform_reduce(degrees.begin(), degrees.end(), 0.0, std::plus(), f) / n;
    };
    const double p = aggregator.parameter;
    std::sort(degrees.begin(), degrees.end(), std::greater());
    switch (aggregator.kind) {
      case Aggregator::Kind::Extreme: return is_universal ? degrees.back() : degrees.front();
      case Aggregator::Kind::Mean: return mean([](double x) { return x; });
      case Aggregator::Kind::HarmonicMean: return 1 / mean([](double x) { return 1 / x; });
      case Aggregator::Kind::Share: return degrees[static_cast<std::size_t>(std::ceil(p * n / 100)) - 1];
      case Aggregator::Kind::PowerMean: break;
    }
    if (!is_universal) return std::pow(mean([p](double x) { return std::pow(x, p); }), 1 / p);
    return 1 - std::pow(mean([p](double x) { return std::pow(1 - x, p); }), 1 / p);
  }

  static std::string text(const Expr& value, const Environment& environment) {
    if (value.op != Op::Column) return value.text;
    const Individual& owner = environment.at(value.args[0].text);
    return std::string(owner.range->dataset->column(value.text, {}).text(owner.row));
  }

  double number(const Expr& value, const Environment& environment) {
    if (value.is_formula()) return read(value, environment).degree;
    if (!value.is_arithmetic()) return std::stod(text(value, environment));
    const double a = number(value.args[0], environment), b = number(value.args.back(), environment);
    const std::array results{a + b, a - b, a * b, a / b, -a, std::min(a, b), std::max(a, b), std::abs(a)};
    return results[static_cast<std::size_t>(value.op) - static_cast<std::size_t>(Op::Add)];
  }

  template <class T>
  static bool compare(const T& a, Comparison comparison, const T& b) {
    return std::array{a == b, a != b, (a < b), a <= b, (a > b), a >= b}[static_cast<std::size_t>(comparison)];
  }

  double atom(const Expr& formula, const Environment& environment) {
    if (formula.op == Op::Compare) {
      const Expr &a = formula.args[0], &b = formula.args[1];
      const bool by_text =
          b.op == Op::Text || (a.op == Op::Column && b.op == Op::Column && formula.comparison <= Comparison::Unequal);
      return by_text ? compare(text(a, environment), formula.comparison, text(b, environment))
                     : compare(number(a, environment), formula.comparison, number(b, environment));
    }
    std::vector<Row> rows;
    std::vector<const Subset*> ranges;
    for (const Expr& arg : formula.args) {
      rows.push_back(environment.at(arg.text).row);
      ranges.push_back(environment.at(arg.text).range);
    }
    if (formula.op == Op::Identity) return compare(rows[0], formula.comparison, rows[1]);
    if (formula.op == Op::Relation) return is_related(grounding_.relation(formula.text), rows);
    const Theory& theory = grounding_.theory();
    if (const auto* computed = theory.declaration(theory.predicates, formula.text).as<ComputedPredicate>()) {
      Environment inner;
      for (std::size_t k = 0; k < rows.size(); ++k) inner[computed->parameters[k]] = {ranges[k], rows[k]};
      return number(computed->value, inner);
    }
    AtomKernel& kernel = kernels_[{formula.text, ranges}];
    if (!kernel) kernel = grounding_.learned_atom(formula, ranges).make_kernel();
    std::vector<Rows> arguments;
    arguments.reserve(rows.size());
    for (const Row& row : rows) arguments.emplace_back(&row, 1);
    double degree = 0;
    kernel(arguments, {}, {&degree, 1});
    return degree;
  }

  static bool is_related(const Relation& relation, const std::vector<Row>& rows) {
    for (std::size_t tuple = 0; tuple < relation.rows[0].size(); ++tuple) {
      if (std::equal(rows.begin(), rows.end(), relation.rows.begin(),
                     [&](Row row, const auto& all) { return all[tuple] == row; }))
        return true;
    }
    return false;
  }

  Grounding& grounding_;
  Logic logic_;
  std::map<std::pair<std::string, std::vector<const Subset*>>, AtomKernel> kernels_;
};

}  // namespace ceptor::testing
