// The evaluator, for those who need instances one by one: subsets of data, and training. A function with a stop token
// throws Cancelled once it is asked to stop.
#pragma once

#include <cstdint>
#include <stop_token>
#include <vector>

#include "logic/eval/grounding.hpp"
#include "support/random.hpp"

namespace ceptor {

/// The individuals that meet a condition on their columns.
Subset select(const Subset& individuals, const Expr& condition);

/// The one row that a statement `individual NAME = DATA["ID"]` names.
Subset range_of_individual(Grounding& grounding, const Statement& declaration);

/// A variable and what it ranges over.
struct Range {
  std::string name;
  const Subset* individuals = nullptr;
};

/// Values for variables: rows[v][i] is the row of variable v in instance i. A later variable shadows an earlier one of
/// the same name.
struct Instances {
  std::vector<Range> ranges;
  std::vector<std::vector<Row>> rows;

  /// Without variables there is one instance, the empty one.
  std::size_t size() const { return rows.empty() ? 1 : rows.front().size(); }
};

/// The instances of a binding, in a fixed order. If there are more than `limit`, that many drawn evenly from them all.
Instances draw_instances(Grounding& grounding, const std::vector<Range>& ranges, const Expr* guard, Logic logic,
                         std::size_t limit, Random& random, const std::stop_token& stop = {});

/// The instances of an inner binding: the outer variables, then its own.
struct InnerInstances {
  Instances instances;
  std::vector<std::uint32_t> outer;  ///< The outer instance that each belongs to; ascending.
};

InnerInstances inner_instances(Grounding& grounding, const Instances& outer, const std::vector<Range>& ranges,
                               const Expr* guard, Logic logic, const std::stop_token& stop = {});

/// The degree of a formula in each instance.
std::vector<double> degrees_of(Grounding& grounding, const Expr& formula, Logic logic, const Instances& instances,
                               const std::stop_token& stop = {});

}  // namespace ceptor
