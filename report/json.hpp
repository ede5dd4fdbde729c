#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "ceptor/report.hpp"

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

/// Paths need not be UTF-8, so a stray byte becomes U+FFFD.
inline std::string json_report(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace ceptor::report
