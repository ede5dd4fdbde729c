// One line of a .ts file: channels separated by colons, each a list of values or of (time, value) pairs.
#pragma once

#include <stdexcept>
#include <string_view>
#include <vector>

#include "dataset/missing_marks.hpp"

namespace ceptor {

struct Series {
  std::vector<double> values;  ///< One frame after another.
  std::size_t channels = 0;
  std::size_t interpolated = 0;

  std::size_t length() const { return values.size() / channels; }
};

/// A fault in a line. The reader of the file knows which line it is.
struct SeriesFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// `text` is without its label. Frames come in the order of their times, and a missing value is interpolated linearly,
/// or takes the nearest one at either end.
Series parse_series(std::string_view text, bool has_time_stamps, const MissingMarks& missing);

}  // namespace ceptor
