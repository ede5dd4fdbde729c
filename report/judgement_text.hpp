// What stands under a verdict of `prove`: the proof, the counterexample or the reason.
#pragma once

#include <string>
#include <vector>

#include "engine/prove.hpp"
#include "report/layout.hpp"

namespace ceptor::cli {

/// "proved", "refuted" or "unknown"
std::string_view verdict_word(const Judgement& judgement);

/// "x^2 + 2*x - 1"
std::string polynomial_text(const std::vector<Integer>& coefficients);

/// Lines without their indentation.
std::vector<std::string> explanation_lines(const ProveResult& result, const Style& style);

}  // namespace ceptor::cli
