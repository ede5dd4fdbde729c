// Checks the same axioms on many files, and fails unless all hold:  gate_scores THEORY DATA-NAME FILE...
#include <ceptor/ceptor.hpp>
#include <iostream>

int main(int argc, char** argv) try {
  if (argc < 4) throw ceptor::InputError("usage: gate_scores THEORY DATA-NAME FILE...");
  ceptor::Session session({.theory = argv[1]});
  bool all_hold = true;
  for (int at = 3; at < argc; ++at) {
    session.bind(argv[2], argv[at]);
    const ceptor::CheckResult result = session.check();
    const std::size_t holding = result.count(ceptor::Verdict::Holds);
    std::cout << argv[at] << ": " << holding << " of " << result.findings.size() << " axioms hold\n";
    all_hold = all_hold && holding > 0 && holding == result.findings.size();
  }
  return all_hold ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
