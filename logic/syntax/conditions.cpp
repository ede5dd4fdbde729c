#include "logic/syntax/conditions.hpp"

#include <fmt/format.h>

#include "logic/syntax/printer.hpp"
#include "support/text.hpp"

namespace ceptor::syntax {
namespace {

void as_condition_value(Expr& expr) {
  if (expr.op == Op::Call &&
      (expr.text == "min" || expr.text == "max" || (expr.text == "abs" && expr.args.size() == 1))) {
    expr.op = expr.text == "min" ? Op::Min : expr.text == "max" ? Op::Max : Op::Abs;
    expr.text.clear();
  }
  if (expr.op == Op::Name) {
    expr.op = Op::Column;
  } else if (expr.is_arithmetic()) {
    for (Expr& arg : expr.args) as_condition_value(arg);
  } else if (expr.op != Op::Number) {
    refuse_part(expr, "a column or a number",
                expr.op == Op::Column ? "; here a column is written by its name alone" : "");
  }
}

void as_condition(Expr& expr) {
  expr.op = connective_of(expr.op);
  if (expr.op == Op::Not || expr.op == Op::And || expr.op == Op::Or) {
    for (Expr& arg : expr.args) as_condition(arg);
  } else if (expr.op == Op::Compare) {
    for (Expr& arg : expr.args) {
      if (arg.op != Op::Text) as_condition_value(arg);
    }
    check_texts(expr);
  } else if (expr.op == Op::Call && expr.text == "missing" && expr.args.size() == 1 && expr.args[0].op == Op::Name) {
    expr.op = Op::Missing;
    expr.text.clear();
    expr.args[0].op = Op::Column;
  } else if (expr.op == Op::Among && expr.args[0].op == Op::Name) {
    expr.args[0].op = Op::Column;
  } else {
    refuse_part(expr, "a condition like `label = \"a\"` or `label in {1, 2}`");
  }
}

}  // namespace

Expr resolve_condition(Expr condition) {
  as_condition(condition);
  for_each_part(condition, [](const Expr& part) {
    if (part.op == Op::Among) check_elements(part);
  });
  return condition;
}

void refuse_part(const Expr& found, std::string_view expected, std::string_view advice) {
  throw InputError(found.place, fmt::format("expected {}, found {}{}", expected, quote(print(found)), advice));
}

Op connective_of(Op op) {
  return op == Op::Complement ? Op::Not : op == Op::Meet ? Op::And : op == Op::Join ? Op::Or : op;
}

void check_texts(const Expr& comparison) {
  const Op left = comparison.args[0].op, right = comparison.args[1].op;
  const auto takes_text = [](Op op) { return op == Op::Column || op == Op::Min || op == Op::Max; };
  if ((left == Op::Text && !takes_text(right)) || (right == Op::Text && !takes_text(left))) {
    throw InputError(comparison.place, "a string can only be compared with a column, and so can a date");
  }
}

void check_elements(const Expr& among) {
  if (among.args[0].op != Op::Column) refuse_part(among.args[0], "a column, like x.label");
  for (std::size_t i = 1; i < among.args.size(); ++i) {
    if (among.args[i].op != Op::Number && among.args[i].op != Op::Text)
      refuse_part(among.args[i], "a number or a string");
  }
}

}  // namespace ceptor::syntax
