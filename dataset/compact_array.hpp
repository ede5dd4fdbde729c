#pragma once

#include <array>
#include <bit>
#include <span>
#include <vector>

namespace ceptor {

/// An array that takes no memory while all its elements have the same bits.
template <class T>
class CompactArray {
 public:
  std::size_t size() const { return all_.empty() ? repeats_ : all_.size(); }
  T operator[](std::size_t at) const { return all_.empty() ? first_ : all_[at]; }
  /// Empty if the elements are all alike.
  std::span<const T> stored() const { return all_; }

  /// How many elements to make room for, should they differ.
  void expect(std::size_t count) { expected_ = count; }

  void push_back(T value) {
    if (all_.empty() && absorbs(value, 1)) return;
    all_.push_back(value);
  }

  void append(const CompactArray& other) {
    if (other.all_.empty()) {
      if (!all_.empty() || !absorbs(other.first_, other.repeats_)) all_.resize(size() + other.repeats_, other.first_);
      return;
    }
    if (all_.empty()) expand();
    all_.insert(all_.end(), other.all_.begin(), other.all_.end());
  }

  template <class Map>
  void transform(const Map& map) {
    first_ = map(first_);
    for (T& value : all_) value = map(value);
  }

 private:
  /// Counts `count` more of the value if it is like the others, and else makes room for it.
  bool absorbs(T value, std::size_t count) {
    if (repeats_ == 0) first_ = value;
    const bool is_alike = count == 0 || std::bit_cast<Bytes>(value) == std::bit_cast<Bytes>(first_);
    if (is_alike) repeats_ += count;
    if (!is_alike) expand();
    return is_alike;
  }

  [[gnu::noinline]] void expand() {
    all_.reserve(expected_);
    all_.assign(repeats_, first_);
  }

  using Bytes = std::array<char, sizeof(T)>;

  std::vector<T> all_;
  T first_{};
  std::size_t repeats_ = 0, expected_ = 0;
};

}  // namespace ceptor
