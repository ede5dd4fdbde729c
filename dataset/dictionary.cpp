#include "dataset/dictionary.hpp"

#include <algorithm>

namespace ceptor {
namespace {

std::uint32_t hash_of_text(std::string_view text) { return std::hash<std::string_view>()(text); }

}  // namespace

/// The slot that holds the text, or else the free one where it belongs.
std::size_t Dictionary::slot_of(std::string_view text, std::uint32_t hash) const {
  for (std::size_t at = hash;; ++at) {
    at &= slots_.size() - 1;
    const Slot slot = slots_[at];
    if (slot.next_code == 0 || (slot.hash == hash && (*this)[slot.next_code - 1] == text)) return at;
  }
}

void Dictionary::grow() {
  std::vector<Slot> larger(std::max<std::size_t>(8, 2 * slots_.size()));
  for (const Slot slot : slots_) {
    if (slot.next_code == 0) continue;
    std::size_t at = slot.hash;
    while (larger[at &= larger.size() - 1].next_code != 0) ++at;
    larger[at] = slot;
  }
  slots_ = std::move(larger);
}

Dictionary::Code Dictionary::add(std::string_view text) {
  if (3 * size() >= 2 * slots_.size()) grow();
  const std::uint32_t hash = hash_of_text(text);
  Slot& slot = slots_[slot_of(text, hash)];
  if (slot.next_code == 0) {
    ends_.push_back(bytes_.append(text).size());
    slot = {hash, static_cast<Code>(size())};
  }
  return slot.next_code - 1;
}

std::vector<Dictionary::Code> Dictionary::add_all(const Dictionary& other) {
  // A column of ids has far more slots than the cache holds, so fetch them together.
  for (const Slot slot : other.slots_) {
    if (!slots_.empty()) __builtin_prefetch(&slots_[slot.hash & (slots_.size() - 1)]);
  }
  std::vector<Code> codes(other.size());
  for (Code code = 0; code < codes.size(); ++code) codes[code] = add(other[code]);
  return codes;
}

std::optional<Dictionary::Code> Dictionary::find(std::string_view text) const {
  const Code next_code = slots_.empty() ? 0 : slots_[slot_of(text, hash_of_text(text))].next_code;
  return next_code == 0 ? std::nullopt : std::optional(next_code - 1);
}

}  // namespace ceptor
