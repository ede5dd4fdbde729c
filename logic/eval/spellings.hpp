// What the text of a cell stands for, and which texts a person could have meant as one.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "dataset/cell.hpp"
#include "dataset/dictionary.hpp"
#include "support/rational.hpp"

namespace ceptor::eval {

/// 2^53. Below it a number is its nearest double. From it on doubles skip whole numbers, so it is taken as written.
inline constexpr double large_magnitude = 0x1p53;

/// The value of a number, from its nearest double and its text.
Rational exact_value(double nearest, std::string_view text);

Rational exact_seconds(Time time);

/// The double nearest to the shortest decimal that reads back as this float: 0.1 for 0.1f.
double printed_value(float single);

/// Bytes that are equal exactly for equal values: 1, 1.0 and True, or one time in two spellings. 007 is text.
std::string value_key(std::string_view text);
/// The same for a number below `large_magnitude`.
std::string value_key(double number);

/// Equal also for near spellings: those that differ in case, in the spaces, hyphens and underscores between their
/// words, or in a final point or comma.
std::string loose_key(std::string_view text);

/// Whether the text is a date, a time of day or the like, in any convention: 12/1/2023, 5 Jan 23, 9:30.
bool looks_like_date(std::string_view text);

/// Whether the order of two texts, letter by letter, could differ from that of the dates or numbers that they spell.
bool is_order_misleading(std::string_view a, std::string_view b);

/// The texts of a dictionary by their loose keys.
class SpellingIndex {
 public:
  explicit SpellingIndex(const Dictionary& texts);

  /// Of the text and its near spellings.
  std::vector<Dictionary::Code> find(std::string_view text) const;

 private:
  const Dictionary* texts_;
  std::vector<std::pair<std::size_t, Dictionary::Code>> by_hash_;
};

}  // namespace ceptor::eval
