// What every test needs: Catch2 in either version, and a look at error messages.
#pragma once

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
using Catch::Approx;
#else
#include <catch2/catch.hpp>
#endif

#include <string>
#include <string_view>

#include "support/error.hpp"
#include "tests/harness/scratch.hpp"

namespace ceptor::testing {

/// The message of the InputError that `action` throws, or "no error".
template <class Action>
std::string error_of(Action&& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

}  // namespace ceptor::testing

/// Checks that `text` contains `part`, and shows the text if it does not.
#define CHECK_CONTAINS(text, part)                          \
  do {                                                      \
    const std::string checked_text{std::string_view(text)}; \
    INFO(checked_text);                                     \
    CHECK(ceptor::testing::contains(checked_text, part));   \
  } while (false)
