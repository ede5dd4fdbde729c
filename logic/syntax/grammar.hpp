// A stretch of source text, read piece by piece with the Spirit X3 grammar in grammar.cpp.
// `accept` and `at` may find nothing; the other readers refuse what they don't expect.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "logic/syntax/expr.hpp"

namespace ceptor::syntax {

/// Whether the text can be a name without backquotes.
bool is_plain_name(std::string_view text);

class Scanner {
 public:
  Scanner(std::shared_ptr<const Source> source, std::size_t begin, std::size_t end);

  /// Of the next piece.
  Place place();
  /// "expected WHAT, found ..."
  [[noreturn]] void refuse(std::string_view what, std::string_view advice = {});

  /// A whole word, or a sign.
  bool accept(std::string_view token);
  bool at(std::string_view token);
  void expect(std::string_view token);
  bool at_end();
  void expect_end();

  std::optional<std::string> accept_name();
  std::string name(std::string_view what);
  std::optional<std::string> accept_string();
  std::string string(std::string_view what);
  /// A number, perhaps with a sign and a divisor, as numbers.hpp reads it.
  std::string fraction();

  Expr expression();

  /// Whether a binding over data follows, rather than a membership.
  bool at_binding();
  /// A Forall with the variables, and the guard as its only argument if there is one.
  Expr binding();

 private:
  template <class Parser, class... Attribute>
  bool read(const Parser& parser, Attribute&... attribute);
  template <class Parser>
  Expr read_tree(const Parser& parser);

  std::shared_ptr<const Source> source_;
  const char* at_;
  const char* end_;
};

}  // namespace ceptor::syntax
