#pragma once

#include <cstdint>
#include <span>

#include "support/hash.hpp"

namespace ceptor {

/// An individual's values, one frame after another. A table row is one frame.
struct Frames {
  std::span<const double> values;
  std::size_t channels = 0;

  /// Of sound: the frames with those of the pauses among them, which is what models of format 1 were learned from.
  std::span<const double> with_pauses = {};
  /// Of sound, a hash of the samples, which is the same on every processor. With a feature of text, a hash of the
  /// cells, which is the same in every file. Otherwise 0.
  std::uint64_t sample_hash = 0;

  std::size_t length() const { return values.size() / channels; }
  std::string_view bytes() const { return {reinterpret_cast<const char*>(values.data()), values.size_bytes()}; }
  bool is_sound() const { return !with_pauses.empty(); }
  Frames unabridged() const { return {is_sound() ? with_pauses : values, channels}; }
};

/// What exact copies of an individual share, from whatever file. Models store it.
inline std::uint64_t fingerprint(const Frames& frames) {
  return frames.is_sound() || frames.sample_hash != 0 ? frames.sample_hash : hash_of(frames.bytes());
}

/// The same as models of format 1 store it.
inline std::uint64_t format1_fingerprint(const Frames& frames) { return format1_hash(frames.unabridged().bytes()); }

}  // namespace ceptor
