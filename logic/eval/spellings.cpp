#include "logic/eval/spellings.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <memory>

#include "logic/syntax/numbers.hpp"
#include "support/text.hpp"

namespace ceptor::eval {
namespace {

constexpr std::string_view decimal_digits = "0123456789", small_letters = "abcdefghijklmnopqrstuvwxyz";

template <class T>
std::string tagged_bytes(char tag, const T& value) {
  return std::string(1, tag).append(reinterpret_cast<const char*>(&value), sizeof(value));
}

bool is_padded_code(std::string_view text) {
  return text.size() > 1 && text[0] == '0' && text.find_first_not_of(decimal_digits) == std::string_view::npos;
}

/// Also with each accent joined to its letter, which some systems store apart.
std::string case_folded(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return lower_case(text);
  utf8proc_uint8_t* bytes = nullptr;
  const auto length = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes,
                                   static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(bytes, std::free);
  return length < 0 ? std::string(text) : std::string(reinterpret_cast<const char*>(bytes), length);
}

/// The longest stretches that consist of these characters.
std::vector<std::string_view> runs_of(std::string_view characters, std::string_view text) {
  std::vector<std::string_view> runs;
  for (std::size_t start = text.find_first_of(characters); start != std::string_view::npos;) {
    const std::size_t end = text.find_first_not_of(characters, start);
    runs.push_back(text.substr(start, end - start));
    start = text.find_first_of(characters, end);
  }
  return runs;
}

bool is_month(std::string_view word) {
  static constexpr std::array<std::string_view, 12> months{"january",   "february", "march",    "april",
                                                           "may",       "june",     "july",     "august",
                                                           "september", "october",  "november", "december"};
  return word.size() >= 3 &&
         std::ranges::any_of(months, [&](std::string_view month) { return month.starts_with(word); });
}

/// With a 0 for each digit.
std::string layout_of(std::string_view text) {
  std::string layout(text);
  std::ranges::replace_if(
      layout, [](char letter) { return letter >= '0' && letter <= '9'; }, '0');
  return layout;
}

/// Whether the largest unit comes first, as in 2023/01/31 and 09:30.
bool is_sortable_layout(const std::string& layout) {
  return (layout.starts_with("0000") || layout.starts_with("00:")) &&
         lower_case(layout).find_first_of("ap") == std::string::npos;
}

}  // namespace

Rational exact_value(double nearest, std::string_view text) {
  if (std::abs(nearest) < large_magnitude) return Rational(nearest);
  const Rational magnitude = exact_number(text.substr(text.find_first_of(".0123456789")));
  return nearest < 0 ? -magnitude : magnitude;
}

Rational exact_seconds(Time time) { return time.seconds + Rational(time.nanoseconds, 1'000'000'000); }

double printed_value(float single) {
  std::array<char, 32> digits{};
  double value = single;
  std::from_chars(digits.data(), std::to_chars(digits.begin(), digits.end(), single, std::chars_format::scientific).ptr,
                  value);
  return value;
}

std::string value_key(double number) { return tagged_bytes('n', number + 0.0); }  // -0 + 0 is 0.

std::string value_key(std::string_view text) {
  if (const auto number = is_padded_code(text) ? std::nullopt : cell_number(text)) {
    return std::abs(*number) < large_magnitude ? value_key(*number) : "l" + exact_value(*number, text).str();
  }
  if (const auto time = cell_time(text)) return tagged_bytes('t', *time);
  return std::string(1, 's').append(text);
}

std::string loose_key(std::string_view text) {
  if (std::string key = value_key(text); key[0] != 's') return key;
  std::string folded;
  const std::string lower = case_folded(trim(text));
  const std::size_t last = lower.find_last_not_of(".,");
  const std::string_view words = std::string_view(lower).substr(0, last == std::string::npos ? last : last + 1);
  for (std::size_t at = 0; at < words.size(); ++at) {
    const bool is_inner = at > 0 && at + 1 < words.size();
    if (words[at] != ' ' && !(is_inner && (words[at] == '_' || words[at] == '-'))) {
      folded += words[at];
    } else if (!folded.ends_with(' ')) {
      folded += ' ';
    }
  }
  return value_key(folded);
}

bool looks_like_date(std::string_view text) {
  const std::vector<std::string_view> numbers = runs_of(decimal_digits, text);
  if (numbers.empty() || cell_number(text) || has_thousands(text, '.')) return false;
  const bool is_grouped_number = text.find_first_not_of("0123456789.,' \u00A0\u202F") == std::string_view::npos &&
                                 text.find_first_not_of("0123456789.") != std::string_view::npos;
  if (is_grouped_number) return false;
  const std::string lower = lower_case(text);
  return (numbers.size() > 1 && numbers[0].data() == text.data()) ||
         std::ranges::any_of(runs_of(small_letters, lower), is_month);
}

bool is_order_misleading(std::string_view a, std::string_view b) {
  if (const auto x = cell_number(a), y = cell_number(b); x && y) {
    const Rational p = exact_value(*x, a), q = exact_value(*y, b);
    return (p < q) != (a < b) || (q < p) != (b < a);
  }
  if (!looks_like_date(a) && !looks_like_date(b)) return false;
  const std::string first = layout_of(a), second = layout_of(b);
  return !is_sortable_layout(first) || !is_sortable_layout(second) ||
         !(first.starts_with(second) || second.starts_with(first));
}

SpellingIndex::SpellingIndex(const Dictionary& texts) : texts_(&texts) {
  by_hash_.reserve(texts.size());
  for (Dictionary::Code code = 0; code < texts.size(); ++code) {
    by_hash_.emplace_back(std::hash<std::string>()(loose_key(texts[code])), code);
  }
  std::ranges::sort(by_hash_);
}

std::vector<Dictionary::Code> SpellingIndex::find(std::string_view text) const {
  const std::string key = loose_key(text);
  const std::pair<std::size_t, Dictionary::Code> first(std::hash<std::string>()(key), 0);
  std::vector<Dictionary::Code> codes;
  for (auto at = std::ranges::lower_bound(by_hash_, first); at != by_hash_.end() && at->first == first.first; ++at) {
    if ((*texts_)[at->second] == text || loose_key((*texts_)[at->second]) == key) codes.push_back(at->second);
  }
  return codes;
}

}  // namespace ceptor::eval
