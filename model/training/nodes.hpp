// The parts of a formula in training. Each has a value for every instance of its sample's batch, and an adjoint: the
// loss's derivative by that value, which it hands on to its operands.
#pragma once

#include <memory>
#include <vector>

#include "model/training/aggregation.hpp"
#include "model/training/examples.hpp"
#include "model/training/sample.hpp"

namespace ceptor::training {

/// What training adds to each degree in a mean, and takes off the result.
inline constexpr double smoothing = 1e-7;

/// As it is, it stands for an atom whose values a `PredicateBatch` sets.
struct Node {
  std::vector<double> values, adjoints;

  virtual ~Node() = default;
  /// A pass that is not smooth gives the degrees to report, and has no `backward`.
  virtual void forward(bool /*is_smooth*/) {}
  virtual void backward() {}
};

/// A part that training does not change, with its value for each instance of the pool.
std::unique_ptr<Node> fixed_node(const Sample& sample, std::vector<double> pool_values);

/// A connective, an arithmetic operation or a comparison, of two operands. One with a single operand takes it twice.
std::unique_ptr<Node> operator_node(const Expr& expr, Logic logic, Node& left, Node& right);

struct Quantification {
  Aggregation aggregation;
  double of_none;  ///< The degree over no instances.
  Node* body;
  std::vector<const Node*> filters;  ///< Only instances where each is above 1/2 count.
  bool keeps_witness;
};

std::unique_ptr<Node> quantifier_node(Sample& sample, Quantification quantification);

/// An atom with a learned function in it. `arguments` has its leaves' values for each instance of the pool.
std::unique_ptr<Node> application_node(const Sample& sample, Application application, Instances arguments,
                                       std::vector<const Matrix*> tables, Trainees& trainees);

/// A list of arguments under a sample, as examples. The predicates of a family share it.
struct Reading {
  const Sample* sample;
  Examples* examples;
  std::vector<Examples::Id> of_pool;
  std::vector<std::uint32_t> of_batch;  ///< Positions in the examples' batch.
};

/// All plain atoms of one predicate, so that its decoder sees each example once a step.
class PredicateBatch {
 public:
  PredicateBatch(std::string name, const tensor::Decoder& decoder, Trainees& trainees)
      : name_(std::move(name)), decoder_(decoder), trainees_(trainees) {}

  void add_atom(const Reading& reading, Node& node) { atoms_.push_back({&reading, &node, {}}); }
  void forward();
  void backward();

 private:
  struct Atom {
    const Reading* reading;
    Node* node;
    std::vector<std::uint32_t> rows;  ///< Of `features_`.
  };

  std::string name_;
  const tensor::Decoder& decoder_;
  Trainees& trainees_;
  std::vector<Atom> atoms_;
  std::vector<const float*> features_;
  tensor::Block activations_;
  std::vector<double> degrees_;
};

}  // namespace ceptor::training
