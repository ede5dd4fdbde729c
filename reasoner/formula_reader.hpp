// A theory's formulas in their crisp reading over hard conceptors: a conceptor is a set of elements, as is each data
// set and each predicate of one argument, and an individual is an element.
#pragma once

#include "logic/syntax/statement.hpp"
#include "logic/theory/lowering.hpp"
#include "reasoner/columns.hpp"
#include "reasoner/formula.hpp"

namespace ceptor::reasoner {

class FormulaReader {
 public:
  explicit FormulaReader(Knowledge& knowledge) : knowledge_(knowledge), formulas_(knowledge), columns_(knowledge) {}

  /// Each statement that declares data, before any formula is read.
  void declare_data(const Statement& data) { columns_.declare(data); }

  /// That the formula is true, or that it is false. Throws Unsupported.
  NormalAxiom read(const Expr& expr, bool is_true);

  /// The sets that stood for conceptor variables in the last formula.
  const std::map<std::string, SymbolId>& conceptor_variables() const { return conceptor_variables_; }

  /// What the declaration of a conceptor, data, relation, predicate or individual says about it, as background.
  void define(const Statement& declaration);

 private:
  /// Where a subformula stands: whether it is asserted, denied or both, and whether under a universal quantifier.
  struct Position {
    Polarity sign = Polarity::Positive;
    bool is_general = false;

    Position of_operand(const Expr& expr, std::size_t i) const { return {sign * polarity(expr, i), is_general}; }
  };
  struct Binding {
    std::string name;
    Argument individual;
    Concept set = top;
  };

  void start();
  void add_background(Formula formula);
  void define_predicate(const std::string& name, const ComputedPredicate& predicate);
  void define_relation(const std::string& name, const RelationFile& relation);
  Formula formula(const Expr& expr, Position position);
  Formula quantifier(const Expr& expr, Position position);
  Formula order(const Expr& atom);
  Formula comparison(const Expr& left, Comparison comparison, const Expr& right);
  Formula opaque(const Expr& atom);
  Formula applied(const std::string& predicate, std::vector<Argument> args);
  Formula in_data(Argument x, const DataRef& data);
  Formula everywhere(Concept c);
  Concept at_each_element(const LoweredOrder& order);
  Concept pointwise(const Expr& expr, std::size_t bound = 0);
  Concept term(const Expr& expr);
  Concept set(SymbolInfo::Kind kind, const std::string& name) { return knowledge_.name(knowledge_.symbol(kind, name)); }
  Argument argument(const Expr& individual);
  const Binding& binding(const std::string& name) const;

  Knowledge& knowledge_;
  FormulaBuilder formulas_;
  Columns columns_;
  std::vector<Binding> scope_;
  Argument row_;  ///< Whose columns a condition on data speaks of.
  std::map<std::string, SymbolId> conceptor_variables_, opaque_symbols_;
  std::map<std::pair<std::string, std::string>, Argument> named_rows_;  ///< By data and id.
  std::size_t cases_ = 0;
};

}  // namespace ceptor::reasoner
