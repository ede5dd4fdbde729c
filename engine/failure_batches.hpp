// Failures one by one, gathered into the columns that a caller gets.
#pragma once

#include <vector>

#include "engine/session_state.hpp"
#include "logic/eval/scan_options.hpp"

namespace ceptor::engine {

class FailureBatches {
 public:
  /// What all rows of one assertion say.
  struct Subject {
    std::string axiom, verdict, fingerprint;
  };

  /// There is a column for each variable of the assertions.
  FailureBatches(const std::vector<const Statement*>& assertions, std::function<void(const Failures&)> sink);

  /// `rows_before` shifts the lines of a piece, and its ids if they are row numbers.
  void add(const Subject& subject, const FailingInstance& instance, std::uint64_t rows_before);
  /// For a violated assertion that has no failing instance.
  void add(const Finding& finding, const std::string& fingerprint);
  void finish();

 private:
  void end_row(const Subject& subject, double degree, std::string_view place);

  std::function<void(const Failures&)> sink_;
  std::map<std::string, std::size_t, std::less<>> column_of_;
  Failures empty_, batch_;
};

}  // namespace ceptor::engine
