// Comparisons of a column with a constant, as sets of individuals that nest as their thresholds do.
#pragma once

#include <map>
#include <optional>

#include "logic/syntax/statement.hpp"
#include "reasoner/knowledge.hpp"
#include "support/rational.hpp"

namespace ceptor::reasoner {

class Columns {
 public:
  explicit Columns(Knowledge& knowledge) : knowledge_(knowledge) {}

  /// Takes note of what the data calls missing. All data comes before the first comparison.
  void declare(const Statement& data);

  /// Empty unless `constant` is a number, or a text under = or !=. A column keeps the kind that it is first met with.
  /// Also empty for a text that one cell could equal along with an earlier one, as "TRUE" and "True" can.
  std::optional<Concept> compare(const std::string& column, Comparison comparison, const Expr& constant);

 private:
  struct Scale {
    bool is_text;
    std::map<std::string, std::pair<std::string, std::size_t>> texts;  ///< By meaning: its spelling and its place.
    std::map<std::pair<Rational, bool>, Concept> thresholds;
  };

  /// Equal for any two texts that a cell could equal at once.
  std::string meaning_of(const std::string& text) const;
  std::optional<Rational> place_of(const std::string& text, Scale& scale) const;
  Concept reaches(Scale& scale, const Rational& threshold, bool is_strict);

  Knowledge& knowledge_;
  std::map<std::string, Scale> scales_;
  std::vector<std::string> marks_;  ///< Of a missing value, besides the customary ones.
};

}  // namespace ceptor::reasoner
