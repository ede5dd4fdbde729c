// What each IRI of a graph is: RDF spells data and object properties alike, and files often leave out declarations.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <unordered_set>

#include "logic/owl/graph.hpp"

namespace ceptor::owl {

enum class PropertyUse : std::uint8_t { Unknown, Object, Data, Annotation };

class Vocabulary {
 public:
  explicit Vocabulary(const Graph& graph);

  /// As declared, or else as its ranges, values and related properties show.
  PropertyUse use(NodeId property) const;
  bool is_data_range(NodeId node) const;

 private:
  void read_declarations();
  void infer_from_fillers();
  void infer_from_hierarchy();

  const Graph& graph_;
  std::unordered_map<NodeId, PropertyUse> uses_;
  std::unordered_set<NodeId> datatypes_;
  std::unordered_set<NodeId> schema_;  ///< Classes, properties, the ontology and notes on axioms.
};

}  // namespace ceptor::owl
