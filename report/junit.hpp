#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ceptor::report {

struct TestCase {
  enum class Result : std::uint8_t { Passed, Failure, Skipped, Error };

  std::string suite;  ///< Also its `classname`. Neighbours with one suite share a `testsuite`.
  std::string name;
  Result result = Result::Passed;
  std::string message;
  std::string details;
  double seconds = 0;
};

std::string junit_report(const std::vector<TestCase>& cases);

}  // namespace ceptor::report
