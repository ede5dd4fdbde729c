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

/// UTF-8 text of any size, as `read_text` gives it, but mapped. What can't be mapped, such as a pipe, is read whole.
class TextFile {
 public:
  TextFile(std::filesystem::path path, const Place& named_at, const Monitor& monitor);
  /// Text that is in memory already.
  TextFile(std::filesystem::path path, std::string text);

  const std::filesystem::path& path() const { return path_; }
  std::string_view text() const { return text_; }
  /// Equal for one file under any path, until it changes.
  const std::string& identity() const { return identity_; }

  /// Gives back the memory of a part that has been read. It stays readable.
  void release(std::string_view part) const;

 private:
  void hold(std::string text);
  void validate(const Monitor& monitor);

  std::filesystem::path path_;
  std::shared_ptr<const void> owner_;
  std::string_view text_;
  std::string identity_;
  bool is_mapped_ = false;
};

/// Replaces the file in one step, so that a full disk or a kill leaves the old one whole.
void write_file(const std::filesystem::path& path, std::string_view content);

}  // namespace ceptor
