#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "support/parallel.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

bool write_all(std::FILE* file, std::string_view content) {
  return std::fwrite(content.data(), 1, content.size(), file) == content.size() && std::fflush(file) == 0;
}

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// `part` lies in `text`.
void require_utf8(std::string_view part, std::string_view text, const std::filesystem::path& path) {
  const std::size_t length = utf8_length(part);
  if (length == part.size()) return;
  throw InputError(path, 1 + std::count(text.data(), part.data() + length, '\n'),
                   "this is not UTF-8 text; save the file as UTF-8");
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
  std::string text = read_file(path, named_at, limit);
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  require_utf8(text, text, path);
  return text;
}

TextFile::TextFile(std::filesystem::path path, const Place& named_at, const Monitor& monitor) : path_(std::move(path)) {
  std::error_code unreadable;  // `read_file` gives the reason.
  const File file(std::filesystem::is_regular_file(path_, unreadable) ? std::fopen(path_.c_str(), "rb") : nullptr,
                  std::fclose);
  struct stat status {};
  const std::size_t size = file && fstat(fileno(file.get()), &status) == 0 ? status.st_size : 0;
  void* const start = size > 0 ? mmap(nullptr, size, PROT_READ, MAP_PRIVATE, fileno(file.get()), 0) : MAP_FAILED;
  is_mapped_ = start != MAP_FAILED;
  if (is_mapped_) {
    owner_ = std::shared_ptr<void>(start, [size](void* mapped) { munmap(mapped, size); });
    text_ = {static_cast<const char*>(start), size};
    identity_ = fmt::format("file {} {} {} {}.{}", status.st_dev, status.st_ino, size, status.st_mtim.tv_sec,
                            status.st_mtim.tv_nsec);
  } else {
    hold(read_file(path_, named_at));
  }
  validate(monitor);
}

TextFile::TextFile(std::filesystem::path path, std::string text) : path_(std::move(path)) {
  hold(std::move(text));
  validate({});
}

void TextFile::hold(std::string text) {
  const auto held = std::make_shared<const std::string>(std::move(text));
  owner_ = held;
  text_ = *held;
  identity_ = fmt::format("text {} {}", std::hash<std::string_view>()(text_), path_.string());
}

void TextFile::validate(const Monitor& monitor) {
  if (text_.starts_with(byte_order_mark)) text_.remove_prefix(byte_order_mark.size());
  constexpr std::size_t part_bytes = std::size_t{1} << 22U;
  const auto cut = [&](std::size_t part) {  // At the start of a code point, which has at most 4 bytes.
    std::size_t at = std::min(part * part_bytes, text_.size());
    while (part > 0 && at < text_.size() && at % part_bytes < 3 && is_continuation_byte(text_[at])) ++at;
    return at;
  };
  for_each_index(text_.size() / part_bytes + 1, [&](std::size_t at) {
    monitor.check();
    const std::string_view part = text_.substr(cut(at), cut(at + 1) - cut(at));
    require_utf8(part, text_, path_);
    release(part);
  });
}

void TextFile::release(std::string_view part) const {
  if (!is_mapped_) return;
  const std::size_t into_page = reinterpret_cast<std::uintptr_t>(part.data()) % sysconf(_SC_PAGESIZE);
  madvise(const_cast<char*>(part.data()) - into_page, into_page + part.size(), MADV_DONTNEED);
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
