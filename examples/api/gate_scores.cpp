// Checks the same axioms on many files, and fails unless all hold:  gate_scores THEORY DATA-NAME FILE...
#include <engine/ceptor.hpp>
#include <iostream>

int main(int argc, char** argv) try {
  if (argc < 4) throw ceptor::InputError("usage: gate_scores THEORY DATA-NAME FILE...");
  bool all_hold = true;
  for (int at = 3; at < argc; ++at) {
    const ceptor::CheckResult result = ceptor::check({.theory = argv[1], .data = {{argv[2], argv[at]}}});
    const std::size_t holding = result.count(ceptor::Verdict::Holds);
    std::cout << argv[at] << ": " << holding << " of " << result.findings.size() << " axioms hold\n";
    all_hold = all_hold && holding > 0 && holding == result.findings.size();
  }
  return all_hold ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
