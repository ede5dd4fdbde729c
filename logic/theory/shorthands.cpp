#include "logic/theory/shorthands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "logic/syntax/printer.hpp"
#include "support/text.hpp"

namespace ceptor::theory {
namespace {

/// Case is ignored, as it is for columns.
bool fits_pattern(std::string_view name, std::string_view pattern) {
  return fits(lower_case(name), lower_case(pattern));
}

bool takes_patterns(Op op) { return op == Op::Count || op == Op::Add || op == Op::Min || op == Op::Max; }

void rename_free(Expr& expr, const std::string& from, const std::string& to) {
  if (std::ranges::count(expr.variables, from, &Variable::name) > 0) return;
  if (expr.op == Op::Name && expr.text == from) expr.text = to;
  for (Expr& arg : expr.args) rename_free(arg, from, to);
}

/// Builds the quantifiers of one Temporal, whose first argument lists the ordered column and then those of the groups.
class Timeline {
 public:
  Timeline(Expr temporal, std::string data) : temporal_(std::move(temporal)), data_(std::move(data)) {}

  /// y is the row that is asked about, and z one before it.
  Expr expand(const std::string& y, const std::string& z) {
    const std::string& x = temporal_.variables[0].name;
    const std::string& horizon = temporal_.args[0].text;
    const bool is_next = temporal_.text == "next";
    const Comparison from_now = is_next ? Comparison::Greater : Comparison::GreaterEqual;
    std::vector<Expr> later = following(y, from_now);
    if (!horizon.empty()) {
      later.push_back(
          compared(Op::Compare, time(y), Comparison::LessEqual, node(Op::Add, {time(x), leaf(Op::Number, horizon)})));
    }
    if (is_next) {
      later.push_back(over(Op::Forall, z, following(z, from_now), ordered(z, Comparison::GreaterEqual, y)));
    }
    if (temporal_.args.size() == 2) {
      return over(temporal_.text == "eventually" ? Op::Exists : Op::Forall, y, std::move(later), operand_at(1, y));
    }
    std::vector<Expr> between = following(z, from_now);
    between.push_back(ordered(z, Comparison::Less, y));
    Expr meanwhile = over(Op::Forall, z, std::move(between), operand_at(1, z));
    return over(Op::Exists, y, std::move(later), node(Op::And, {operand_at(2, y), std::move(meanwhile)}));
  }

 private:
  Expr column(std::size_t k, const std::string& row) const {
    Expr cell = temporal_.args[0].args[k];
    cell.args[0].text = row;
    return cell;
  }
  Expr time(const std::string& row) const { return column(0, row); }
  Expr ordered(const std::string& a, Comparison comparison, const std::string& b) const {
    return compared(Op::Compare, time(a), comparison, time(b));
  }

  std::vector<Expr> following(const std::string& row, Comparison comparison) const {
    const std::string& now = temporal_.variables[0].name;
    std::vector<Expr> conditions;
    for (std::size_t k = 1; k < temporal_.args[0].args.size(); ++k) {
      conditions.push_back(compared(Op::Compare, column(k, row), Comparison::Equal, column(k, now)));
    }
    conditions.push_back(ordered(row, comparison, now));
    return conditions;
  }

  Expr operand_at(std::size_t k, const std::string& row) {
    rename_free(temporal_.args[k], temporal_.variables[0].name, row);
    return std::move(temporal_.args[k]);
  }

  Expr over(Op op, const std::string& row, std::vector<Expr> conditions, Expr body) const {
    Expr quantifier = quantified(op, {{row, data_}}, std::move(body));
    quantifier.args.push_back(chain(Op::And, std::move(conditions)));
    quantifier.place = temporal_.place;
    return quantifier;
  }

  Expr temporal_;
  std::string data_;
};

class Expander {
 public:
  Expander(const Expr& whole, std::vector<Variable> bound, const Theory& theory)
      : theory_(theory), scope_(std::move(bound)) {
    for (const Variable& variable : scope_) taken_.insert(variable.name);
    for_each_part(whole, [&](const Expr& part) {
      if (part.op == Op::Name) taken_.insert(part.text);
      for (const Variable& variable : part.variables) taken_.insert(variable.name);
    });
  }

  void expand(Expr& expr) {
    if (expr.op == Op::Temporal) return expand_temporal(expr);
    if (expr.op == Op::Pattern) {
      throw InputError(expr.place,
                       "a pattern stands for several predicates, so it goes in `sum`, `min` or `max`, or "
                       "after `at least 1 of` and the like");
    }
    if (expr.op == Op::Call) read_fold(expr);
    if (expr.op == Op::Count) splice_patterns(expr);
    scope_.insert(scope_.end(), expr.variables.begin(), expr.variables.end());
    for (Expr& arg : expr.args) expand(arg);
    scope_.resize(scope_.size() - expr.variables.size());
    if (expr.op == Op::Add && expr.args.size() == 1) expr = Expr(std::move(expr.args[0]));
  }

 private:
  /// A predicate may have one of these names, but it takes no pattern.
  void read_fold(Expr& call) const {
    const bool has_pattern = std::ranges::count(call.args, Op::Pattern, &Expr::op) > 0;
    if (call.text == "sum" && (has_pattern || !theory_.predicates.contains(call.text))) call.op = Op::Add;
    if ((call.text == "min" || call.text == "max") && has_pattern) call.op = call.text == "min" ? Op::Min : Op::Max;
    if (call.op == Op::Call) return;
    call.text.clear();
    splice_patterns(call);
  }

  void splice_patterns(Expr& expr) const {
    const bool is_alone = expr.args.size() == (expr.op == Op::Count ? 2 : 1);
    for (Expr& arg : std::exchange(expr.args, {})) {
      if (arg.op != Op::Pattern) {
        expr.args.push_back(std::move(arg));
        continue;
      }
      if (is_alone) expr.text = arg.text;
      for (std::string& name : members(arg)) {
        expr.args.push_back({.op = Op::Call, .text = std::move(name), .args = arg.args, .place = arg.place});
      }
    }
  }

  /// By their names, or else by those of their columns or classes.
  std::vector<std::string> members(const Expr& pattern) const {
    std::vector<std::string> by_name, by_source, all;
    for (const auto& [name, symbol] : theory_.predicates) {
      if (symbol.member.empty()) continue;
      all.push_back(name);
      if (fits_pattern(name, pattern.text)) by_name.push_back(name);
      if (fits_pattern(symbol.member, pattern.text)) by_source.push_back(name);
    }
    if (!by_name.empty() || !by_source.empty()) return by_name.empty() ? by_source : by_name;
    throw InputError(pattern.place, fmt::format("{} fits none of the predicates that `predicates` has declared{}",
                                                quote(pattern.text), all.empty() ? "" : ": " + listed(all)));
  }

  void expand_temporal(Expr& temporal) {
    Variable now = temporal.variables[0];
    const auto outer =
        std::find_if(scope_.rbegin(), scope_.rend(), [&](const Variable& v) { return v.name == now.name; });
    if (now.data.empty() && outer != scope_.rend()) now.data = outer->data;
    if (now.data.empty()) {
      throw InputError(temporal.place, fmt::format("{0} ranges over no data here; name it, as in `{1} {0} in D by ...`",
                                                   shorten(print_name(now.name)), temporal.text));
    }
    const std::string y = fresh_name(), z = temporal.text == "next" || temporal.args.size() > 2 ? fresh_name() : "";
    scope_.push_back(now);
    for (Expr& arg : temporal.args) expand(arg);
    scope_.pop_back();
    temporal = Timeline(std::move(temporal), now.data).expand(y, z);
  }

  std::string fresh_name() {
    for (;; ++tried_) {
      std::string name = tried_ < 2 ? std::string(1, "yz"[tried_]) : fmt::format("y{}", tried_);
      if (taken_.insert(name).second) return name;
    }
  }

  const Theory& theory_;
  std::vector<Variable> scope_;
  std::set<std::string> taken_;
  std::size_t tried_ = 0;
};

}  // namespace

void expand_shorthands(Expr& expr, const std::vector<Variable>& bound, const Theory& theory) {
  Expander(expr, bound, theory).expand(expr);
}

void check_patterns_stay(const Theory& theory, const Statement& family, const std::vector<FamilyMember>& members) {
  const auto check = [&](const Expr& part) {
    if (!takes_patterns(part.op) || part.text.empty()) return;
    for (const FamilyMember& member : members) {
      if (!fits_pattern(family.name + member.suffix, part.text) && !fits_pattern(member.member, part.text)) continue;
      throw InputError(
          family.place,
          fmt::format("{} fits the pattern {} at {}:{}; declare it before that, or narrow the pattern",
                      quote(family.name + member.suffix), quote(part.text), part.place.file(), part.place.line()));
    }
  };
  for (const Statement& statement : theory.statements) {
    if (const auto* assertion = statement.as<Assertion>()) for_each_part(assertion->formula, check);
    if (const auto* predicate = statement.as<ComputedPredicate>()) for_each_part(predicate->value, check);
  }
}

}  // namespace ceptor::theory
