// Trees to text that parses back to the same trees, with no needless parentheses.
#pragma once

#include <string>
#include <string_view>

#include "logic/syntax/statement.hpp"

namespace ceptor {

std::string print(const Expr& expr);
std::string print(const DataRef& data);
std::string print(const Statement& statement);
std::string print_binding(const std::vector<Variable>& variables, const Expr* guard);

/// In backquotes unless it is a plain word.
std::string print_name(std::string_view name);

/// In double quotes, with any of those inside doubled.
std::string print_text(std::string_view text);

}  // namespace ceptor
