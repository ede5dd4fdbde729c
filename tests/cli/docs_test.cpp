// Runs each `$ ceptor` line of the docs' console blocks, and compares what it prints with the lines under it.
#include <algorithm>
#include <cmath>
#include <span>
#include <sstream>

#include "tests/harness/harness.hpp"

namespace ceptor {
namespace {

using Lines = std::vector<std::string>;

Lines lines_of(const std::string& text) {
  Lines lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

/// The last digits of a learned degree depend on the processor's vector width.
bool is_same_line(const char* shown, const char* printed) {
  while (*shown != '\0' || *printed != '\0') {
    char *after_shown = nullptr, *after_printed = nullptr;
    if (*shown == '0' && *printed == '0' && shown[1] == '.' && printed[1] == '.') {
      if (std::abs(std::strtod(shown, &after_shown) - std::strtod(printed, &after_printed)) > 0.002) return false;
      shown = after_shown;
      printed = after_printed;
    } else if (*shown++ != *printed++) {
      return false;
    }
  }
  return true;
}

/// A line of "..." stands for any lines.
bool matches(std::span<const std::string> shown, std::span<const std::string> printed) {
  if (shown.empty()) return printed.empty();
  if (shown[0].find_first_not_of(' ') != std::string::npos &&
      shown[0].substr(shown[0].find_first_not_of(' ')) == "...") {
    return matches(shown.subspan(1), printed) || (!printed.empty() && matches(shown, printed.subspan(1)));
  }
  return !printed.empty() && is_same_line(shown[0].c_str(), printed[0].c_str()) &&
         matches(shown.subspan(1), printed.subspan(1));
}

/// Returns how many commands it ran. Those of one page share a folder, which has a copy of the examples.
int run_page(const std::filesystem::path& page) {
  const testing::Scratch scratch;
  std::filesystem::copy(testing::source_path("examples"), scratch.path("examples"),
                        std::filesystem::copy_options::recursive);
  const Lines lines = lines_of(read_file(page));
  int commands = 0;
  bool is_console = false;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (line->starts_with("```")) is_console = *line == "```console";
    if (!is_console || !line->starts_with("$ ceptor ")) continue;
    auto end = std::find_if(line + 1, lines.end(),
                            [](const std::string& next) { return next.starts_with("$ ") || next == "```"; });
    while (end[-1].empty()) --end;
    const testing::Finished run =
        scratch.run({"sh", "-c", "ceptor() { \"$0\" \"$@\"; }; " + line->substr(2), CEPTOR_PROGRAM});
    const std::string printed = run.status == 2 ? run.err : run.out;
    INFO(page << ": " << *line << '\n' << printed);
    CHECK(matches({line + 1, end}, lines_of(printed)));
    ++commands;
  }
  return commands;
}

TEST_CASE("the commands in the docs print what the docs show") {
  int commands = run_page(testing::source_path("README.md"));
  for (const char* folder : {"docs", "examples"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(testing::source_path(folder))) {
      if (entry.path().extension() == ".md") commands += run_page(entry.path());
    }
  }
  CHECK(commands >= 15);
}

}  // namespace
}  // namespace ceptor
