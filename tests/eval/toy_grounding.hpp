// A grounding in memory. Every file is one table, a learned predicate is a fixed function of its rows, and an evidence
// space takes the squared coordinates of its individuals from the table's columns p1, p2, ...
#pragma once

#include <atomic>
#include <map>

#include "dataset/readers/read.hpp"
#include "logic/eval/instances.hpp"
#include "logic/eval/verdicts.hpp"
#include "logic/syntax/numbers.hpp"
#include "logic/syntax/parser.hpp"
#include "logic/syntax/printer.hpp"

namespace ceptor::testing {

class ToyGrounding final : public Grounding, public Space {
 public:
  explicit ToyGrounding(const std::string& theory, const std::string& table = "id\na\n")
      : ToyGrounding(theory, parse_dataset(table, "d.csv")) {}

  /// `columns` gives a predicate for each column, named by all but its first two letters.
  ToyGrounding(const std::string& theory, std::shared_ptr<const Dataset> dataset) : all_(whole(std::move(dataset))) {
    const auto members = [&](const Statement& /*family*/) {
      std::vector<FamilyMember> all;
      for (const std::string& name : all_.dataset->column_names()) all.push_back({name.substr(2), name});
      return all;
    };
    theory_ = resolve_theory(parse_statements(theory, "t.cpt"), {.members = members});
  }

  const Theory& theory() const override { return theory_; }

  const Subset& data(const DataRef& reference) override {
    const auto* subset = theory_.declaration(theory_.data, reference.name).as<DataSubset>();
    if (subset == nullptr) return all_;
    return subsets_.try_emplace(reference.name, select(data({subset->data.name}), *subset->data.condition))
        .first->second;
  }

  void relate(const std::string& name, std::vector<std::vector<Row>> rows) {
    relations_[name] = {{rows.size(), all_.dataset}, std::move(rows)};
  }
  const Relation& relation(const std::string& name) override { return relations_.at(name); }

  /// Makes a conceptor one that was learned in the evidence space, with these bounds.
  void learn(const std::string& name, const Eigen::VectorXd& value, const Eigen::VectorXd& low,
             const Eigen::VectorXd& high) {
    dimension_ = value.size();
    conceptors_[name] = {
        neural::Conceptor::from_weights(value),
        GroundConceptor::Bounds{neural::Conceptor::from_weights(low), neural::Conceptor::from_weights(high)}, this};
  }

  const GroundConceptor& conceptor(const std::string& name) override {
    if (conceptors_.contains(name)) return conceptors_.at(name);
    const auto& given = theory_.declaration(theory_.conceptors, name).as<GivenConceptor>()->rows[0];
    Eigen::VectorXd weights(given.size());
    std::transform(given.begin(), given.end(), weights.begin(), rounded_number);
    return conceptors_[name] = {neural::Conceptor::from_weights(weights)};
  }

  LearnedAtom learned_atom(const Expr& /*atom*/, std::span<const Subset* const> /*ranges*/) override {
    const auto kernel = [this](std::span<const Rows> rows, auto /*inputs*/, std::span<double> degrees) {
      evaluations += degrees.size();
      on_evaluation();
      for (std::size_t i = 0; i < degrees.size(); ++i) {
        std::uint64_t hash = 7;
        for (const Rows& argument : rows) hash = (hash * 31 + argument[i]) * 0x9E3779B97F4A7C15U >> 20U;
        degrees[i] = static_cast<double>(hash % 1009 + 1) / 1013;
      }
    };
    return {[kernel] { return kernel; }};
  }

  const Space& space(const std::string& /*name*/) override { return *this; }
  const std::string& name() const override { return theory_.spaces.begin()->first; }
  SpaceDeclaration::Kind kind() const override { return SpaceDeclaration::Kind::Evidence; }
  Eigen::Index dimension() const override { return dimension_; }

  std::vector<std::string> classes() const override {
    std::vector<std::string> names;
    for (int k = 1; k < dimension_; ++k) names.push_back(std::to_string(k));
    return names;
  }

  std::vector<double> memberships(const neural::Conceptor& conceptor, const Subset& individuals) const override {
    std::vector<double> degrees(individuals.rows.size());
    for (int k = 0; k < dimension_; ++k) {
      const auto squares = all_.dataset->column("p" + std::to_string(k + 1), {}).numbers(individuals.rows);
      for (std::size_t i = 0; i < degrees.size(); ++i)
        degrees[i] += conceptor.weights()(k) * squares[individuals.rows[i]];
    }
    return degrees;
  }

  std::vector<Finding> findings() { return judge(*this, testable_statements(theory_)); }

  /// Of one more axiom.
  Finding finding(const std::string& formula, std::optional<std::string> bound = {}) {
    const Statement axiom{
        "a",
        Assertion{.bound = std::move(bound), .formula = resolve_formula(parse_expression(formula), theory_)},
        {},
        theory_.last_logic()};
    return judge(*this, {&axiom}).front();
  }

  std::atomic<std::size_t> evaluations = 0;  ///< Of learned atoms.
  std::function<void()> on_evaluation = [] {};

 private:
  Theory theory_;
  Subset all_;
  std::map<std::string, Subset> subsets_;
  std::map<std::string, Relation> relations_;
  std::map<std::string, GroundConceptor> conceptors_;
  Eigen::Index dimension_ = 0;
};

}  // namespace ceptor::testing
