// A temporary folder, and the program run in it. Tests and benchmarks share both.
#pragma once

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace ceptor::testing {

inline std::filesystem::path source_path(const std::string& relative) {
  return std::filesystem::path(CEPTOR_SOURCE_DIR) / relative;
}

struct Finished {
  int status;  ///< The exit status, or 128 plus the signal.
  std::string out, err;
  double seconds;
  double megabytes;  ///< The peak, which starts from the caller's own size.
};

class Scratch {
 public:
  Scratch() {
    std::string pattern = std::filesystem::temp_directory_path() / "ceptor-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("no temporary folder");
    folder_ = pattern;
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  std::filesystem::path path(const std::string& name) const { return folder_ / name; }

  std::filesystem::path write(const std::string& name, std::string_view content) const {
    std::filesystem::create_directories(path(name).parent_path());
    std::ofstream(path(name), std::ios::binary) << content;
    return path(name);
  }

  /// Runs a program with this folder as its working directory.
  Finished run(std::vector<std::string> words) const {
    std::vector<char*> argv;
    argv.reserve(words.size() + 1);
    for (std::string& word : words) argv.push_back(word.data());
    argv.push_back(nullptr);
    const std::filesystem::path out = path(".stdout"), err = path(".stderr");
    const auto start = std::chrono::steady_clock::now();
    const pid_t child = fork();
    if (child == 0) {
      dup2(creat(out.c_str(), 0600), STDOUT_FILENO);
      dup2(creat(err.c_str(), 0600), STDERR_FILENO);
      if (chdir(folder_.c_str()) == 0) execvp(argv[0], argv.data());
      _exit(127);
    }
    int status = 0;
    rusage usage{};
    wait4(child, &status, 0, &usage);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_file(out), read_file(err),
            elapsed.count(), static_cast<double>(usage.ru_maxrss) / 1024};
  }

  Finished ceptor(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), CEPTOR_PROGRAM);
    return run(std::move(arguments));
  }

 private:
  std::filesystem::path folder_;
};

}  // namespace ceptor::testing
