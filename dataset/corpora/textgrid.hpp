// Praat's annotations, in the long or the short text form.
#pragma once

#include <string>
#include <vector>

#include "support/decoding.hpp"

namespace ceptor {

struct LabelledInterval {
  std::string start, end;  ///< In seconds, as written.
  std::string label;
  std::size_t line = 0;
};

struct Tier {
  std::string name;
  std::vector<LabelledInterval> intervals;  ///< Without those whose label is blank.
};

/// The interval tier of that name, exactly or else ignoring case. Without a name, the only one.
Tier read_tier(const DecodedFile& file, const std::string& name);

}  // namespace ceptor
