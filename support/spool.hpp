// Bytes of any size, which take memory only while they are being read.
#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace ceptor {

/// A mapped file, or a string. Copies share it.
class Bytes {
 public:
  explicit Bytes(std::string bytes = {});
  /// Nothing if the system can't map it.
  static std::optional<Bytes> mapped(int descriptor, std::size_t size);

  std::string_view view() const { return view_; }
  /// Gives back the memory of a part that has been read. It stays readable.
  void release(std::string_view part) const;

 private:
  std::shared_ptr<const void> owner_;
  std::string_view view_;
  bool is_mapped_ = false;
};

/// Collects bytes in memory, and past `most_held` in a temporary file that has no name, so that nothing is left behind.
class Spool {
 public:
  explicit Spool(std::size_t most_held = std::size_t{32} << 20U) : most_held_(most_held) {}

  void append(std::string_view bytes);
  std::size_t size() const { return size_; }
  Bytes finish() &&;

 private:
  void spill();

  std::size_t most_held_, size_ = 0;
  std::string held_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

}  // namespace ceptor
