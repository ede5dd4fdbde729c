#pragma once

#include <cstdint>
#include <string_view>

namespace ceptor {

/// The number in up to eight bytes of a binary file.
inline std::uint64_t unsigned_of(std::string_view bytes, bool is_big_endian) {
  std::uint64_t bits = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    bits = bits << 8U | static_cast<unsigned char>(bytes[is_big_endian ? at : bytes.size() - 1 - at]);
  }
  return bits;
}

}  // namespace ceptor
