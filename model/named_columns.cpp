#include "model/named_columns.hpp"

#include "logic/syntax/numbers.hpp"

namespace ceptor::model {
namespace {

class ColumnCollector {
 public:
  void collect(const Statement& statement) {
    std::visit([&](const auto& form) { collect_form(statement, form); }, statement.form);
  }

  NamedColumns result() && { return std::move(named_); }

 private:
  using Names = NamedColumns::Names;
  /// For each individual in sight, where the columns read from it are noted. A condition's own has the empty name.
  using Scope = std::map<std::string, Names*>;

  template <class Form>
  void collect_form(const Statement& statement, const Form& form) {
    if constexpr (requires { form.data; }) {
      Names& names = collect_data(form.data);
      if constexpr (requires { form.by; }) {
        if (!form.by.empty()) named_.labels.insert(*names.insert(form.by).first);
      }
      if constexpr (requires { form.pattern; }) names.insert(form.pattern);
      if constexpr (requires { form.id; }) individuals_[statement.name] = &names;
      collect_options(statement, {{"x", &names}});
    }
    if constexpr (requires { form.domains; }) {
      for (const DataRef& domain : form.domains) collect_data(domain);
      parameters_.try_emplace(statement.name);
    }
    if constexpr (requires { form.formula; }) collect_expr(form.formula, {});
  }

  void collect_form(const Statement& statement, const ComputedPredicate& predicate) {
    std::vector<Names> parameters(predicate.parameters.size());
    Scope scope;
    for (std::size_t at = 0; at < parameters.size(); ++at) scope[predicate.parameters[at]] = &parameters[at];
    collect_expr(predicate.value, scope);
    parameters_[statement.name] = std::move(parameters);
  }

  void collect_form(const Statement& statement, const LearnedPredicate& predicate) {
    const Scope scope = with_variables({}, predicate.variables);
    if (predicate.guard) collect_expr(*predicate.guard, scope);
    if (predicate.target) collect_expr(*predicate.target, scope);
    collect_options(statement, scope);
    parameters_.try_emplace(statement.name);
  }

  Names& collect_data(const DataRef& data) {
    Names& names = named_.of_data[data.name];
    if (data.condition) collect_expr(*data.condition, {{"", &names}});
    return names;
  }

  void collect_options(const Statement& statement, const Scope& scope) {
    for (const Option& option : statement.options) collect_expr(option.value, scope);
  }

  Scope with_variables(Scope scope, const std::vector<Variable>& variables) {
    for (const Variable& variable : variables) scope[variable.name] = &named_.of_data[variable.data];
    return scope;
  }

  void note(const std::string& individual, const Scope& scope, const Names& columns) const {
    const Scope& holder = scope.contains(individual) ? scope : individuals_;
    if (const auto found = holder.find(individual); found != holder.end()) {
      found->second->insert(columns.begin(), columns.end());
    }
  }

  void collect_call(const Expr& call, const Scope& scope) {
    const auto parameters = parameters_.find(call.text);
    if (parameters == parameters_.end()) {
      named_.undeclared_predicates.insert(call.text);
      return;
    }
    for (std::size_t at = 0; at < std::min(call.args.size(), parameters->second.size()); ++at) {
      note(call.args[at].text, scope, parameters->second[at]);
    }
  }

  void collect_expr(const Expr& expr, const Scope& scope) {
    const bool may_be_value = expr.args.empty() && is_truth_word(expr.text);
    if (expr.op == Op::Column && !may_be_value) note(expr.args.empty() ? "" : expr.args[0].text, scope, {expr.text});
    if (expr.op == Op::Call) collect_call(expr, scope);
    const Scope inner = expr.is_quantifier() ? with_variables(scope, expr.variables) : Scope();
    for (const Expr& arg : expr.args) collect_expr(arg, expr.is_quantifier() ? inner : scope);
  }

  NamedColumns named_;
  Scope individuals_;
  /// For each declared predicate, the columns that it reads from each argument.
  std::map<std::string, std::vector<Names>> parameters_;
};

}  // namespace

NamedColumns named_columns(const std::vector<Statement>& statements) {
  ColumnCollector collector;
  for (const Statement& statement : statements) collector.collect(statement);
  return std::move(collector).result();
}

}  // namespace ceptor::model
