#pragma once

#include <span>

namespace ceptor {

/// An individual's values, one frame after another. A table row is one frame.
struct Frames {
  std::span<const double> values;
  std::size_t channels = 0;

  std::size_t length() const { return values.size() / channels; }
};

}  // namespace ceptor
