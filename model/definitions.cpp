#include "model/definitions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "logic/syntax/printer.hpp"
#include "model/settings.hpp"
#include "support/text.hpp"

namespace ceptor::model {
namespace {

/// Some statements, and all that they rest on.
class Foundations {
 public:
  Foundations(const Theory& theory, std::vector<std::size_t> statements)
      : theory_(theory), waiting_(std::move(statements)) {
    while (!waiting_.empty()) {
      const std::size_t index = waiting_.back();
      waiting_.pop_back();
      if (found_.insert(index).second) follow(theory.statements[index]);
    }
  }

  std::vector<std::size_t> statements() const { return {found_.begin(), found_.end()}; }
  /// The relations among them, and the data that is more than the source of a subset.
  std::set<std::size_t> read() const { return read_; }
  bool has_terms() const { return has_terms_; }

 private:
  void need(const Symbols& symbols, const std::string& name) {
    if (const auto symbol = symbols.find(name); symbol != symbols.end()) waiting_.push_back(symbol->second.statement);
  }

  void follow(const std::vector<Variable>& variables) {
    for (const Variable& variable : variables) need_data(variable.data);
  }

  void follow(const Expr& expr) {
    for_each_part(expr, [&](const Expr& part) {
      if (part.op == Op::Conceptor) need(theory_.conceptors, part.text);
      if (part.op == Op::Individual) need(theory_.individuals, part.text);
      if (part.op == Op::Predicate || part.op == Op::Relation || part.op == Op::Function) {
        need(theory_.predicates, part.text);
      }
      has_terms_ = has_terms_ || part.is_term();
      follow(part.variables);
    });
  }

  void need_data(const std::string& name) {
    need(theory_.data, name);
    if (const auto symbol = theory_.data.find(name); symbol != theory_.data.end())
      read_.insert(symbol->second.statement);
  }

  void follow(const Statement& statement) {
    if (const auto* subset = statement.as<DataSubset>()) return need(theory_.data, subset->data.name);
    if (statement.as<RelationFile>() != nullptr) read_.insert(&statement - theory_.statements.data());
    for (const Option& option : statement.options) follow(option.value);
    if (statement.as<LearnedConceptor>() != nullptr) need(theory_.spaces, conceptor_settings(statement, theory_).space);
    if (statement.as<SpaceDeclaration>() != nullptr) {
      if (const std::optional<DataRef> others = background_of(statement)) need(theory_.data, others->name);
    }
    std::visit([this](const auto& form) { this->follow_fields(form); }, statement.form);
  }

  template <class Form>
  void follow_fields(const Form& form) {
    if constexpr (requires { form.data; }) need_data(form.data.name);
    if constexpr (requires { form.domains; }) {
      for (const DataRef& domain : form.domains) need(theory_.data, domain.name);
    }
    if constexpr (requires { form.term; }) follow(form.term);
    if constexpr (requires { form.value; }) follow(form.value);
    if constexpr (requires { form.formula; }) follow(form.formula);
    if constexpr (requires { form.target; }) {
      follow(form.variables);
      if (form.guard) follow(*form.guard);
      if (form.target) follow(*form.target);
    }
  }

  const Theory& theory_;
  std::vector<std::size_t> waiting_;
  std::set<std::size_t> found_, read_;
  bool has_terms_ = false;
};

bool is_trained_symbol(const Statement& statement) {
  return statement.as<LearnedPredicate>() != nullptr || statement.as<ClassPredicates>() != nullptr ||
         statement.as<LinearFunction>() != nullptr;
}

bool steers_training(const Statement& statement) {
  const auto* assertion = statement.as<Assertion>();
  return statement.as<Training>() != nullptr ||
         (assertion != nullptr && assertion->role == Assertion::Role::Constraint);
}

Foundations training_foundations(const Theory& theory) {
  std::vector<std::size_t> training;
  for (std::size_t i = 0; i < theory.statements.size(); ++i) {
    if (is_trained_symbol(theory.statements[i]) || steers_training(theory.statements[i])) training.push_back(i);
  }
  return {theory, training};
}

/// The indices of the statements that define each learned thing.
std::map<std::string, std::vector<std::size_t>> defining_statements(const Theory& theory) {
  std::map<std::string, std::vector<std::size_t>> found;
  for (const auto& [name, symbol] : theory.spaces) {
    found["space " + name] = Foundations(theory, {symbol.statement}).statements();
  }
  for (const auto& [name, symbol] : theory.conceptors) {
    if (theory.statements[symbol.statement].as<LearnedConceptor>() == nullptr) continue;
    found["conceptor " + name] = Foundations(theory, {symbol.statement}).statements();
  }
  if (std::ranges::any_of(theory.statements, is_trained_symbol))
    found[predicates_key] = training_foundations(theory).statements();
  return found;
}

/// A predicate's guard, target, inputs and value are read in the logic in force, so that is part of its definition.
/// A space's tolerance, confidence and `closed` are not.
std::string definition_text(Statement statement) {
  if (statement.as<SpaceDeclaration>() != nullptr) std::erase_if(statement.options, is_promise_option);
  const bool is_predicate = statement.as<LearnedPredicate>() != nullptr || statement.as<ClassPredicates>() != nullptr ||
                            statement.as<ComputedPredicate>() != nullptr;
  if (!is_predicate || statement.logic == Logic::Conceptor) return print(statement);
  return fmt::format("{}  # logic {}", print(statement), logic_names[static_cast<std::size_t>(statement.logic)]);
}

}  // namespace

Definitions definitions_of(const Theory& theory) {
  Definitions definitions;
  for (const auto& [key, statements] : defining_statements(theory)) {
    for (const std::size_t index : statements) definitions[key].push_back(definition_text(theory.statements[index]));
  }
  return definitions;
}

std::vector<const Statement*> training_sources(const Theory& theory) {
  std::vector<const Statement*> sources;
  for (const std::size_t index : training_foundations(theory).read()) sources.push_back(&theory.statements[index]);
  return sources;
}

bool training_reads(const Theory& theory, const std::set<std::string>& names) {
  const Foundations training = training_foundations(theory);
  std::vector<std::size_t> statements = training.statements();
  // A term without a learned conceptor, as in `x in 1`, is read in whichever space fits it.
  if (training.has_terms()) {
    for (const auto& [name, symbol] : theory.spaces) statements.push_back(symbol.statement);
    statements = Foundations(theory, statements).statements();
  }
  return std::ranges::any_of(statements, [&](std::size_t i) {
    const Statement& statement = theory.statements[i];
    return (statement.as<DataFile>() != nullptr || statement.as<RelationFile>() != nullptr) &&
           names.contains(statement.name);
  });
}

void check_definitions(const Theory& theory, const Definitions& saved, const std::filesystem::path& model) {
  const std::string advice = "; learn the model again";
  for (const auto& [key, statements] : defining_statements(theory)) {
    const auto before = saved.find(key);
    if (before == saved.end()) continue;
    std::multiset<std::string> unmatched(before->second.begin(), before->second.end());
    const Statement* changed = nullptr;
    for (const std::size_t index : statements) {
      const bool is_same = !unmatched.extract(definition_text(theory.statements[index])).empty();
      if (!is_same && changed == nullptr) changed = &theory.statements[index];
    }
    const std::string had = unmatched.empty() ? "" : fmt::format(" with `{}`", shorten(*unmatched.begin(), 200));
    if (changed != nullptr) {
      throw InputError(changed->place,
                       fmt::format("this has changed since {} was learned{}{}", model.string(), had, advice));
    }
    if (!had.empty())
      throw InputError(model, fmt::format("it was learned{}, which the theory has lost{}", had, advice));
  }
}

}  // namespace ceptor::model
