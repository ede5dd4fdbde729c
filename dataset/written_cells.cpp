#include "dataset/written_cells.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "dataset/cell.hpp"

namespace ceptor {
namespace {

// A format is the number of decimals, with flags for 1.5e-07, 1.5E-07 and 1.5e-7.
constexpr std::uint8_t decimals_mask = 31, scientific = 32, capital_e = 64, short_exponent = 128;
constexpr std::uint8_t in_dictionary = decimals_mask;

std::string print_number(double value, std::uint8_t format) {
  std::array<char, 128> buffer{};
  const auto style = (format & scientific) != 0 ? std::chars_format::scientific : std::chars_format::fixed;
  std::string text(buffer.data(),
                   std::to_chars(buffer.begin(), buffer.end(), value, style, format & decimals_mask).ptr);
  if ((format & capital_e) != 0) std::replace(text.begin(), text.end(), 'e', 'E');
  if ((format & short_exponent) != 0) text.erase(text.size() - 2, 1);
  return text;
}

/// The digits at the start of a cell, such as -12.50: the integer 1250, with 2 digits before the point and 2 after.
struct Digits {
  std::uint64_t integer = 0;  ///< Wraps around beyond 19 digits.
  std::size_t whole = 0, decimals = 0;
  std::string_view rest;
};

/// `whole` is 0 if no format could print them: 007, +2, .5 or 5.
inline Digits leading_digits(std::string_view cell) {
  const char* at = cell.data() + (cell.starts_with('-') ? 1 : 0);
  const char *const first = at, *const end = cell.data() + cell.size();
  std::uint64_t integer = 0;
  const auto take_digits = [&] {
    const char* const start = at;
    for (; at != end && static_cast<unsigned char>(*at - '0') < 10; ++at) integer = 10 * integer + (*at - '0');
    return static_cast<std::size_t>(at - start);
  };
  const std::size_t whole = take_digits();
  const bool has_point = at != end && *at == '.';
  const std::size_t decimals = has_point ? (++at, take_digits()) : 0;
  if ((has_point && decimals == 0) || (whole > 1 && *first == '0')) return {};
  return {integer, whole, decimals, {at, end}};
}

/// Any decimal of this many digits survives the trip through a double.
constexpr std::size_t safe_digits = std::numeric_limits<double>::digits10;

/// Whether |value| 10^scale surely rounds to `integer`. That is ten times as quick to see as by printing the value.
bool rounds_to(std::uint64_t integer, double value, std::ptrdiff_t scale) {
  static const auto powers = [] {
    std::array<long double, 128> table{};
    for (std::size_t k = 0; k < table.size(); ++k) table[k] = std::pow(10.0L, k);
    return table;
  }();
  if (scale < 0 || scale >= std::ssize(powers)) return false;
  const long double product = std::abs(value) * powers[scale];
  return std::abs(product - integer) + 2 * std::numeric_limits<long double>::epsilon() * product < 0.5L;
}

/// The format that prints `value` as `cell`, for a number with an exponent or many digits.
std::uint8_t long_format(std::string_view cell, const Digits& digits, double value) {
  if (digits.whole == 0 || digits.whole > safe_digits || digits.decimals >= decimals_mask) return in_dictionary;
  std::uint8_t format = digits.decimals;
  std::ptrdiff_t exponent = 0;
  if (const std::string_view rest = digits.rest; !rest.empty()) {
    const bool is_normalised = digits.whole == 1 && cell[cell[0] == '-' ? 1 : 0] != '0';
    if (rest.size() < 3 || rest.size() > 4 || (rest[1] != '+' && rest[1] != '-')) return in_dictionary;
    std::from_chars(rest.data() + (rest[1] == '+' ? 2 : 1), rest.data() + rest.size(), exponent);
    format |= scientific | (rest[0] == 'E' ? capital_e : 0) | (rest.size() == 3 ? short_exponent : 0);
    // Printing has the last word on 0.5e+01 and 1e-00, and on 1.0e+23, whose double is a little below 10^23.
    if (!is_normalised || (exponent == 0 && rest[1] == '-') || digits.integer % 10 == 0) {
      return print_number(value, format) == cell ? format : in_dictionary;
    }
  }
  const std::ptrdiff_t scale = static_cast<std::ptrdiff_t>(digits.decimals) - exponent;
  return rounds_to(digits.integer, value, scale) || print_number(value, format) == cell ? format : in_dictionary;
}

CellType type_of_text(std::string_view text) {
  if (cell_truth(text)) return CellType::Truth;
  if (const auto whole = cell_whole(text); whole && std::to_string(*whole) == text) return CellType::Whole;
  if (cell_time(text)) return CellType::Time;
  return cell_number(text) && text.find_first_not_of("0123456789") != std::string_view::npos ? CellType::Double
                                                                                             : CellType::Text;
}

}  // namespace

void WrittenCells::expect(std::size_t count) {
  numbers_.expect(count);
  formats_.expect(count);
  codes_.expect(count);
}

void WrittenCells::add(std::string_view cell) {
  static constexpr std::array<double, safe_digits> powers{1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                                          1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
  const Digits digits = leading_digits(cell);
  double value = 0;
  std::uint8_t format = digits.decimals;
  if (digits.whole > 0 && digits.rest.empty() && digits.whole + digits.decimals <= safe_digits) {
    // Both operands are exact, so the quotient is correctly rounded (Clinger's fast path).
    value = static_cast<double>(static_cast<std::int64_t>(digits.integer)) / powers[digits.decimals];
    if (cell[0] == '-') value = -value;
  } else {
    value = cell_number(cell).value_or(no_number);
    format = std::isnan(value) ? in_dictionary : long_format(cell, digits, value);
  }
  numbers_.push_back(value);
  formats_.push_back(format);
  codes_.push_back(format == in_dictionary ? dictionary_->add(cell) : 0);
}

void WrittenCells::append(WrittenCells other) {
  std::vector<Dictionary::Code> own_codes(other.dictionary_->size());
  for (Dictionary::Code code = 0; code < own_codes.size(); ++code) {
    own_codes[code] = dictionary_->add((*other.dictionary_)[code]);
  }
  if (!own_codes.empty()) other.codes_.transform([&](Dictionary::Code code) { return own_codes[code]; });
  numbers_.append(other.numbers_);
  formats_.append(other.formats_);
  codes_.append(other.codes_);
}

CellType WrittenCells::type() const {
  std::optional<CellType> common;
  const auto meet = [&](CellType type) {
    const auto is_number = [](CellType one) { return one == CellType::Whole || one == CellType::Double; };
    if (!common || common == type) return type;
    return is_number(*common) && is_number(type) ? CellType::Double : CellType::Text;
  };
  for (Dictionary::Code code = 0; code < dictionary_->size() && common != CellType::Text; ++code) {
    if (!is_missing((*dictionary_)[code])) common = meet(type_of_text((*dictionary_)[code]));
  }
  for (Row row = 0; row < size(); ++row) {
    if (formats_[row] != in_dictionary) common = meet(formats_[row] == 0 ? CellType::Whole : CellType::Double);
  }
  return common.value_or(CellType::Text);
}

std::optional<std::string_view> WrittenCells::stored_text(Row row) const {
  return formats_[row] == in_dictionary ? std::optional((*dictionary_)[codes_[row]]) : std::nullopt;
}

std::string WrittenCells::spell(Row row) const {
  const std::optional<std::string_view> text = stored_text(row);
  return text ? std::string(*text) : print_number(numbers_[row], formats_[row]);
}

std::span<const double> WrittenCells::numbers(std::vector<double>& storage) const {
  if (!numbers_.stored().empty()) return numbers_.stored();
  return storage = std::vector<double>(size(), numbers_[0]);
}

CodedText WrittenCells::coded() const {
  if (!formats_.stored().empty() || formats_[0] != in_dictionary) return Cells::coded();
  std::vector<Dictionary::Code> codes(size());
  for (Row row = 0; row < codes.size(); ++row) codes[row] = codes_[row];
  return {dictionary_, std::move(codes)};
}

}  // namespace ceptor
