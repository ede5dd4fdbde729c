// A stage's clauses as one graph for reverse-mode differentiation. Clauses with the same binding share a sample, and
// under it their atoms and subformulas; whatever training does not change comes from the evaluator, once.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "model/training/clauses.hpp"
#include "model/training/nodes.hpp"

namespace ceptor::training {

class Circuit {
 public:
  /// Draws the pools. All arguments but `random` must outlive this.
  Circuit(Workspace& workspace, const Stage& stage, const std::vector<Clause>& clauses, Trainees& trainees,
          Random& random);
  Circuit(const Circuit&) = delete;
  Circuit& operator=(const Circuit&) = delete;

  /// Of a clause's outermost quantifiers, or 1 if it has none.
  std::size_t pool_size(std::size_t clause) const;
  std::size_t batch_size(std::size_t clause) const;
  /// The symbols that some instance reaches.
  const Names& reached() const { return reached_; }
  /// Whether a pool that is only a part of its instances has been gone through.
  bool is_spent() const;

  /// Takes the next batches, `scale` times the usual size.
  void advance(std::size_t scale = 1);
  /// The clauses' degrees on these batches. Without a source of noise they are also without smoothing.
  std::vector<double> forward(Random* noise_source);
  /// Adds to the trainees' gradients, given the loss's derivatives by the degrees of the last `forward`.
  void backward(std::span<const double> of_clauses);

 private:
  /// Where a part of a clause stands.
  struct Site {
    const Clause* clause;
    const Sample* sample;
    bool is_positive;  ///< Whether the clause gains as the part does.
    Random* random;
  };

  struct Root {
    Node* node = nullptr;
    std::vector<const Sample*> samples;
  };

  bool is_live(const Expr& expr) const { return workspace_.plan.mentions(expr, live_); }
  Node& add(std::unique_ptr<Node> node) { return *nodes_.emplace_back(std::move(node)); }

  Node& build(const Expr& expr, const Site& site);
  Node& build_operator(const Expr& expr, const Site& site);
  Node& build_atom(const Expr& atom, const Sample& sample);
  Node& build_quantifier(const Expr& quantifier, const Site& site);

  Sample& sample_for(const Expr& quantifier, const Site& site);
  Sample outermost_sample(const Expr& quantifier, const Site& site);
  std::vector<Range> ranges_of(const Expr& quantifier, const Clause& clause);
  std::optional<Expr> fixed_guard(const Expr& quantifier) const;
  InnerInstances instances_within(const Expr& quantifier, const Clause& clause, const Instances& outer);
  std::size_t count_inner_instances(const Expr& expr, const Clause& clause, const Instances& outer);

  Workspace& workspace_;
  Trainees& trainees_;
  const Names& live_;  ///< The stage's symbols.
  Names reached_;
  std::size_t fact_pool_;
  std::ptrdiff_t spare_floats_;

  Sample top_;
  std::deque<Sample> samples_;  ///< Outer ones first.
  std::map<std::pair<const Sample*, std::string>, Sample*> sample_by_binding_;
  std::map<std::size_t, Examples> examples_;  ///< By embedding.
  std::deque<Reading> readings_;
  std::map<std::tuple<const Sample*, std::size_t, std::string>, const Reading*> reading_by_arguments_;
  std::map<std::string, PredicateBatch> predicates_;
  std::vector<std::unique_ptr<Node>> nodes_;  ///< Operands first.
  std::map<std::tuple<const Sample*, Logic, std::string>, Node*> node_by_text_;
  std::vector<Root> roots_;
};

}  // namespace ceptor::training
