#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ceptor {

/// Distinct texts, numbered from 0 in the order of their arrival. They lie end to end, at about 25 bytes more each.
class Dictionary {
 public:
  using Code = std::uint32_t;

  /// The code of the text, which is new only if the text is.
  Code add(std::string_view text);
  /// The code here of each text of `other`.
  std::vector<Code> add_all(const Dictionary& other);
  std::optional<Code> find(std::string_view text) const;

  std::size_t size() const { return ends_.size(); }
  /// Valid until the next `add`.
  std::string_view operator[](Code code) const {
    const std::size_t start = code == 0 ? 0 : ends_[code - 1];
    return {bytes_.data() + start, ends_[code] - start};
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    Code next_code = 0;  ///< The code plus 1, or 0 in a free slot.
  };

  std::size_t slot_of(std::string_view text, std::uint32_t hash) const;
  void grow();

  std::string bytes_;
  std::vector<std::size_t> ends_;
  std::vector<Slot> slots_;  ///< A hash table with linear probing, whose size is a power of 2.
};

}  // namespace ceptor
