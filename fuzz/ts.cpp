#include "fuzz/datasets.hpp"

void ceptor::fuzzing::read_input(const std::string& bytes) { use_dataset(whole(parse_dataset(bytes, "input.ts"))); }
