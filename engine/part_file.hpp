// What a shard hands to `merge`, and its bytes.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/baseline.hpp"

namespace ceptor::engine {

struct CheckPart {
  /// An assertion whose instances the shards divide between them.
  struct Divided {
    std::size_t position = 0;  ///< Among all findings.
    Leniency leniency;
    PartialFinding seen;

    template <class Archive>
    void store(Archive& archive) {
      archive(position, leniency, seen);
    }
  };

  Shard shard;
  /// A hash of each thing that the shards must agree on, by what a message calls it.
  std::map<std::string, std::uint64_t> inputs;
  /// For the report's title.
  std::string theory;
  std::map<std::string, std::string> data;

  std::vector<Divided> divided;
  /// The first shard has the other findings, and all that is said of the run. The others have notes alone.
  CheckResult rest;
};

std::string part_bytes(const CheckPart& part);
/// Refuses what is no part, is damaged, or is from another version.
CheckPart parse_part(const Part& part);

}  // namespace ceptor::engine
