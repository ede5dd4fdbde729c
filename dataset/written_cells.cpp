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
[[gnu::always_inline]] inline Digits leading_digits(std::string_view cell) {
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

/// 10^k to about 100 bits, as the sum of two doubles.
struct PowerOfTen {
  double high = 1, low = 0;
};

const std::array<PowerOfTen, 140>& powers_of_ten() {
  static const auto powers = [] {
    std::array<PowerOfTen, 140> table;
    for (std::size_t k = 1; k < table.size(); ++k) {
      const double high = 10 * table[k - 1].high;
      table[k] = {high, std::fma(10, table[k - 1].high, -high) + 10 * table[k - 1].low};
    }
    return table;
  }();
  return powers;
}

/// Whether |value| 10^scale surely rounds to `integer`, which is far quicker to see than by printing the value.
bool rounds_to(std::uint64_t integer, double value, std::ptrdiff_t scale) {
  if (scale < 0 || scale >= std::ssize(powers_of_ten())) return false;
  const auto [high, low] = powers_of_ten()[scale];
  const double size = std::abs(value), product = size * high, error = std::fma(size, high, -product) + size * low;
  const std::uint64_t last_bits = integer % 2048;  // The other 53 fit a double.
  return std::abs(product - static_cast<double>(integer - last_bits) - static_cast<double>(last_bits) + error) < 0.499;
}

/// The format that prints `value` as `cell`, for a number with an exponent or many digits.
[[gnu::noinline]] std::uint8_t long_format(std::string_view cell, double value) {
  const Digits digits = leading_digits(cell);
  if (digits.whole == 0 || digits.whole > safe_digits || digits.decimals >= decimals_mask) return in_dictionary;
  std::uint8_t format = digits.decimals;
  std::ptrdiff_t exponent = 0;
  if (const std::string_view rest = digits.rest; !rest.empty()) {
    const bool is_normalised = digits.whole == 1 && cell[cell[0] == '-' ? 1 : 0] != '0';
    if (rest.size() < 3 || rest.size() > 4 || (rest[1] != '+' && rest[1] != '-')) return in_dictionary;
    std::from_chars(rest.data() + (rest[1] == '+' ? 2 : 1), rest.data() + rest.size(), exponent);
    format |= scientific | (rest[0] == 'E' ? capital_e : 0) | (rest.size() == 3 ? short_exponent : 0);
    const bool is_power_of_ten = digits.integer < 1.01 * powers_of_ten()[digits.decimals].high;  // Or nearly.
    // Printing has the last word on 0.5e+01 and 1e-00, and on 1.0e+23, whose double is a little below 10^23.
    if (!is_normalised || (exponent == 0 && rest[1] == '-') || is_power_of_ten) {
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

void WrittenCells::add(std::span<const std::string_view> cells) {
  static constexpr std::array<double, safe_digits> powers{1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                                          1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
  std::array<double, batch_size> numbers;
  std::array<std::uint8_t, batch_size> formats;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const std::string_view cell = cells[at];
    const Digits digits = cell.size() <= safe_digits + 2 ? leading_digits(cell) : Digits();
    if (digits.whole > 0 && digits.rest.empty() && digits.whole + digits.decimals <= safe_digits) [[likely]] {
      // Both operands are exact, so the quotient is correctly rounded (Clinger's fast path).
      const double size = static_cast<double>(static_cast<std::int64_t>(digits.integer)) / powers[digits.decimals];
      numbers[at] = cell[0] == '-' ? -size : size;
      formats[at] = digits.decimals;
      continue;
    }
    numbers[at] = cell_number(cell).value_or(no_number);
    formats[at] = std::isnan(numbers[at]) ? in_dictionary : long_format(cell, numbers[at]);
    if (formats[at] == in_dictionary) codes_.write(size_ + at, std::array{dictionary_->add(cell)}, 1);
  }
  numbers_.write(size_, std::span(numbers).first(cells.size()), cells.size());
  formats_.write(size_, std::span(formats).first(cells.size()), cells.size());
  size_ += cells.size();
}

void WrittenCells::append(WrittenCells other) {
  if (const std::vector<Dictionary::Code> own_codes = dictionary_->add_all(*other.dictionary_); !own_codes.empty()) {
    other.codes_.transform([&](Dictionary::Code code) { return own_codes[code]; });
    codes_.write(size_, other.codes_, other.size_);
  }
  numbers_.write(size_, other.numbers_, other.size_);
  formats_.write(size_, other.formats_, other.size_);
  size_ += other.size_;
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
