// What an assertion says for certain, where a stand-in is only a bound on its class. A stand-in that may be too small
// gives way to everything where a larger class would help the assertion, and one that may be too large to nothing.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "logic/owl/ontology.hpp"
#include "logic/theory/theory.hpp"

namespace ceptor::owl {

struct Weakening {
  std::set<std::string> classes;   ///< Those that gave way. Without any, a violation of the assertion is real.
  std::vector<Expr> consequences;  ///< Each follows from the assertion, whatever those classes hold.
};

/// Of an imported axiom, or of an axiom or a claim that names a stand-in. The consequences are resolved.
Weakening weakening_of(const Statement& assertion, const Theory& theory);

/// How a class expression with its stand-ins may differ from the class.
Slack slack_of(const Term& description, const Slacks& slacks);

/// The axioms that follow in this way. `classes` gets those that gave way.
std::vector<Axiom> weakened(const Axiom& axiom, const Slacks& slacks, std::set<std::string>& classes);

}  // namespace ceptor::owl
