#include "logic/eval/open/infimum.hpp"

#include <algorithm>
#include <map>

#include "logic/algebra/threshold.hpp"
#include "logic/eval/compiler/compiler.hpp"
#include "logic/eval/open/reach.hpp"

namespace ceptor::eval {
namespace {

constexpr double wanted_width = 1e-3;
constexpr Effort allowed_effort = 200'000'000;

/// The formula as a function of its atoms' degrees, and those as functions of an assignment.
class Objective {
 public:
  Objective(Context& context, const std::vector<Variable>& variables, Logic logic, const Universe& universe)
      : context_(context), logic_(logic), universe_(universe) {
    for (const Variable& variable : variables) {
      (variable.sort == Sort::Individual ? individuals_ : conceptors_).push_back(variable.name);
    }
    const Eigen::Index n = universe.view.dimension;
    start_ = {Eigen::MatrixXd::Constant(n, static_cast<Eigen::Index>(individuals_.size()), 1 / static_cast<double>(n)),
              Eigen::MatrixXd::Constant(static_cast<Eigen::Index>(conceptors_.size()), n, 0.5)};
  }

  /// Bounds on a subformula, from bounds on the atoms. A membership in a matrix is no atom of the box: it is exact
  /// if an assignment is given, and otherwise has its whole range.
  using Function = std::function<Interval(const Box& degrees, const Assignment* assignment)>;

  Function build(const Expr& formula, Side side) {
    ++size_;
    if (free_variables(formula).empty()) {
      const Bounded<double> degree = evaluate_closed(context_, formula, logic_).fuzzy;
      return fixed({degree.low, degree.high});
    }
    const auto operand = [&](std::size_t k) {
      return build(formula.args[k], side_of_part(side, polarity(formula, k)));
    };
    switch (formula.op) {
      case Op::Not: return negated(operand(0));
      case Op::Implies: return connected(Op::Or, logic_, negated(operand(0)), operand(1));
      case Op::Residuum: return connected(Op::Residuum, logic_, operand(0), operand(1));
      case Op::Iff:
        if (size_ > 100'000) return fixed({});
        return connected(Op::And, Logic::Goedel, build(node(Op::Implies, formula.args), side),
                         build(node(Op::Implies, {formula.args[1], formula.args[0]}), side));
      case Op::And:
      case Op::Or: return chained(formula.op, formula.args, side);
      case Op::Order: return order(formula, side);
      case Op::Member: return membership(formula, side);
      default: return fixed({});
    }
  }

  Interval minimise(const Function& function) const;

 private:
  struct Atom {
    WeightTerm term;
    Eigen::Index individual;  ///< Negative for an inclusion.
  };
  struct Group {
    std::vector<std::size_t> atoms;
    std::unique_ptr<Reach> reach;
  };

  static Function fixed(Interval degree) {
    return [degree](const Box&, const Assignment*) { return degree; };
  }

  static Function negated(Function f) {
    return [f = std::move(f)](const Box& box, const Assignment* at) { return negation(f(box, at)); };
  }

  static Function connected(Op op, Logic logic, Function f, Function g) {
    return [op, logic, f = std::move(f), g = std::move(g)](const Box& box, const Assignment* at) {
      const Interval a = f(box, at), b = g(box, at);
      return op == Op::And ? conjunction(logic, a, b) : op == Op::Or ? disjunction(logic, a, b) : residuum(logic, a, b);
    };
  }

  Function chained(Op op, std::span<const Expr> operands, Side side) {
    if (operands.size() == 1) return build(operands[0], side);
    const std::size_t half = operands.size() / 2;
    return connected(op, logic_, chained(op, operands.first(half), side), chained(op, operands.subspan(half), side));
  }

  Function order(const Expr& formula, Side side) {
    if (context_.terms().shape(formula).is_matrix) return fixed({});
    return lower_order(formula).evaluate(
        [&](const Inclusion& part) {
          return atom(inclusion_term(part.lower, part.upper), -1, side_of_part(side, part.polarity));
        },
        negated, [](const Function& f, const Function& g) { return connected(Op::And, Logic::Goedel, f, g); });
  }

  Function membership(const Expr& formula, Side side) {
    const Expr& term = formula.args[1];
    if (formula.args[0].op != Op::Variable) return fixed({});
    const Eigen::Index individual =
        std::find(individuals_.begin(), individuals_.end(), formula.args[0].text) - individuals_.begin();
    if (!context_.terms().shape(term).is_matrix) return atom(term, individual, side);
    if (!free_variables(term).empty()) return fixed({});
    // x'Cx is not linear in the squares, so only its eigenvalues bound it.
    const neural::Conceptor matrix = context_.terms().value(term, universe_.view.at(side));
    const Interval range{universe_.has_unit_individuals ? matrix.least() : 0, matrix.greatest()};
    return [matrix, range, individual](const Box&, const Assignment* at) {
      if (at == nullptr) return range;
      const double degree = std::clamp(matrix.quadratic_forms(at->squares.col(individual).cwiseSqrt())(0), 0.0, 1.0);
      return Interval{degree, degree};
    };
  }

  Function atom(const Expr& term, Eigen::Index individual, Side side) {
    if (!context_.terms().shape(term).has_bounds) side = Side::Value;
    const auto [entry, is_new] = known_.try_emplace({context_.id_of(term), individual, side}, atoms_.size());
    if (is_new)
      atoms_.push_back({WeightTerm(term, conceptors_, context_.terms(), universe_.view.at(side)), individual});
    return [index = entry->second](const Box& box, const Assignment*) { return box[index]; };
  }

  Box degrees_at(const Assignment& assignment, Effort& effort) const {
    Eigen::VectorXd degrees(atoms_.size());
    std::transform(atoms_.begin(), atoms_.end(), degrees.begin(),
                   [](const Atom& a) { return a.individual < 0 ? 1 : 0; });
    for (Eigen::Index component = 0; component < universe_.view.dimension; ++component) {
      const Box weights = point_box(assignment.weights.col(component));
      for (Eigen::Index i = 0; i < degrees.size(); ++i) {
        const Atom& atom = atoms_[i];
        const double weight = atom.term.at(component, weights).low;
        degrees(i) = atom.individual < 0 ? lesser(degrees(i), weight)
                                         : degrees(i) + weight * assignment.squares(component, atom.individual);
        effort -= 4 * static_cast<Effort>(atom.term.size());
      }
    }
    return point_box(degrees.cwiseMin(1));
  }

  /// The inclusions, then each individual's memberships. Taking the groups as independent only loosens the lower bound.
  std::vector<Group> groups() const {
    std::vector<Group> all;
    for (Eigen::Index individual = -1; individual < start_.squares.cols(); ++individual) {
      Group group;
      std::vector<WeightTerm> terms;
      for (std::size_t i = 0; i < atoms_.size(); ++i) {
        if (atoms_[i].individual != individual) continue;
        group.atoms.push_back(i);
        terms.push_back(atoms_[i].term);
      }
      if (terms.empty()) continue;
      group.reach = individual < 0 ? inclusion_reach(terms)
                                   : membership_reach(terms, start_, individual, universe_.has_unit_individuals);
      all.push_back(std::move(group));
    }
    return all;
  }

  Context& context_;
  Logic logic_;
  Universe universe_;
  std::vector<std::string> individuals_, conceptors_;
  Assignment start_;
  std::vector<Atom> atoms_;
  std::map<std::tuple<ExprId, Eigen::Index, Side>, std::size_t> known_;  ///< The atoms, by term, individual and side.
  Effort size_ = 0;
};

Interval Objective::minimise(const Function& function) const {
  const std::vector<Group> all = groups();
  Effort effort = allowed_effort;
  Interval best{1, 1};  // The least ends over the assignments tried.
  double settled = 1;   // The least lower bound of the boxes that are too small to cut.
  std::multimap<double, Box> open;
  const auto offer = [&](Box box) {
    const double low = function(box, nullptr).low;
    open.emplace(low, std::move(box));
  };
  offer(Box(atoms_.size()));
  while (!open.empty() && effort > 0 && open.begin()->first < best.low - wanted_width) {
    context_.monitor.check();
    auto lowest = open.extract(open.begin());
    Box& box = lowest.mapped();
    effort -= 500 + 10 * size_;
    Assignment near = start_;
    const bool may_reach = std::all_of(all.begin(), all.end(), [&](const Group& group) {
      Box degrees;
      for (const std::size_t atom : group.atoms) degrees.push_back(box[atom]);
      return group.reach->may_reach(degrees, near, effort);
    });
    if (!may_reach) continue;
    const Interval found = function(degrees_at(near, effort), &near);
    best = {lesser(best.low, found.low), lesser(best.high, found.high)};
    if (widest(box) < 1e-5) {
      settled = lesser(settled, lowest.key());
    } else {
      offer(split(box));
      offer(std::move(box));
    }
  }
  return {std::min({best.low, settled, open.empty() ? 1 : open.begin()->first}), best.high};
}

}  // namespace

Interval infimum(Context& context, const std::vector<Variable>& variables, const Expr& body, const Expr* guard,
                 Logic logic, const Universe& universe, Side side) {
  Objective objective(context, variables, logic, universe);
  const Objective::Function degree = objective.build(body, side);
  if (guard == nullptr) return objective.minimise(degree);
  return objective.minimise(
      [&degree, passes = objective.build(*guard, opposite(side))](const Box& box, const Assignment* at) {
        const Interval is_in = passes(box, at), inside = degree(box, at);
        return Interval{is_in.high >= above_half ? inside.low : 1, is_in.low >= above_half ? inside.high : 1};
      });
}

}  // namespace ceptor::eval
