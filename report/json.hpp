#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

namespace ceptor::cli {

using Json = nlohmann::ordered_json;

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

/// Paths need not be UTF-8, so a stray byte becomes U+FFFD.
inline std::string json_report(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace ceptor::cli
