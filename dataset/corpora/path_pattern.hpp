// Paths in which `*` and `{name}` stand for a part of a name, and `**` for any folders.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "support/error.hpp"
#include "support/monitor.hpp"

namespace ceptor {

struct PathMatch {
  std::filesystem::path file;                 ///< From the pattern's root.
  std::map<std::string, std::string> values;  ///< Of each `{name}`.
};

/// Whether it has such a part. A file or a leading folder that exists is itself, whatever its name holds.
bool is_path_pattern(const std::filesystem::path& path);

/// The folders before the first such part.
std::filesystem::path pattern_root(const std::filesystem::path& pattern);

/// The files that fit, in natural order. A path that is no pattern fits itself.
std::vector<PathMatch> matching_files(const std::filesystem::path& pattern, const Place& named_at = {},
                                      const Monitor& monitor = {});

}  // namespace ceptor
