#include "engine/links.hpp"

#include <optional>

#include "logic/eval/formulas.hpp"
#include "logic/syntax/printer.hpp"
#include "logic/theory/lowering.hpp"

namespace ceptor::engine {
namespace {

std::string concept_label(const Expr& term) { return term.op == Op::Conceptor ? term.text : print(term); }

/// The term that says the same of the variable, with each predicate as a conceptor's name.
std::optional<Expr> as_concept(const Expr& formula) {
  if (formula.op == Op::Member && formula.args[0].op == Op::Variable) return formula.args[1];
  if (formula.op == Op::Predicate && formula.args.size() == 1 && formula.args[0].op == Op::Variable) {
    return leaf(Op::Conceptor, formula.text);
  }
  if (formula.op != Op::Not && formula.op != Op::And && formula.op != Op::Or) return std::nullopt;
  Expr term = leaf(formula.op == Op::Not ? Op::Complement : formula.op == Op::And ? Op::Meet : Op::Join);
  for (const Expr& arg : formula.args) {
    std::optional<Expr> part = as_concept(arg);
    if (!part) return std::nullopt;
    term.args.push_back(std::move(*part));
  }
  return term;
}

void add_inclusion(const Expr& small, const Expr& large, Link::Kind kind, std::size_t assertion,
                   std::vector<Link>& links) {
  if (large.op == Op::Zero && small.op == Op::Meet && small.args.size() == 2) {
    links.push_back({Link::Kind::Apart, concept_label(small.args[0]), concept_label(small.args[1]), assertion});
  } else if (kind == Link::Kind::Within && large.op == Op::Complement) {
    links.push_back({Link::Kind::Apart, concept_label(small), concept_label(large.args[0]), assertion});
  } else {
    links.push_back({kind, concept_label(small), concept_label(large), assertion});
  }
}

void add_links(const Expr& formula, std::size_t assertion, std::vector<Link>& links) {
  if (formula.op == Op::Order) {
    const LoweredOrder order = lower_order(formula);
    if (order.kind == LoweredOrder::Kind::Unequal) return;
    const Link::Kind kind = order.kind == LoweredOrder::Kind::Equal ? Link::Kind::Equal : Link::Kind::Within;
    return add_inclusion(order.lower, order.upper, kind, assertion, links);
  }
  if (formula.op != Op::Forall || formula.variables.size() != 1) return;
  const Expr& body = formula.body();
  if (body.op == Op::Not && body.args[0].op == Op::And) {
    if (const auto both = as_concept(body.args[0]))
      add_inclusion(*both, leaf(Op::Zero), Link::Kind::Within, assertion, links);
  } else if (body.op == Op::Iff || eval::antecedent(body) != nullptr) {
    const auto small = as_concept(body.args[0]), large = as_concept(body.args[1]);
    if (small && large)
      add_inclusion(*small, *large, body.op == Op::Iff ? Link::Kind::Equal : Link::Kind::Within, assertion, links);
  }
}

}  // namespace

std::vector<Link> links_of(const std::vector<const Statement*>& assertions) {
  std::vector<Link> links;
  for (std::size_t i = 0; i < assertions.size(); ++i) {
    const Assertion& assertion = *assertions[i]->as<Assertion>();
    if (!assertion.obstacle.empty()) continue;
    for (const Expr* conjunct : eval::conjuncts(assertion.formula)) add_links(*conjunct, i, links);
  }
  return links;
}

}  // namespace ceptor::engine
