#pragma once

#include <cstring>
#include <span>
#include <vector>

namespace ceptor {

/// An array that takes no memory while all its elements have the same bits. It is written from left to right, and its
/// owner knows its size. An element that was passed over must not be read.
template <class T>
class CompactArray {
 public:
  T operator[](std::size_t at) const { return all_.empty() ? first_ : all_[at]; }
  /// Empty if the elements are all alike.
  std::span<const T> stored() const { return all_; }

  /// How many elements to make room for, should they differ.
  void expect(std::size_t count) { expected_ = count; }

  /// Writes `count` elements from `at` on: the `values`, and after them copies of the last.
  void write(std::size_t at, std::span<const T> values, std::size_t count) {
    if (at == 0) first_ = values[0];
    if (all_.empty() && are_all_first(values)) return;
    all_.reserve(expected_);
    all_.resize(at, first_);
    all_.insert(all_.end(), values.begin(), values.end());
    all_.resize(at + count, values.back());
  }

  void write(std::size_t at, const CompactArray& other, std::size_t count) {
    if (count > 0) write(at, other.all_.empty() ? std::span(&other.first_, 1) : other.stored(), count);
  }

  template <class Map>
  void transform(const Map& map) {
    first_ = map(first_);
    for (T& value : all_) value = map(value);
  }

 private:
  /// Compared as bytes, NaN equals itself and -0 differs from 0.
  bool are_all_first(std::span<const T> values) const {
    const std::span<const std::byte> bytes = std::as_bytes(values), first = std::as_bytes(std::span(&first_, 1));
    return std::memcmp(bytes.data(), first.data(), sizeof(T)) == 0 &&
           std::memcmp(bytes.data(), bytes.data() + sizeof(T), bytes.size() - sizeof(T)) == 0;
  }

  std::vector<T> all_;
  T first_{};
  std::size_t expected_ = 0;
};

}  // namespace ceptor
