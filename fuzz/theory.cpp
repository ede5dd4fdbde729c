// A theory is parsed, printed, parsed again and resolved. No file that it names is opened.
#include "logic/theory/theory.hpp"

#include "fuzz/target.hpp"
#include "logic/syntax/parser.hpp"
#include "logic/syntax/printer.hpp"

void ceptor::fuzzing::read_input(const std::string& bytes) {
  const std::vector<Statement> statements = parse_statements(bytes, "input.cpt");
  for (const Statement& statement : statements) {
    const std::string text = print(statement);
    std::vector<Statement> again;
    ignoring_refusal([&] { again = parse_statements(text, "printed.cpt"); });
    require(again.size() == 1 && print(again[0]) == text, "a printed statement parses back");
  }
  const Surroundings surroundings{[](const Statement&) {
                                    return std::vector<FamilyMember>{{"1", "1"}, {"b", "b"}};
                                  },
                                  [](const Statement&, const Theory&) { return ImportedOntology(); }};
  const Theory theory = resolve_theory(statements, surroundings);
  for (const Statement& statement : theory.statements) {
    if (const auto* assertion = statement.as<Assertion>()) print(unfold_definitions(assertion->formula, theory));
  }
}
