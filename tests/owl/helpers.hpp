// Ontologies and theories from text, for this suite and the reasoner's.
#pragma once

#include "logic/owl/import.hpp"
#include "logic/syntax/parser.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor::testing {

/// All on one line, so that a body's lines count from 2.
inline const std::string turtle_prefixes =
    "@prefix : <http://example.org/t#> . @prefix owl: <http://www.w3.org/2002/07/owl#> . "
    "@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> . "
    "@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .\n";

inline owl::Ontology ontology_of(const std::string& turtle) {
  const Scratch scratch;
  return owl::read_ontology(scratch.write("t.ttl", turtle_prefixes + turtle));
}

/// A theory beside the file t.ttl. Its data has the ids "anna" and "Big Bob".
class TheoryOnDisk {
 public:
  explicit TheoryOnDisk(const std::string& text, const std::string& turtle = "") {
    scratch_.write("t.ttl", turtle_prefixes + turtle);
    const auto imported = [](const Statement& import, const Theory& so_far) {
      return import_statements(import, so_far, [](const std::string&) {
        return std::vector<std::string>{"anna", "Big Bob"};
      });
    };
    theory = resolve_theory(parse_statements(text, scratch_.path("t.cpt")), {.imported = imported});
  }

  Theory theory;

 private:
  Scratch scratch_;
};

using Names = std::vector<std::string>;

}  // namespace ceptor::testing
