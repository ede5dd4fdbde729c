#include "logic/syntax/numbers.hpp"

#include <charconv>
#include <string>

namespace ceptor {
namespace {

Rational exact_decimal(std::string_view text) {
  const std::size_t mark = text.find_first_of("eE");
  int exponent = mark == std::string_view::npos ? 0 : std::stoi(std::string(text.substr(mark + 1)));
  std::string digits(text.substr(0, mark));
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    exponent -= static_cast<int>(digits.size() - point);
  }
  // A leading zero would mean octal.
  digits.erase(0, std::min(digits.find_first_not_of('0'), digits.size() - 1));
  const Integer whole(digits), scale = pow(Integer(10), std::abs(exponent));
  return exponent < 0 ? Rational(whole, scale) : Rational(whole * scale);
}

}  // namespace

Rational exact_number(std::string_view text) {
  if (is_truth_word(text)) return text == "true" ? 1 : 0;
  if (text.starts_with('-')) return -exact_number(text.substr(1));
  if (const std::size_t bar = text.find('/'); bar != std::string_view::npos) {
    return exact_number(text.substr(0, bar)) / exact_number(text.substr(bar + 1));
  }
  if (text.ends_with('%')) return exact_decimal(text.substr(0, text.size() - 1)) / 100;
  return exact_decimal(text);
}

double rounded_number(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? value : exact_number(text).convert_to<double>();
}

Aperture read_aperture(std::string_view text) {
  if (text == "inf") return {.is_infinite = true};
  if (text.starts_with("sqrt(")) return {exact_number(text.substr(5, text.size() - 6))};
  const Rational value = exact_number(text);
  return {value * value};
}

std::string aperture_text(const Aperture& aperture) {
  if (aperture.is_infinite) return "inf";
  const Rational root(sqrt(numerator(aperture.squared)), sqrt(denominator(aperture.squared)));
  return root * root == aperture.squared ? root.str() : "sqrt(" + aperture.squared.str() + ")";
}

}  // namespace ceptor
