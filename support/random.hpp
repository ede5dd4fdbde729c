#pragma once

#include <boost/random/mersenne_twister.hpp>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_01.hpp>
#include <boost/random/uniform_int_distribution.hpp>
#include <cstdint>
#include <string_view>

namespace ceptor {

/// Random numbers that are the same on every platform. Each purpose has a stream of its own, so a result depends
/// neither on what else was drawn nor on which thread draws it.
class Random {
 public:
  Random(std::uint64_t seed, std::string_view purpose) : engine_(mix(seed, purpose)) {}

  double normal() { return boost::random::normal_distribution<double>()(engine_); }
  double uniform(double low = 0, double high = 1) {
    return low + (high - low) * boost::random::uniform_01<double>()(engine_);
  }
  /// One of 0 .. count - 1.
  std::uint64_t index(std::uint64_t count) {
    return boost::random::uniform_int_distribution<std::uint64_t>(0, count - 1)(engine_);
  }

 private:
  /// FNV-1a over the purpose, started from the seed.
  static std::uint64_t mix(std::uint64_t seed, std::string_view purpose) {
    std::uint64_t hash = (seed + 1) * 0x9E3779B97F4A7C15U;
    for (const char byte : purpose) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
    return hash;
  }

  boost::random::mt19937_64 engine_;
};

}  // namespace ceptor
