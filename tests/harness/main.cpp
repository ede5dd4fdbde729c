#define CATCH_CONFIG_RUNNER
#include "tests/harness/harness.hpp"

int main(int argc, char** argv) {
  // Properties are seeded; set RC_PARAMS to try other cases.
  setenv("RC_PARAMS", "seed=1", 0);
  return Catch::Session().run(argc, argv);
}
