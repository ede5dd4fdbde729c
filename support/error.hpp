// Places in a text, for an InputError to point at.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "ceptor/error.hpp"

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
  std::size_t column() const;
  /// `relative` as seen from the file that holds this place.
  std::filesystem::path locate(const std::filesystem::path& relative) const;
};

}  // namespace ceptor
