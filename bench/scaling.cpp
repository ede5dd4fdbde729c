// Time and memory of a check under default settings, as rows, recordings and classes grow. Half of the rows, and 42%
// of the recordings, train the space.
#include "bench/recordings.hpp"
#include "tests/harness/clouds.hpp"

namespace {

using namespace ceptor::testing;

void print_scaling_row(std::string_view kind, int individuals, int classes, const Finished& run) {
  fmt::print("{:10} {:11} {:7} {:8.2f} {:6.0f} {:10.1f}\n", kind, individuals, classes, run.seconds, run.megabytes,
             1e6 * run.seconds / individuals);
}

void write_clouds(const Scratch& scratch, int rows, int classes) {
  Clouds clouds(classes);
  for (int k = 0; k < classes; ++k) clouds.add("train", k, rows / classes / 2).add("field", k, rows / classes / 2);
  scratch.write("clouds.csv", clouds.table());
}

void time_table(int rows, int classes) {
  const Scratch scratch;
  write_clouds(scratch, rows, classes);
  const std::string theory = R"(data all = "clouds.csv" with features: "f*"
space s = evidence(all where part = "train" by label)
conceptors Class = learn(all where part = "train" by label)
conceptor Low = learn(all where part = "field" and label < 4)
conceptor High = learn(all where part = "field" and label >= 4)
axiom inside: Class1 <= Low
axiom apart: Low & High <= 0
)";
  print_scaling_row("rows", rows, classes, timed_check(scratch, theory, 1));
}

}  // namespace

int main() try {
  fmt::print("{:10} {:>11} {:>7} {:>8} {:>6} {:>10}\n", "kind", "individuals", "classes", "seconds", "MB", "µs each");
  for (const int rows : {1000, 10000, 50000, 100000}) time_table(rows, 10);
  for (const int classes : {100, 300, 1000}) time_table(20 * classes, classes);
  for (const int copies : {1, 2, 4, 8, 16, 32, 64}) {
    const Scratch scratch;
    write_vowels(scratch, copies);
    print_scaling_row("recordings", 640 * copies, 9, timed_check(scratch, dialect_theory(false), 1));
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 2;
}
