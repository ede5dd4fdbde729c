// All that a run writes, and the guard that keeps it from replacing what the run reads.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "support/output.hpp"

namespace ceptor::cli {

class Outputs {
 public:
  using Files = std::vector<std::filesystem::path>;

  /// Refuses, before any work, an output that can't be written, is another output, or is on the command line as an
  /// input.
  explicit Outputs(const Arguments& arguments);

  /// Refuses an output that is one of the files. They are asked for only if an output exists already.
  void protect(const std::function<Files()>& list);
  /// For a run that goes on although a theory could not be read, so that any file may be one that it names. Only an
  /// earlier report may then be replaced.
  void expect_unknown_inputs(const InputError& cause);

  /// Whether the report goes to a terminal.
  bool is_terminal() const;

  void write_report(std::string_view report);
  void write_model(std::string_view model);
  void write_proofs(std::string_view proofs);
  FailuresFile* failures() { return failures_ ? &*failures_ : nullptr; }
  void commit_failures();

 private:
  struct Output {
    std::string option;
    std::filesystem::path path;
  };

  void require_no_input(const std::filesystem::path& output) const;
  void write(OutputFile& file, std::string_view content) const;

  std::vector<Output> all_;
  std::optional<std::filesystem::path> unread_;  ///< A file that names others, and could not be read.
  std::filesystem::path report_path_, failures_path_;
  std::optional<OutputFile> report_, model_, proofs_;
  std::optional<FailuresFile> failures_;
};

/// Ends the whole run, where an InputError would end only one file's share of it.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace ceptor::cli
