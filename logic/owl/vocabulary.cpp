#include "logic/owl/vocabulary.hpp"

#include <set>

#include "logic/owl/ontology.hpp"

namespace ceptor::owl {

Vocabulary::Vocabulary(const Graph& graph) : graph_(graph) {
  read_declarations();
  infer_from_fillers();
  infer_from_hierarchy();
}

PropertyUse Vocabulary::use(NodeId property) const {
  static const std::set<std::string_view> remarks{
      "rdfs:label",     "rdfs:comment",     "rdfs:seeAlso",   "rdfs:isDefinedBy",     "owl:versionInfo",
      "owl:deprecated", "owl:priorVersion", "owl:versionIRI", "owl:incompatibleWith", "owl:backwardCompatibleWith"};
  const RdfNode& node = graph_[property];
  if (node.is(top_property) || node.is(bottom_property)) return PropertyUse::Object;
  if (node.is(top_data_property) || node.is(bottom_data_property)) return PropertyUse::Data;
  if (node.kind == RdfNode::Kind::Word)
    return remarks.contains(node.text) ? PropertyUse::Annotation : PropertyUse::Unknown;
  const auto found = uses_.find(property);
  return found == uses_.end() ? PropertyUse::Unknown : found->second;
}

bool Vocabulary::is_data_range(NodeId node) const {
  static const std::set<std::string_view> others{"rdfs:Literal", "rdf:PlainLiteral", "rdf:langString", "rdf:XMLLiteral",
                                                 "rdf:HTML",     "owl:real",         "owl:rational"};
  const std::string& text = graph_[node].text;
  if (graph_[node].kind == RdfNode::Kind::Word) return text.starts_with("xsd:") || others.contains(text);
  return datatypes_.contains(node);
}

void Vocabulary::read_declarations() {
  static const std::set<std::string_view> of_objects{
      "owl:ObjectProperty",    "owl:TransitiveProperty",  "owl:SymmetricProperty",        "owl:AsymmetricProperty",
      "owl:ReflexiveProperty", "owl:IrreflexiveProperty", "owl:InverseFunctionalProperty"};
  for (const Triple& triple : graph_.triples()) {
    const RdfNode &predicate = graph_[triple.predicate], &type = graph_[triple.object];
    if (predicate.is("rdfs:subClassOf")) schema_.insert({triple.subject, triple.object});
    if (predicate.is("owl:onDatatype") || predicate.is("owl:datatypeComplementOf")) datatypes_.insert(triple.subject);
    if (!predicate.is("rdf:type") || type.kind != RdfNode::Kind::Word) continue;
    if (!type.is("owl:Thing") && !type.is("owl:NamedIndividual")) schema_.insert(triple.subject);
    if (type.is("rdfs:Datatype") || type.is("owl:DataRange")) datatypes_.insert(triple.subject);
    if (type.is("owl:DatatypeProperty")) uses_[triple.subject] = PropertyUse::Data;
    if (of_objects.contains(type.text) && use(triple.subject) != PropertyUse::Data) {
      uses_[triple.subject] = PropertyUse::Object;
    }
    if (type.is("owl:AnnotationProperty") || type.is("owl:OntologyProperty")) {
      uses_.emplace(triple.subject, PropertyUse::Annotation);
    }
  }
}

void Vocabulary::infer_from_fillers() {
  static const std::set<std::string_view> fillers{"owl:someValuesFrom", "owl:allValuesFrom", "owl:hasValue",
                                                  "owl:onClass", "owl:onDataRange"};
  const auto infer = [&](NodeId property, NodeId filler) {
    const bool is_data = graph_[filler].kind == RdfNode::Kind::Literal || is_data_range(filler);
    uses_.emplace(property, is_data ? PropertyUse::Data : PropertyUse::Object);
  };
  for (const Triple& triple : graph_.triples()) {
    const RdfNode& predicate = graph_[triple.predicate];
    if (predicate.is("rdfs:range")) infer(triple.subject, triple.object);
    if (predicate.kind != RdfNode::Kind::Word || !fillers.contains(predicate.text)) continue;
    for (const NodeId property : graph_.objects(triple.subject, "owl:onProperty")) infer(property, triple.object);
  }
  // Text under a property that the ontology says nothing about, like dc:title, is a remark.
  std::unordered_set<NodeId> mentioned;
  for (const Triple& triple : graph_.triples()) mentioned.insert({triple.subject, triple.object});
  for (const Triple& triple : graph_.triples()) {
    const bool is_remark = !mentioned.contains(triple.predicate) &&
                           (schema_.contains(triple.subject) || graph_[triple.object].kind == RdfNode::Kind::Literal);
    if (graph_[triple.predicate].kind == RdfNode::Kind::Iri && !is_remark) infer(triple.predicate, triple.object);
  }
}

void Vocabulary::infer_from_hierarchy() {
  std::unordered_map<NodeId, std::vector<NodeId>> related;
  std::vector<NodeId> known;
  for (const Triple& triple : graph_.triples()) {
    const RdfNode& predicate = graph_[triple.predicate];
    if (!predicate.is("rdfs:subPropertyOf") && !predicate.is("owl:equivalentProperty")) continue;
    related[triple.subject].push_back(triple.object);
    related[triple.object].push_back(triple.subject);
    for (const NodeId end : {triple.subject, triple.object}) {
      if (use(end) != PropertyUse::Unknown) known.push_back(end);
    }
  }
  while (!known.empty()) {
    const NodeId property = known.back();
    known.pop_back();
    for (const NodeId other : related[property]) {
      if (uses_.emplace(other, use(property)).second) known.push_back(other);
    }
  }
}

}  // namespace ceptor::owl
