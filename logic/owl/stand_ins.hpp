// What is checked in place of a class without data: its definition, or else the union of the classes below it.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "logic/owl/ontology.hpp"

namespace ceptor::owl {

class StandIns {
 public:
  /// Whether a class, property or individual of the bound ontology has data.
  using HasData = std::function<bool(const Term& entity)>;

  /// `inherited` are the stand-ins of earlier imports.
  StandIns(const Ontology& ontology, HasData has_data, std::map<std::string, Term> inherited);

  /// Null for a class that has data, or nothing to stand in for it.
  const Term* find(const std::string& name) const;
  /// The classes that have got one here, each after those that it uses.
  const std::vector<std::string>& order() const { return order_; }
  /// Whether its stand-in is the union of the classes below it, and so may be smaller than it.
  bool is_union(const std::string& name) const { return unions_.contains(name); }
  /// The entities in the terms that have neither data nor a stand-in.
  std::vector<std::string> lacking(const std::vector<Term>& terms) const;
  /// Whether the axiom uses a stand-in, and follows from the shape of the stand-ins alone.
  bool is_true_by_construction(const Axiom& axiom) const;

 private:
  void note_inclusion(const Term& sub, const Term& super);
  bool is_available(const Term& entity) const;
  bool settle(const Term& entity, int depth);
  bool take_definition(const std::string& name, int depth);
  bool take_union(const std::string& name, int depth);

  HasData has_data_;
  std::map<std::string, std::vector<const Term*>> definitions_, below_;
  std::map<std::string, Term> terms_;
  std::set<std::string> unions_;  ///< The classes whose stand-in is the union of those below.
  std::set<std::string> tried_;   ///< On the present turn.
  std::set<std::string> open_;    ///< Being settled now.
  std::vector<std::string> order_;
};

}  // namespace ceptor::owl
