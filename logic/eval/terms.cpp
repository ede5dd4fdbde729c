#include "logic/eval/terms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "logic/algebra/threshold.hpp"
#include "logic/syntax/numbers.hpp"
#include "support/text.hpp"

namespace ceptor::eval {

void merge_shapes(Shape& shape, const Shape& other, const Place& place) {
  if (shape.space != nullptr && other.space != nullptr && shape.space != other.space) {
    throw InputError(place, fmt::format("this mixes spaces: {} is in {}, and {} in {}", quote(shape.example),
                                        quote(shape.space->name()), quote(other.example), quote(other.space->name())));
  }
  if (shape.dimension != 0 && other.dimension != 0 && shape.dimension != other.dimension) {
    throw InputError(place, fmt::format("this mixes dimensions: {} has {}, and {} has {}", quote(shape.example),
                                        shape.dimension, quote(other.example), other.dimension));
  }
  if (shape.space == nullptr && other.dimension != 0) {
    shape.space = other.space;
    shape.dimension = other.dimension;
    shape.example = other.example;
  }
  shape.is_matrix = shape.is_matrix || other.is_matrix;
  shape.has_doubt = shape.has_doubt || other.has_doubt;
  shape.caveats.merge(other.caveats);
}

Expr inclusion_term(const Expr& small, const Expr& large) { return node(Op::Join, {node(Op::Complement, {small}), large}); }

double squared_aperture(const Expr& phi) {
  const Aperture aperture = read_aperture(phi.text);
  if (aperture.is_infinite) return std::numeric_limits<double>::infinity();
  return aperture.is_zero() ? 0 : std::clamp(aperture.squared.convert_to<double>(), 1e-300, 1e300);
}

Shape Terms::shape(const Expr& expr, int depth) {
  if (depth > 2 * deepest_nesting) throw InputError(expr.place, "definitions are nested more than 2,000 deep here");
  if (expr.op == Op::Conceptor) return named_shape(expr, depth);
  Shape result;
  for (const Expr& arg : expr.args) merge_shapes(result, shape(arg, depth + 1), arg.place);
  return result;
}

Shape Terms::named_shape(const Expr& name, int depth) {
  if (const auto known = shapes_.find(name.text); known != shapes_.end()) return known->second;
  if (const DefinedConceptor* defined = definition(name.text))
    return shapes_[name.text] = shape(defined->term, depth + 1);
  const Theory& theory = grounding_.theory();
  if (theory.declaration(theory.conceptors, name.text).as<DeclaredConceptor>() != nullptr) {
    throw Ungrounded(name.place, fmt::format("{} has no data", shorten(name.text)));
  }
  const GroundConceptor& ground = grounding_.conceptor(name.text);
  Shape result{ground.space, ground.value.dimension(), name.text, !ground.value.is_diagonal(),
               minds_doubt_ && ground.doubt.has_value()};
  if (ground.space != nullptr && ground.space->kind() != SpaceDeclaration::Kind::Evidence) {
    result.caveats.uncalibrated_spaces.insert(ground.space->name());
  } else if (ground.space != nullptr && ground.value.greatest() < above_half) {
    result.caveats.faint_conceptors.insert(name.text);
  }
  return shapes_[name.text] = result;
}

Conceptor Terms::value(const Expr& term, Eigen::Index dimension, Side side, bool is_rounded) {
  const auto of = [&](const Expr& part) { return value(part, dimension, side, is_rounded); };
  switch (term.op) {
    case Op::Zero:
    case Op::One: return Conceptor::from_weights(Eigen::VectorXd::Constant(dimension, term.op == Op::One ? 1 : 0));
    case Op::Complement: return ~value(term.args[0], dimension, opposite(side), is_rounded);
    case Op::Phi: return phi(of(term.args[0]), squared_aperture(term));
    case Op::Conceptor: return named_value(term.text, dimension, side, is_rounded);
    default: break;
  }
  Conceptor result = of(term.args[0]);
  for (std::size_t i = 1; i < term.args.size(); ++i) {
    result = term.op == Op::Meet ? result & of(term.args[i]) : result | of(term.args[i]);
  }
  return result;
}

const Conceptor& Terms::named_value(const std::string& name, Eigen::Index dimension, Side side, bool is_rounded) {
  const std::tuple key(name, dimension, side, is_rounded);
  if (const auto known = values_.find(key); known != values_.end()) return known->second;
  if (const DefinedConceptor* defined = definition(name)) {
    return values_.emplace(key, value(defined->term, dimension, side, is_rounded)).first->second;
  }
  const GroundConceptor& ground = grounding_.conceptor(name);
  const bool is_bound = side != Side::Value && minds_doubt_ && ground.doubt;
  const Conceptor& chosen = !is_bound ? ground.value : side == Side::Low ? ground.doubt->low : ground.doubt->high;
  if (!is_rounded) return chosen;
  return values_.emplace(key, Conceptor::from_weights(chosen.weights().unaryExpr(&rounded_degree))).first->second;
}

Readings<double> Terms::inclusion(const Expr& left, const Expr& right, const Shape& shape) {
  const Eigen::Index dimension = std::max<Eigen::Index>(shape.dimension, 1);
  const Expr either = inclusion_term(left, right);
  const auto degree = [&](Side side, bool is_rounded) {
    return std::clamp(value(either, dimension, side, is_rounded).least(), 0.0, 1.0);
  };
  const auto bounded = [&](bool is_rounded) {
    const double middle = degree(Side::Value, is_rounded);
    if (!shape.has_doubt) return Bounded<double>::exactly(middle);
    return Bounded<double>{middle, degree(Side::Low, is_rounded), degree(Side::High, is_rounded)};
  };
  const Bounded<double> fuzzy = bounded(false);
  if (!shape.is_matrix) return {fuzzy, bounded(true)};
  return {fuzzy, {rounded_degree(fuzzy.value), rounded_degree(fuzzy.low), rounded_degree(fuzzy.high)}};
}

Bounded<double> Terms::similarity(const Expr& left, const Expr& right, const Shape& shape) {
  const Eigen::Index dimension = std::max<Eigen::Index>(shape.dimension, 1);
  const double middle = std::clamp(ceptor::similarity(value(left, dimension), value(right, dimension)), 0.0, 1.0);
  if (!shape.has_doubt) return Bounded<double>::exactly(middle);
  // The trace and both norms grow with the conceptors.
  const auto bound = [&](Side side) {
    const auto matrix = [&](const Expr& term, Side at) { return value(term, dimension, at).matrix(); };
    const double trace = matrix(left, side).cwiseProduct(matrix(right, side)).sum();
    const double norms = matrix(left, opposite(side)).norm() * matrix(right, opposite(side)).norm();
    return trace <= 0 ? 0 : trace >= norms ? 1 : trace / norms;
  };
  return {middle, std::min(middle, bound(Side::Low)), std::max(middle, bound(Side::High))};
}

const Space* Terms::space_for(const Shape& shape, const Place& place) {
  if (shape.space != nullptr) return shape.space;
  const Space* found = nullptr;
  for (const auto& entry : grounding_.theory().spaces) {
    const Space& space = grounding_.space(entry.first);
    if (shape.dimension != 0 && space.dimension() != shape.dimension) continue;
    if (found != nullptr) {
      throw InputError(place,
                       fmt::format("this fits both {} and {}; join it with a conceptor learned in the one you mean",
                                   quote(found->name()), quote(space.name())));
    }
    found = &space;
  }
  return found;
}

const DefinedConceptor* Terms::definition(const std::string& name) const {
  return grounding_.theory().declaration(grounding_.theory().conceptors, name).as<DefinedConceptor>();
}

}  // namespace ceptor::eval
