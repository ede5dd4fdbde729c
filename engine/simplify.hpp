// The `simplify` command: the smallest equal term found.
#pragma once

#include <string>
#include <vector>

namespace ceptor {

struct Simplification {
  struct Step {
    std::string term;
    std::string rule;
  };

  std::string input;  ///< As the printer spells it.
  std::string term;   ///< Equal to the input over matrix conceptors, and never larger.
  std::vector<Step> steps;
};

/// A derivation of more than about a megabyte ends in one step that names all the remaining rules.
Simplification simplify(std::string term, bool with_steps = false);

}  // namespace ceptor
