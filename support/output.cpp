#include "support/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <optional>

#include "ceptor/error.hpp"

namespace ceptor {
namespace {

namespace fs = std::filesystem;

std::optional<struct stat> status_of(const fs::path& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 ? std::optional(status) : std::nullopt;
}

bool is_same_file(const struct stat& a, const struct stat& b) { return a.st_dev == b.st_dev && a.st_ino == b.st_ino; }

bool is_descriptor_link(const fs::path& path) {
  return path.native().starts_with("/proc/") && path.parent_path().filename() == "fd";
}

/// Where links lead, even if nothing is there yet. It stops at /proc/PID/fd/N, which is an open file and no name.
fs::path followed(fs::path path) {
  constexpr int most_links = 40;  // As in Linux, which then refuses the path.
  std::error_code error;
  for (int links = 0; links < most_links; ++links) {
    const fs::path folder = fs::canonical(fs::absolute(path, error).parent_path(), error);
    if (error) break;
    path = folder / path.filename();
    const fs::path next = fs::read_symlink(path, error);
    if (error || is_descriptor_link(path)) break;
    path = folder / next;
  }
  return path;
}

/// Of this process, or -1. Writing to a copy of it keeps the order of all that goes there.
int descriptor_of(const fs::path& path, const fs::path& target) {
  if (path == standard_output) return STDOUT_FILENO;
  const auto wanted = status_of(target);
  std::error_code no_proc;
  if (wanted && target.parent_path() == fs::canonical("/proc/self/fd", no_proc)) return std::stoi(target.filename());
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
    if (struct stat open{}; wanted && fstat(descriptor, &open) == 0 && is_same_file(open, *wanted)) return descriptor;
  }
  return -1;
}

/// The owner, the mode and the access list. Only root may give a file away.
bool take_permissions(int descriptor, const fs::path& from, const struct stat& old) {
  if (fchown(descriptor, old.st_uid, old.st_gid) != 0 || fchmod(descriptor, old.st_mode) != 0) return false;
  constexpr const char* access_list = "system.posix_acl_access";
  std::array<char, 4096> list{};
  const ssize_t size = getxattr(from.c_str(), access_list, list.data(), list.size());
  if (size > 0) return fsetxattr(descriptor, access_list, list.data(), size, 0) == 0;
  fremovexattr(descriptor, access_list);  // One from the folder's default.
  return true;
}

/// Removes a file at the end of a scope, if it is still there.
struct Temporary {
  fs::path path;

  ~Temporary() { unlink(path.c_str()); }
};

}  // namespace

OutputFile::OutputFile(fs::path path, Readers readers)
    : path_(std::move(path)), mode_(readers == Readers::Owner ? 0600 : 0666) {
  const fs::path target = followed(path_);
  if (const int descriptor = descriptor_of(path_, target); descriptor >= 0) {
    file_ = adopt(fcntl(descriptor, F_DUPFD_CLOEXEC, 0));
    return;
  }
  const auto old = status_of(path_);
  require(old || errno == ENOENT);
  if (is_descriptor_link(target) || (old && !S_ISREG(old->st_mode))) {
    file_ = adopt(open(target.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    return;
  }
  if (old && ((old->st_mode & 0222U) == 0 || access(target.c_str(), W_OK) != 0)) {
    throw InputError(path_, "can't be written: it is read-only");
  }
  target_ = target;
  if (const int draft = open(target.parent_path().c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, mode_); draft >= 0) {
    file_ = adopt(draft);
  } else {  // Some file systems, such as NFS, have a nameless file only by removing a named one.
    const Temporary named{draft_name()};
    file_ = adopt(open(named.path.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0600));
  }
}

void OutputFile::write(std::string_view bytes) {
  require(std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size() && std::fflush(file_.get()) == 0);
}

void OutputFile::commit() {
  if (target_.empty()) return;
  const auto old = status_of(target_);
  if (old && !take_permissions(fileno(file_.get()), target_, *old)) {
    // Another's file stays theirs only if it is written in place. The draft has shown that there is room.
    return copy_to(adopt(open(target_.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC)));
  }
  require(fsync(fileno(file_.get())) == 0);
  const Temporary draft{draft_name()};
  const std::string nameless = fmt::format("/proc/self/fd/{}", fileno(file_.get()));
  if (linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, draft.path.c_str(), AT_SYMLINK_FOLLOW) != 0) {
    const File named = adopt(open(draft.path.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, old ? 0600 : mode_));
    require(!old || take_permissions(fileno(named.get()), target_, *old));
    copy_to(named);
  }
  require(std::rename(draft.path.c_str(), target_.c_str()) == 0);
}

void OutputFile::require(bool has_worked) const {
  if (!has_worked) throw InputError(path_, fmt::format("can't be written: {}", std::strerror(errno)));
}

OutputFile::File OutputFile::adopt(int descriptor) const {
  require(descriptor >= 0);
  File file(fdopen(descriptor, "wb"), std::fclose);
  if (!file) close(descriptor);
  require(file != nullptr);
  return file;
}

/// Random, since jobs on several machines may share a folder and a process id.
fs::path OutputFile::draft_name() const {
  std::uint64_t random = 0;
  require(getentropy(&random, sizeof random) == 0);
  return target_.parent_path() / fmt::format(".ceptor-{:016x}.tmp", random);
}

void OutputFile::copy_to(const File& other) const {
  std::array<char, 1U << 16U> block{};
  off_t done = 0;
  while (const ssize_t count = pread(fileno(file_.get()), block.data(), block.size(), done)) {
    require(count > 0 && std::fwrite(block.data(), count, 1, other.get()) == 1);
    done += count;
  }
  require(std::fflush(other.get()) == 0 && fsync(fileno(other.get())) == 0);
}

bool is_same_output(const fs::path& a, const fs::path& b) {
  const auto first = status_of(a), second = status_of(b);
  // Any number may go to /dev/null or to a terminal.
  if (first && second) return is_same_file(*first, *second) && !S_ISCHR(first->st_mode);
  return followed(a) == followed(b);
}

}  // namespace ceptor
