#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

#include "support/monitor.hpp"

namespace ceptor {

/// What every command on a theory starts from.
struct Inputs {
  std::filesystem::path theory;
  /// Other files for data or relations, by name.
  std::map<std::string, std::filesystem::path> data = {};
  /// A saved model, or empty to learn afresh.
  std::filesystem::path model = {};
  std::uint64_t seed = 1;
  Monitor monitor = {};
};

}  // namespace ceptor
