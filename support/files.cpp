#include "support/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "support/decoding.hpp"
#include "support/text.hpp"

namespace ceptor {

std::string read_file(const std::filesystem::path& path, const Place& named_at, std::size_t limit) {
  const auto refuse = [&](std::string_view reason) {
    if (!named_at.source) return InputError(path, fmt::format("can't be read: {}", reason));
    return InputError(named_at, fmt::format("can't read '{}': {}", shorten(path.string(), 300), reason));
  };
  const std::string too_large = fmt::format("it is larger than the limit of {} MiB", with_commas(limit >> 20U));
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) throw refuse(std::strerror(errno));
  std::string bytes;
  std::error_code has_no_size;
  if (const std::uintmax_t size = std::filesystem::file_size(path, has_no_size); !has_no_size) {
    if (size > limit) throw refuse(too_large);
    bytes.reserve(size);
  }
  std::array<char, 1U << 16U> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    if (bytes.size() + count > limit) throw refuse(too_large);
    bytes.append(block.data(), count);
  }
  if (std::ferror(file.get()) != 0) throw refuse(std::strerror(errno));
  return bytes;
}

std::string read_text(const std::filesystem::path& path, const Place& named_at, std::size_t limit) {
  std::string text = read_file(path, named_at, limit);
  if (text.starts_with(utf8_mark)) text.erase(0, utf8_mark.size());
  if (const std::size_t length = utf8_length(text); length < text.size()) {
    throw InputError(path, 1 + std::count(text.data(), text.data() + length, '\n'),
                     "this is not UTF-8 text; save the file as UTF-8");
  }
  return text;
}

}  // namespace ceptor
