// An option is declared once, with its kind, default and range; reading it and refusing it both come from that.
#pragma once

#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "logic/syntax/statement.hpp"

namespace ceptor {

struct OptionSpec {
  enum class Kind : std::uint8_t {
    Number,  ///< In [low, high]; 1/2, 95% and sqrt(2) count.
    Count,   ///< A whole number in [low, high].
    Choice,  ///< One of the words in `choices`.
    Word,    ///< A name or a string.
    Words,   ///< One of those, or a list of them.
    Atoms,   ///< An atom, or a list of them.
  };

  std::string_view name;
  Kind kind;
  std::string_view help;           ///< Completes "NAME is ...".
  std::string_view fallback = {};  ///< The default, as it would be written; empty if there is none.
  double low = 0;
  double high = std::numeric_limits<double>::max();
  std::string_view choices = {};  ///< Separated by spaces.
};

/// A statement's options. Making one refuses any that is unknown, repeated, of the wrong kind or out of range.
class Options {
 public:
  /// Both must outlive this.
  Options(const Statement& statement, std::span<const OptionSpec> specs);

  /// The option if it was written, and otherwise null.
  const Option* find(std::string_view name) const;

  // What was written, or else the default.
  double number(std::string_view name) const;
  int count(std::string_view name) const { return static_cast<int>(number(name)); }
  std::string word(std::string_view name) const;
  std::vector<std::string> words(std::string_view name) const;
  std::vector<Expr> atoms(std::string_view name) const;

 private:
  std::string_view fallback(std::string_view name) const;

  std::span<const Option> options_;
  std::span<const OptionSpec> specs_;
};

}  // namespace ceptor
