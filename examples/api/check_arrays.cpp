// Learns a predicate from arrays in memory, and checks two more sets of arrays with it. It is trained only once.
#include <ceptor/ceptor.hpp>
#include <iostream>
#include <vector>

int main() try {
  std::vector<double> sizes;
  std::vector<bool> is_large;
  for (int size = 0; size < 100; ++size) {
    sizes.push_back(size);
    is_large.push_back(size >= 50);
  }
  ceptor::Table known;
  known.borrow("size", sizes).add("large", is_large);

  ceptor::Session session({.data = {{"known", known}},
                           .monitor = {.note = [](std::string_view line) { std::cout << line << '\n'; }},
                           .text = R"(
    data known with features: size
    data today with features: size
    predicate Large = rwtn(x in known: x.large > 0)
    axiom large_is_heavy: forall x in today: Large(x) -> x.weight > 10
  )"});

  const std::vector<double> size{5, 20, 80, 95};
  for (const std::vector<double>& weight : {std::vector<double>{1, 2, 30, 40}, std::vector<double>{1, 2, 30, 4}}) {
    session.bind("today", ceptor::Table().borrow("size", size).add("weight", weight));
    const ceptor::report::CheckRun run{session.check()};
    std::cout << ceptor::report::render(std::vector{run});
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
