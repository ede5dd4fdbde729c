#include "report/junit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "report/markup.hpp"

namespace ceptor::report {
namespace {

/// The schema has `skipped` on a suite, but not on the root.
std::string junit_counts(std::span<const TestCase> cases, bool is_suite) {
  std::array<int, 4> counts{};
  double seconds = 0;
  for (const TestCase& test : cases) {
    ++counts[static_cast<std::size_t>(test.result)];
    seconds += test.seconds;
  }
  return fmt::format(R"(tests="{}" failures="{}"{} errors="{}" time="{:.3f}")", cases.size(), counts[1],
                     is_suite ? fmt::format(R"( skipped="{}")", counts[2]) : "", counts[3], seconds);
}

std::string junit_case(const TestCase& test) {
  const std::string opening = fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}")",
                                          escape_markup(test.suite), escape_markup(test.name), test.seconds);
  if (test.result == TestCase::Result::Passed) return opening + "/>\n";
  constexpr std::array<std::string_view, 4> tags{"", "failure", "skipped", "error"};
  return fmt::format("{0}>\n      <{1} message=\"{2}\">{3}</{1}>\n    </testcase>\n", opening,
                     tags[static_cast<std::size_t>(test.result)], escape_markup(test.message),
                     escape_markup(test.details));
}

}  // namespace

std::string junit_report(const std::vector<TestCase>& cases) {
  std::string report =
      fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n", junit_counts(cases, false));
  for (auto first = cases.begin(); first != cases.end();) {
    const auto last =
        std::find_if(first, cases.end(), [&](const TestCase& test) { return test.suite != first->suite; });
    report +=
        fmt::format("  <testsuite name=\"{}\" {}>\n", escape_markup(first->suite), junit_counts({first, last}, true));
    for (; first != last; ++first) report += junit_case(*first);
    report += "  </testsuite>\n";
  }
  return report + "</testsuites>\n";
}

}  // namespace ceptor::report
