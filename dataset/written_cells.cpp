#include "dataset/written_cells.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>

namespace ceptor {
namespace {

// A format is the number of decimals, with flags for 1.5e-07, 1.5E-07 and 1.5e-7.
constexpr std::uint8_t decimals_mask = 31, scientific = 32, capital_e = 64, short_exponent = 128;
constexpr std::uint8_t in_dictionary = decimals_mask, null_format = in_dictionary | scientific;

bool is_stored(std::uint8_t format) { return (format & decimals_mask) == in_dictionary; }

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

/// Both operands are exact, so the quotient is correctly rounded (Clinger's fast path).
double decimal_value(std::int64_t digits, std::uint8_t decimals) {
  static constexpr std::array<double, safe_digits> powers{1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                                          1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
  return decimals < safe_digits ? static_cast<double>(digits) / powers[decimals] : no_number;
}

struct WrittenNumber {
  double value;
  std::uint8_t format;
  std::optional<std::int32_t> short_digits = {};
};

WrittenNumber written_number(std::string_view cell) {
  const Digits digits = cell.size() <= safe_digits + 2 ? leading_digits(cell) : Digits();
  if (digits.whole == 0 || !digits.rest.empty() || digits.whole + digits.decimals > safe_digits) {
    const double value = cell_number(cell).value_or(no_number);
    return std::isnan(value) ? WrittenNumber{value, in_dictionary, 0} : WrittenNumber{value, long_format(cell, value)};
  }
  const auto size = static_cast<std::int64_t>(digits.integer);
  const bool is_negative = cell[0] == '-';
  WrittenNumber number{decimal_value(size, digits.decimals), static_cast<std::uint8_t>(digits.decimals)};
  if (is_negative) number.value = -number.value;
  if (size < 1'000'000'000 && !(is_negative && size == 0)) number.short_digits = is_negative ? -size : size;
  return number;
}

}  // namespace

void WrittenCells::expect(std::size_t count) {
  digits_.expect(count);
  numbers_.expect(count);
  formats_.expect(count);
  codes_.expect(count);
}

double WrittenCells::number(Row row) const {
  return is_wide_ ? numbers_[row] : decimal_value(digits_[row], formats_[row]);
}

void WrittenCells::widen() {
  if (is_wide_) return;
  std::vector<double> values(size_);
  if (size_ > 0) numbers_.write(0, doubles(0, values), size_);
  digits_ = {};
  is_wide_ = true;
}

void WrittenCells::add(std::span<std::int32_t> digits, std::span<std::uint8_t> decimals,
                       const std::string_view* texts) {
  const std::size_t count = digits.size();
  if (is_wide_ || std::memchr(decimals.data(), unparsed, count) != nullptr) {
    std::array<double, batch_size> numbers;
    for (std::size_t at = 0; at < count; ++at) {
      if (decimals[at] != unparsed) {
        numbers[at] = decimal_value(digits[at], decimals[at]);
        continue;
      }
      const WrittenNumber number = written_number(texts[at]);
      numbers[at] = number.value;
      decimals[at] = number.format;
      digits[at] = number.short_digits.value_or(0);
      if (!number.short_digits) widen();
      if (number.format == in_dictionary) codes_.write(size_ + at, std::array{dictionary_->add(texts[at])}, 1);
    }
    if (is_wide_) numbers_.write(size_, std::span(numbers).first(count), count);
  }
  if (!is_wide_) digits_.write(size_, digits, count);
  formats_.write(size_, decimals, count);
  size_ += count;
}

void WrittenCells::add(std::optional<std::string_view> cell) {
  std::array<std::int32_t, 1> digits{};
  std::array format{cell ? unparsed : null_format};
  if (!cell) codes_.write(size_, std::array{dictionary_->add(missing_mark)}, 1);
  const std::string_view text = cell.value_or("");
  add(digits, format, &text);
}

void WrittenCells::append(WrittenCells other) {
  if (const std::vector<Dictionary::Code> own_codes = dictionary_->add_all(*other.dictionary_); !own_codes.empty()) {
    other.codes_.transform([&](Dictionary::Code code) { return own_codes[code]; });
    codes_.write(size_, other.codes_, other.size_);
  }
  if (is_wide_ || other.is_wide_) {
    widen();
    other.widen();
    numbers_.write(size_, other.numbers_, other.size_);
  } else {
    digits_.write(size_, other.digits_, other.size_);
  }
  formats_.write(size_, other.formats_, other.size_);
  size_ += other.size_;
}

bool WrittenCells::has_words(const MissingMarks& marks) const {
  for (Dictionary::Code code = 0; code < dictionary_->size(); ++code) {
    if (!marks.has((*dictionary_)[code]) && !cell_number((*dictionary_)[code])) return true;
  }
  return false;
}

std::optional<CellType> WrittenCells::type(const MissingMarks& marks) const {
  std::optional<CellType> common;
  std::vector<bool> is_seen(dictionary_->size());
  const bool are_alike = formats_.stored().empty() && is_seen.empty() && !marks.hides_numbers();
  for (Row row = 0; row < (are_alike ? std::min<std::size_t>(size_, 1) : size_) && common != CellType::Text; ++row) {
    const std::uint8_t format = formats_[row];
    if (!is_stored(format)) {
      if (marks.hides_numbers() && marks.has_number(number(row))) continue;
      const CellType type = format == 0 ? CellType::Whole : CellType::Double;
      if (common != type) common = common_type(common, type);
    } else if (format != null_format && !is_seen[codes_[row]]) {
      is_seen[codes_[row]] = true;
      if (const std::string_view text = (*dictionary_)[codes_[row]]; !marks.has(text)) {
        common = common_type(common, cell_type(text));
      }
    }
  }
  return common;
}

bool WrittenCells::is_null(Row row) const { return formats_[row] == null_format; }

std::optional<std::string_view> WrittenCells::stored_text(Row row) const {
  return is_stored(formats_[row]) ? std::optional((*dictionary_)[codes_[row]]) : std::nullopt;
}

std::string WrittenCells::spell(Row row) const {
  const std::optional<std::string_view> text = stored_text(row);
  return text ? std::string(*text) : print_number(number(row), formats_[row]);
}

std::span<const double> WrittenCells::doubles(Row first, std::span<double> scratch) const {
  if (!numbers_.stored().empty()) return numbers_.stored().subspan(first, scratch.size());
  if (!digits_.stored().empty() && formats_.stored().empty()) {
    const double power = powers_of_ten()[formats_[0]].high;
    const std::int32_t* const digits = digits_.stored().data() + first;
    for (std::size_t at = 0; at < scratch.size(); ++at) scratch[at] = digits[at] / power;
  } else {
    for (std::size_t at = 0; at < scratch.size(); ++at) scratch[at] = number(first + at);
  }
  return scratch;
}

CodedText WrittenCells::coded() const {
  if (!formats_.stored().empty() || formats_[0] != in_dictionary) return Cells::coded();
  std::vector<Dictionary::Code> codes(size());
  for (Row row = 0; row < codes.size(); ++row) codes[row] = codes_[row];
  return {dictionary_, std::move(codes)};
}

}  // namespace ceptor
