// A theory of data and predicates alone, grounded for the tests of training.
#pragma once

#include <fmt/format.h>

#include <stdexcept>

#include "logic/eval/instances.hpp"
#include "logic/syntax/parser.hpp"
#include "model/catalog.hpp"
#include "model/training/learned_predicates.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor::testing {

/// Points of the square from -1 to 1, in groups of four. The features are `scale` times u and v, plus `scale`.
inline std::string point_table(int count, std::uint64_t seed, double scale = 1) {
  Random random(seed, "points");
  std::string text = "u,v,f1,f2,group,side\n";
  for (int i = 0; i < count; ++i) {
    const double u = random.uniform(-1, 1), v = random.uniform(-1, 1);
    text += fmt::format("{},{},{},{},{},{}\n", u, v, scale * (u + 1), scale * (v + 1), i / 4, u < 0 ? "West" : "East");
  }
  return text;
}

class TrainingGround : public Grounding {
 public:
  TrainingGround(const Scratch& scratch, const std::string& text, std::uint64_t seed = 1)
      : statements_(parse_statements(text, scratch.path("t.cpt"))),
        catalog_(statements_),
        theory_(resolve_theory(statements_, {[&](const Statement& family) { return catalog_.members(family); }})),
        predicates(*this, seed, monitor) {}

  const Theory& theory() const override { return theory_; }
  const Subset& data(const DataRef& reference) override { return catalog_.data(reference); }
  const Relation& relation(const std::string& name) override { return catalog_.relation(name); }
  const Space& space(const std::string& name) override { throw std::logic_error(name); }
  const GroundConceptor& conceptor(const std::string& name) override { throw std::logic_error(name); }
  LearnedAtom learned_atom(const Expr& atom, std::span<const Subset* const> ranges) override {
    return predicates.atom(atom, ranges);
  }

  double degree(const std::string& formula, Logic logic = Logic::Product) {
    return degrees_of(*this, resolve_formula(parse_expression(formula), theory_), logic, {}).front();
  }

  /// The share of a binding's instances in which two formulas are on the same side of 1/2.
  double agreement(const std::string& binding, const std::string& a, const std::string& b) {
    return degree(fmt::format("forall[mean] {}: (({}) > 0.5) <-> (({}) > 0.5)", binding, a, b));
  }

 private:
  std::vector<Statement> statements_;
  model::Catalog catalog_;
  Theory theory_;

 public:
  std::string notes;
  Monitor monitor{.note = [this](std::string_view line) { notes += std::string(line) + "\n"; }};
  model::LearnedPredicates predicates;
};

}  // namespace ceptor::testing
