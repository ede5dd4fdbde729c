// What stands under a verdict of `prove`: the proof, the counterexample or the reason.
#pragma once

#include <string>
#include <vector>

#include "ceptor/proving.hpp"
#include "report/layout.hpp"

namespace ceptor::report {

/// "proved", "refuted" or "unknown"
std::string_view verdict_word(const ProveResult& result);

/// Lines without their indentation.
std::vector<std::string> explanation_lines(const ProveResult& result, const Style& style);

}  // namespace ceptor::report
