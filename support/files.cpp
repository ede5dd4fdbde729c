#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <boost/locale/utf.hpp>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "support/text.hpp"

namespace ceptor {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

bool write_all(std::FILE* file, std::string_view content) {
  return std::fwrite(content.data(), 1, content.size(), file) == content.size() && std::fflush(file) == 0;
}

}  // namespace

std::string read_file(const std::filesystem::path& path, const Place& named_at, std::size_t limit) {
  const auto refuse = [&](std::string_view reason) {
    if (!named_at.source) return InputError(path, fmt::format("can't be read: {}", reason));
    return InputError(named_at, fmt::format("can't read '{}': {}", shorten(path.string(), 300), reason));
  };
  const std::string too_large = fmt::format("it is larger than the limit of {} MiB", with_commas(limit >> 20U));
  const File file(std::fopen(path.c_str(), "rb"), std::fclose);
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
  namespace utf = boost::locale::utf;
  std::string text = read_file(path, named_at, limit);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  for (auto at = text.cbegin(); at != text.cend();) {
    const auto start = at;
    const utf::code_point point = utf::utf_traits<char>::decode(at, text.cend());
    if (point == 0 || point == utf::illegal || point == utf::incomplete) {
      throw InputError(path, 1 + std::count(text.cbegin(), start, '\n'),
                       "this is not UTF-8 text; save the file as UTF-8");
    }
  }
  return text;
}

void write_file(const std::filesystem::path& path, std::string_view content) {
  const auto refuse = [&](int code) {
    return InputError(path, fmt::format("can't be written: {}", std::strerror(code)));
  };
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {  // A device or a pipe must not be replaced.
    const File device(std::fopen(path.c_str(), "wb"), std::fclose);
    if (!device || !write_all(device.get(), content)) throw refuse(errno);
    return;
  }
  const std::filesystem::path target = exists ? std::filesystem::canonical(path) : path;
  const std::filesystem::path draft = target.parent_path() / fmt::format(".ceptor-{}.tmp", gettid());
  std::remove(draft.c_str());
  const File file(std::fopen(draft.c_str(), "wbx"), std::fclose);
  if (!file) throw refuse(errno);
  const int descriptor = fileno(file.get());
  if ((exists && fchmod(descriptor, old.st_mode) != 0) || !write_all(file.get(), content) || fsync(descriptor) != 0 ||
      std::rename(draft.c_str(), target.c_str()) != 0) {
    const int code = errno;
    std::remove(draft.c_str());
    throw refuse(code);
  }
}

}  // namespace ceptor
