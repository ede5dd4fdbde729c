// Checks an ontology against its data:  check_ontology examples/speakers/dialects.cpt
#include <ceptor/ceptor.hpp>
#include <iostream>

int main(int argc, char** argv) try {
  if (argc != 2) throw ceptor::InputError("usage: check_ontology THEORY");
  for (const ceptor::Finding& finding : ceptor::check({.theory = argv[1]}).findings) {
    std::cout << finding.name << ": " << name_of(finding.verdict) << " (" << finding.reason << ")\n";
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
