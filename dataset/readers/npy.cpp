#include "dataset/readers/npy.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>

#include "dataset/byte_order.hpp"
#include "dataset/readers/lines.hpp"
#include "dataset/readers/table.hpp"
#include "support/files.hpp"

namespace ceptor {
namespace {

/// IEEE 754 binary16: a sign, 5 bits of exponent and 10 of fraction.
double half_precision(std::uint64_t bits) {
  const auto exponent = static_cast<int>(bits >> 10U & 31U), fraction = static_cast<int>(bits & 1023U);
  const double special = fraction == 0 ? HUGE_VAL : no_number;
  const double size = exponent == 31  ? special
                      : exponent == 0 ? std::ldexp(fraction, -24)
                                      : std::ldexp(1024 + fraction, exponent - 25);
  return bits >> 15U != 0 ? -size : size;
}

/// The header is a Python dictionary. This gives its text from the value of `key` on, or nothing.
std::string_view npy_entry(std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', header.find(key));
  return colon == std::string_view::npos ? "" : trim(header.substr(colon + 1));
}

/// The sizes in a tuple such as (3, 4) or (3,).
std::optional<std::vector<std::size_t>> npy_shape(std::string_view text) {
  if (!text.starts_with('(') || text.find(')') == std::string_view::npos) return std::nullopt;
  std::vector<std::size_t> sizes;
  for (text = text.substr(1, text.find(')') - 1); !trim(text).empty();) {
    const std::int64_t size = cell_whole(trim(take_until(text, ','))).value_or(-1);
    if (size < 0) return std::nullopt;
    sizes.push_back(size);
  }
  return sizes;
}

}  // namespace

NpyMatrix::NpyMatrix(std::string bytes, const std::filesystem::path& path) : bytes_(std::move(bytes)) {
  const std::string_view all = bytes_;
  if (all.starts_with("PK")) throw InputError(path, "this is an archive, as .npz is; save one array with numpy.save");
  if (all.size() < 12 || !all.starts_with("\x93NUMPY") || all[6] < 1 || all[6] > 3) {
    throw InputError(path, "this is no .npy file of version 1 to 3; write it with numpy.save");
  }
  const std::size_t header_start = all[6] == 1 ? 10 : 12;
  start_ = header_start + unsigned_of(all.substr(8, header_start - 8), false);
  const std::string_view header = all.substr(header_start, start_ - header_start);
  const std::string_view type = npy_entry(header, "descr"), order = npy_entry(header, "fortran_order");
  const std::optional<std::vector<std::size_t>> shape = npy_shape(npy_entry(header, "shape"));
  is_by_columns_ = order.starts_with("True");
  if (start_ > all.size() || type.size() < 5 || !shape || !(is_by_columns_ || order.starts_with("False"))) {
    throw InputError(path, "its header is damaged");
  }
  is_big_endian_ = type[1] == '>';
  value_bytes_ = type[3] - '0';
  if (!(is_big_endian_ || type[1] == '<') || type[2] != 'f' || type[4] != type[0] ||
      (value_bytes_ != 2 && value_bytes_ != 4 && value_bytes_ != 8)) {
    throw InputError(path, fmt::format("its values have the type {}, not float16, float32 or float64; convert them "
                                       "with astype(float)",
                                       shorten(type.substr(0, type.find(',')))));
  }
  if (shape->empty() || shape->size() > 2) {
    throw InputError(path, fmt::format("it has {}; give it rows and columns", counted(shape->size(), "dimension")));
  }
  rows_ = shape->front();
  columns_ = shape->size() == 2 ? shape->back() : 1;
  if (rows_ > most_rows || columns_ == 0 || columns_ > most_columns) {
    throw InputError(path, fmt::format("an array has at most {} rows, and from 1 to {} columns", with_commas(most_rows),
                                       with_commas(most_columns)));
  }
  if (const std::size_t size = rows_ * columns_ * value_bytes_; size != all.size() - start_) {
    throw InputError(path, fmt::format("it has {} of values, but its header states {}",
                                       counted(all.size() - start_, "byte"), with_commas(size)));
  }
}

double NpyMatrix::at(std::size_t row, std::size_t column) const {
  const std::size_t index = is_by_columns_ ? column * rows_ + row : row * columns_ + column;
  const std::uint64_t bits = unsigned_of({&bytes_[start_ + index * value_bytes_], value_bytes_}, is_big_endian_);
  if (value_bytes_ == 2) return half_precision(bits);
  return value_bytes_ == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits);
}

NpyMatrix read_npy(const std::filesystem::path& path, const Place& named_at) {
  return {read_file(path, named_at), path};
}

}  // namespace ceptor
