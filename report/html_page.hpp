#pragma once

#include <string>

namespace ceptor::report {

/// One page that needs nothing else, and has no script. The title is text, and the body is markup.
std::string html_page(const std::string& title, const std::string& body);

}  // namespace ceptor::report
