// What every fuzz target asks of a reader: any bytes give a sound result or an InputError, and nothing else.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "support/error.hpp"

namespace ceptor::fuzzing {

/// Each target defines this.
void read_input(const std::string& bytes);

inline void require(bool condition, const char* promise) {
  if (condition) return;
  std::fprintf(stderr, "broken promise: %s\n", promise);
  std::abort();
}

/// For steps after which the target goes on.
template <class Step>
void ignoring_refusal(const Step& step) {
  try {
    step();
  } catch (const InputError& error) {
    require(*error.what() != '\0', "a refusal has a message");
  }
}

}  // namespace ceptor::fuzzing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  ceptor::fuzzing::ignoring_refusal([&] { ceptor::fuzzing::read_input(std::string(data, data + size)); });
  return 0;
}
