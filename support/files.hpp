#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "support/error.hpp"
#include "support/monitor.hpp"

namespace ceptor {

/// Of what is read into memory whole.
inline constexpr std::size_t largest_file = std::size_t{4} << 30U;

/// The bytes of a file. `named_at` is where a theory names it, and takes the blame if it can't be opened.
std::string read_file(const std::filesystem::path& path, const Place& named_at = {}, std::size_t limit = largest_file);

/// The same for UTF-8 text, without its byte-order mark. Other encodings are refused.
std::string read_text(const std::filesystem::path& path, const Place& named_at = {}, std::size_t limit = largest_file);

}  // namespace ceptor
