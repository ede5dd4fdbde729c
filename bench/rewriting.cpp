// Time and memory for large random terms: to their normal form, and through `simplify` from text to text.
#include <fmt/format.h>
#include <sys/resource.h>

#include <array>
#include <ctime>

#include "ceptor/proving.hpp"
#include "logic/syntax/parser.hpp"
#include "logic/theory/theory.hpp"
#include "prover/rewriting/rewriter.hpp"
#include "support/random.hpp"

namespace {

using namespace ceptor;

std::string random_term(std::size_t operators, std::size_t names, Random& random) {
  constexpr std::array apertures{"2", "1/2", "sqrt(2)", "sqrt(1/3)", "3/2"};
  if (operators == 0) return fmt::format("A{}", random.index(names));
  const auto kind = random.index(6);
  const std::size_t in_first = kind < 2 ? operators - 1 : random.index(operators);
  const std::string first = random_term(in_first, names, random);
  if (kind == 0) return "~" + first;
  if (kind == 1) return fmt::format("phi({}, {})", first, apertures[random.index(apertures.size())]);
  return fmt::format("({} {} {})", first, kind < 4 ? '&' : '|', random_term(operators - 1 - in_first, names, random));
}

template <class Work>
double processor_seconds(const Work& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

double peak_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

}  // namespace

int main() {
  fmt::print("operators   names  normalise  simplify  peak memory so far\n");
  for (const std::size_t operators : {1000, 10'000, 100'000}) {
    for (const std::size_t names : {10, 10'000}) {
      Random random(1, "term");
      const std::string text = random_term(operators, names, random);
      const double normalising = processor_seconds([&] {
        prover::TermStore terms;
        prover::Rewriter(terms).normalise(terms.read(resolve_term(parse_expression(text))));
      });
      const double simplifying = processor_seconds([&] { simplify(text); });
      fmt::print("{:9} {:7} {:8.3f} s {:7.3f} s {:8.0f} MB\n", operators, names, normalising, simplifying,
                 peak_megabytes());
    }
  }
}
