// The two exceptions that a caller can act on. Any other is a fault in ceptor, or a lack of memory.
#pragma once

#include <cstddef>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

namespace ceptor {

struct Place;

/// A mistake in a theory, in data, in a saved file or in a call. what() is the text to show to a person.
class InputError : public std::runtime_error {
 public:
  /// "MESSAGE", for a mistake in no file.
  explicit InputError(const std::string& message);
  /// "FILE: MESSAGE"
  InputError(const std::filesystem::path& file, std::string_view message);
  /// "FILE:LINE: MESSAGE"
  InputError(const std::filesystem::path& file, std::size_t line, std::string_view message);
  /// "FILE:LINE:COLUMN: MESSAGE", then the line with a mark under the column. For ceptor's own parsers.
  InputError(const Place& place, std::string_view message);

  std::filesystem::path file;  ///< A path, or the name of text or a table in memory. Empty if there is none.
  std::size_t line = 0;        ///< From 1; 0 if there is none.
  std::size_t column = 0;      ///< From 1; 0 if there is none.
  std::string message;         ///< What is wrong, without the place.
};

/// A stop was requested through `Monitor::stop`.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("cancelled") {}
};

}  // namespace ceptor
