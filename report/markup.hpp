#pragma once

#include <string>
#include <string_view>

namespace ceptor::report {

/// Users' text as text in XML or HTML, in an element or an attribute. What XML can't hold becomes U+FFFD, and
/// what could steer a terminal a space.
std::string escape_markup(std::string_view text);

}  // namespace ceptor::report
