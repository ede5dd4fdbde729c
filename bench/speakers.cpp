// Time and memory of checking the speaker ontology, with the slides' code and with the default ones, and of ten times
// the recordings.
#include "bench/recordings.hpp"

int main() try {
  using namespace ceptor::testing;
  fmt::print("{:8} {:>10} {:>8} {:>6}\n", "code", "recordings", "seconds", "MB");
  for (const bool is_slides : {true, false}) {
    for (const int copies : {1, 10}) {
      const Scratch scratch;
      write_vowels(scratch, copies);
      const Finished run = timed_check(scratch, dialect_theory(is_slides), is_slides ? 5 : 1);
      fmt::print("{:8} {:10} {:8.3f} {:6.0f}\n", is_slides ? "slides" : "default", 640 * copies, run.seconds,
                 run.megabytes);
    }
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 2;
}
