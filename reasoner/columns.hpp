// Comparisons of a column with a constant, as sets of individuals that nest as their thresholds do.
#pragma once

#include <map>
#include <optional>

#include "logic/syntax/expr.hpp"
#include "reasoner/knowledge.hpp"

namespace ceptor::reasoner {

class Columns {
 public:
  explicit Columns(Knowledge& knowledge) : knowledge_(knowledge) {}

  /// Empty unless `constant` is a number, or a text under = or !=. A column keeps the kind that it is first met with.
  std::optional<Concept> compare(const std::string& column, Comparison comparison, const Expr& constant);

 private:
  struct Scale {
    bool is_text;
    std::map<std::string, double> texts;  ///< Each has a place of its own on the scale.
    std::map<std::pair<double, bool>, Concept> thresholds;
  };

  Concept reaches(Scale& scale, double threshold, bool is_strict);

  Knowledge& knowledge_;
  std::map<std::string, Scale> scales_;
};

}  // namespace ceptor::reasoner
