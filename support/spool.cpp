#include "support/spool.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "support/error.hpp"

namespace ceptor {
namespace {

InputError no_temporary_file() {
  return InputError(fmt::format("a temporary file can't be written: {}; set TMPDIR to a folder with room for the data",
                                std::strerror(errno)));
}

}  // namespace

Bytes::Bytes(std::string bytes) {
  const auto held = std::make_shared<const std::string>(std::move(bytes));
  owner_ = held;
  view_ = *held;
}

std::optional<Bytes> Bytes::mapped(int descriptor, std::size_t size) {
  void* const start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  if (start == MAP_FAILED) return std::nullopt;
  Bytes bytes;
  bytes.owner_ = std::shared_ptr<void>(start, [size](void* mapped) { munmap(mapped, size); });
  bytes.view_ = {static_cast<const char*>(start), size};
  bytes.is_mapped_ = true;
  return bytes;
}

void Bytes::release(std::string_view part) const {
  if (!is_mapped_) return;
  const std::size_t into_page = reinterpret_cast<std::uintptr_t>(part.data()) % sysconf(_SC_PAGESIZE);
  madvise(const_cast<char*>(part.data()) - into_page, into_page + part.size(), MADV_DONTNEED);
}

void Spool::append(std::string_view bytes) {
  held_ += bytes;
  size_ += bytes.size();
  if (held_.size() >= most_held_) spill();
}

void Spool::spill() {
  if (!file_) {
    std::error_code error;
    std::string name = std::filesystem::temp_directory_path(error) / "ceptor-XXXXXX";
    errno = error.value();
    const int descriptor = error ? -1 : mkostemp(name.data(), O_CLOEXEC);
    if (descriptor < 0 || unlink(name.c_str()) != 0) throw no_temporary_file();
    file_.reset(fdopen(descriptor, "w+b"));
  }
  if (!file_ || std::fwrite(held_.data(), 1, held_.size(), file_.get()) < held_.size() ||
      std::fflush(file_.get()) != 0) {
    throw no_temporary_file();
  }
  held_.clear();
}

Bytes Spool::finish() && {
  if (!file_) return Bytes(std::move(held_));
  spill();
  std::optional<Bytes> bytes = Bytes::mapped(fileno(file_.get()), size_);
  if (!bytes) throw no_temporary_file();
  file_.reset();
  return std::move(*bytes);
}

}  // namespace ceptor
