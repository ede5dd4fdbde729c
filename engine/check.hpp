// `ceptor check`: is the ontology true of the data, and if not, where?
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/inputs.hpp"
#include "engine/links.hpp"
#include "logic/eval/finding.hpp"
#include "logic/eval/inclusions.hpp"
#include "model/recognition.hpp"

namespace ceptor {

struct CheckOptions {
  /// Reads `<=` as the order itself, on the actual weights.
  bool is_crisp = false;
  /// Adds what pictures need: histograms, links and tables of inclusions.
  bool wants_pictures = false;
};

/// A concept that has data, although some axioms leave no room for any.
struct ForcedEmpty {
  std::string name;
  std::vector<std::string> because;
};

struct CheckResult {
  std::vector<Finding> findings;

  /// Axioms that contradict each other whatever the data, if the reasoner found some.
  std::vector<std::string> conflict;
  std::vector<ForcedEmpty> forced_empty;

  std::vector<Recognition> recognition;
  std::vector<std::string> notes;

  std::vector<Link> links;
  std::vector<InclusionTable> inclusions;

  std::size_t count(Verdict verdict) const;
};

CheckResult check(const Inputs& inputs, const CheckOptions& options = {});

/// The harmonic mean of the degrees, if any finding has one.
std::optional<double> satisfaction(const std::vector<Finding>& findings);

}  // namespace ceptor
