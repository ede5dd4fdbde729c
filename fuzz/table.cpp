// A table with no column named, as rows with features, and as sequences.
#include "fuzz/datasets.hpp"

void ceptor::fuzzing::read_input(const std::string& bytes) {
  for (const DataOptions& options : {DataOptions(), DataOptions{.features = {{"f*"}}, .id = {"id"}},
                                     DataOptions{.features = {{"f*"}}, .sequence = {"take"}}}) {
    ignoring_refusal([&] { use_dataset(whole(parse_dataset(bytes, "input.csv", options))); });
  }
}
