// What includes each concept. One graph of types serves all of them: the type found for a concept rules out nearly
// every superclass, and propagation proves most of the rest. Where the graph is unsure, the concept's module is
// decided.
#pragma once

#include "reasoner/decide.hpp"
#include "reasoner/modules.hpp"

namespace ceptor::reasoner {

class Classifier {
 public:
  Classifier(Knowledge& knowledge, Modules& modules, const std::vector<SymbolId>& sets);

  /// If it is unknown, `gap` says why.
  SatResult::Kind satisfiability(SymbolId set, const Deadline& deadline);

  /// The other sets that are proved to include one that is not empty, in order.
  std::vector<SymbolId> supersets(SymbolId set, const Deadline& deadline);

  /// Why some answer may have missed something, or "".
  const std::string& gap() const { return gap_; }

 private:
  /// An element of `set` outside at least one of `outside`, if those are given.
  SatResult ask(SymbolId set, const std::vector<SymbolId>& outside, const Deadline& deadline);
  SatResult ask_graph(SymbolId set, const std::vector<SymbolId>& outside, const Deadline& deadline);
  std::vector<SymbolId> confirmed(SymbolId set, std::vector<SymbolId> candidates, const Deadline& deadline);
  void note_gap(SymbolId set, const std::string& reason);
  Literal literal(SymbolId set) { return rules_.literal_of(knowledge_.name(set)); }

  Knowledge& knowledge_;
  Modules& modules_;
  std::vector<bool> is_asked_;
  Rules rules_;
  bool has_more_than_rules_, has_guessed_ = false;
  std::unique_ptr<TypeGraph> graph_, guessing_graph_;
  std::map<SymbolId, std::vector<SymbolId>> candidates_;
  std::string gap_;
};

}  // namespace ceptor::reasoner
