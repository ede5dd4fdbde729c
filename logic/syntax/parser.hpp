// Text to trees. Names are not looked up here; theory.hpp does that.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "logic/syntax/statement.hpp"

namespace ceptor {

inline constexpr std::size_t largest_theory = std::size_t{64} << 20U;

/// The statements of a text. `path` names it in errors and anchors its relative paths.
std::vector<Statement> parse_statements(std::string text, const std::filesystem::path& path);

/// The statements of a file, with each `include` replaced by its file's, once. `files` gets all that it read.
std::vector<Statement> read_statements(const std::filesystem::path& path,
                                       std::vector<std::filesystem::path>* files = nullptr);

/// The same for UTF-8 text whose relative paths start at `folder`. Errors call it FOLDER/<theory>.
std::vector<Statement> read_statements(std::string text, const std::filesystem::path& folder,
                                       std::vector<std::filesystem::path>* files = nullptr);

/// A formula, term or value on its own. `origin` names it in errors.
Expr parse_expression(std::string text, const std::string& origin = "formula");

/// `D by COLUMN`, as the statement `conceptors = learn(D by COLUMN)`.
Statement parse_partition(std::string text);

/// What `eval` is asked: a formula, or `BINDING: FORMULA`, which comes as a `forall` whose instances are to be listed.
struct Query {
  Expr formula;
  bool lists_instances = false;
};

Query parse_query(std::string text);

}  // namespace ceptor
