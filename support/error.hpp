// Bad input is one exception type, and it says where.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace ceptor {

/// A text that errors can point into: a theory file, or a formula from the command line.
class Source {
 public:
  Source(std::filesystem::path path, std::string text);

  const std::filesystem::path& path() const { return path_; }
  const std::string& text() const { return text_; }
  const std::vector<std::size_t>& line_starts() const { return line_starts_; }

 private:
  std::filesystem::path path_;
  std::string text_;
  std::vector<std::size_t> line_starts_;
};

/// A byte of a source. Generated syntax has no source, and its line is 0.
struct Place {
  std::shared_ptr<const Source> source;
  std::size_t offset = 0;

  std::string file() const;
  std::size_t line() const;
  /// `relative` as seen from the file that holds this place.
  std::filesystem::path locate(const std::filesystem::path& relative) const;
};

class InputError : public std::runtime_error {
 public:
  /// "MESSAGE", for a mistake in no file.
  explicit InputError(const std::string& message);
  /// "FILE: MESSAGE"
  InputError(const std::filesystem::path& file, std::string_view message);
  /// "FILE:LINE: MESSAGE"
  InputError(const std::filesystem::path& file, std::size_t line, std::string_view message);
  /// "FILE:LINE:COLUMN: MESSAGE", then the line with a mark under the column.
  InputError(const Place& place, std::string_view message);
};

}  // namespace ceptor
