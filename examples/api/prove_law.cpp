// Proves De Morgan's law for conceptors, and refutes idempotence.
#include <ceptor/ceptor.hpp>
#include <iostream>

int main() try {
  for (const ceptor::ProveResult& result : ceptor::prove_laws({"~(A & B) = ~A | ~B", "A & A = A"})) {
    std::cout << result.statement.name << ": ";
    if (result.counterexample) {
      std::cout << "refuted at A = " << result.counterexample->valuation.weights.at("A")[0].value << '\n';
    } else {
      std::cout << (result.is_proved() ? "proved by " + result.method : "unknown") << '\n';
    }
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
