// The pictures of `compare`, as inline SVG and tables. All of the users' text in them is escaped.
#pragma once

#include <string>

#include "ceptor/learning.hpp"

namespace ceptor::report {

/// The dendrogram, the heat map of distances in its order, and the map of the units.
std::string comparison_pictures(const SetComparison& result);

}  // namespace ceptor::report
