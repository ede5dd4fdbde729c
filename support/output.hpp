// Writing files without losing any.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace ceptor {

inline constexpr const char* standard_output = "/dev/stdout";

/// A file that `commit` replaces in one step. Until then the draft has no name, so a full disk, an error or a kill
/// leaves the old file whole and nothing beside it. Links are followed, and the old file's owner and permissions kept.
///
/// What can't be replaced is appended to as it comes: a device, a pipe, or a file that the process has open, such as
/// the log behind /dev/stdout.
class OutputFile {
 public:
  /// Who may read a file that is new.
  enum class Readers : std::uint8_t { AsUsual, Owner };

  /// Refuses a file that is read-only.
  explicit OutputFile(std::filesystem::path path, Readers readers = Readers::AsUsual);

  const std::filesystem::path& path() const { return path_; }

  void write(std::string_view bytes);
  void commit();

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  void require(bool has_worked) const;
  File adopt(int descriptor) const;
  std::filesystem::path draft_name() const;
  void copy_to(const File& other) const;

  std::filesystem::path path_;
  std::filesystem::path target_;  ///< What is replaced; empty if nothing is.
  unsigned mode_;
  File file_{nullptr, std::fclose};
};

/// Whether what is written to one would replace, or mix with, what is written to the other.
bool is_same_output(const std::filesystem::path& a, const std::filesystem::path& b);

}  // namespace ceptor
