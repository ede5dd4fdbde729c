// How well an evidence space recognises its classes, for the reports of `check` and `learn`.
#pragma once

#include <string>

#include "ceptor/learning.hpp"
#include "report/json.hpp"

namespace ceptor::report {

/// With the chance level, and the classes that are confused most.
std::string describe(const Recognition& recognition);
Json recognition_json(const Recognition& recognition);

}  // namespace ceptor::report
