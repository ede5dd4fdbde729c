#include "logic/syntax/tree_builder.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace ceptor::syntax {
namespace {

/// The outermost expression and a leaf are not nested in anything.
void limit_nesting(int depth, const Place& place) {
  if (depth > deepest_nesting + 1) {
    throw InputError(place, fmt::format("this is nested more than {} deep", with_commas(deepest_nesting)));
  }
}

}  // namespace

void TreeBuilder::open(const Place& place) {
  limit_nesting(++open_count_, place);
  pending_.push_back({nullptr, place});
}

void TreeBuilder::close() {
  while (pending_.back().sign != nullptr) reduce();
  pending_.pop_back();
  --open_count_;
  operands_.back().can_grow = false;
}

void TreeBuilder::operand(Expr expr) { operands_.push_back({std::move(expr)}); }

void TreeBuilder::apply(const Operator& sign, const Place& place) {
  while (sign.grouping != Grouping::Prefix && pending_.back().sign != nullptr) {
    const Binds before = pending_.back().sign->binds;
    if (before < sign.binds || (before == sign.binds && sign.grouping == Grouping::Right)) break;
    if (before == sign.binds && sign.grouping == Grouping::None) {
      throw InputError(place, "comparisons don't chain; join them with `and` or `or`, as in `A <= B and B <= A`");
    }
    reduce();
  }
  pending_.push_back({&sign, place});
}

void TreeBuilder::adopt() {
  Operand child = std::move(operands_.back());
  operands_.pop_back();
  Operand& parent = operands_.back();
  parent.depth = std::max(parent.depth, child.depth + 1);
  limit_nesting(parent.depth, child.expr.place);
  parent.expr.args.push_back(std::move(child.expr));
}

Expr TreeBuilder::take() {
  Expr expr = std::move(last());
  operands_.pop_back();
  return expr;
}

void TreeBuilder::reduce() {
  const auto [sign, place] = std::move(pending_.back());
  pending_.pop_back();
  Operand right = std::move(operands_.back());
  operands_.pop_back();
  if (sign->grouping == Grouping::Prefix) {
    operand({.op = sign->op, .place = place});
  } else if (!operands_.back().can_grow || last().op != sign->op) {
    Operand parent{{.op = sign->op, .comparison = sign->comparison, .place = last().place}};
    parent.can_grow = sign->grouping == Grouping::Chain;
    parent.expr.args.reserve(2);
    operands_.insert(operands_.end() - 1, std::move(parent));
    adopt();
  }
  if (sign->op == Op::Member && right.expr.op == Op::List) {  // `in {a, b}`
    last().op = Op::Among;
    last().args.insert(last().args.end(), right.expr.args.begin(), right.expr.args.end());
    return;
  }
  operands_.push_back(std::move(right));
  adopt();
}

}  // namespace ceptor::syntax
