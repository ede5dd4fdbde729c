#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "ceptor/report.hpp"
#include "support/text.hpp"

namespace ceptor::report {

using Json = nlohmann::ordered_json;

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

/// For a report that has text and JSON alone.
inline bool wants_json(const Options& options) {
  if (options.format != Format::Text && options.format != Format::Json)
    throw InputError("this report has no such format");
  return options.format == Format::Json;
}

/// Paths need not be UTF-8, so a stray byte becomes U+FFFD. What could steer a terminal is escaped.
inline std::string json_report(const Json& json) {
  return replace_controls(json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n', [](char32_t point) {
    return point == '\n' ? std::string("\n") : fmt::format("\\u{:04x}", static_cast<unsigned>(point));
  });
}

}  // namespace ceptor::report
