// Shrinks a sufficient set of axioms by deletion, in blocks that are halved where they can't go whole. That takes
// about k log n questions for a core of k among n. Later axioms are tried first, so earlier ones are preferred.
#pragma once

#include <optional>
#include <span>
#include <unordered_set>
#include <vector>

#include "support/deadline.hpp"

namespace ceptor::prover {

/// Removes from `kept` those of the `candidates` that it can do without. `suffices(rest, dropped_count)` gives true,
/// false, or nothing if it can't tell. Returns whether each candidate that is left was shown to be needed.
template <class Item, class Suffices>
bool shrink_to_core(std::vector<Item>& kept, std::vector<Item> candidates, const Deadline& deadline,
                    const Suffices& suffices) {
  bool is_minimal = true;
  std::vector<std::span<const Item>> blocks;
  if (!candidates.empty()) blocks.emplace_back(candidates);
  while (!blocks.empty() && !deadline.has_passed()) {
    const std::span<const Item> block = blocks.back();
    blocks.pop_back();
    const std::unordered_set<Item> dropped(block.begin(), block.end());
    std::vector<Item> rest = kept;
    std::erase_if(rest, [&](const Item& item) { return dropped.contains(item); });
    const std::optional<bool> is_enough = suffices(rest, block.size());
    if (is_enough == true) {
      kept = std::move(rest);
    } else if (block.size() > 1) {
      blocks.insert(blocks.end(), {block.first(block.size() / 2), block.subspan(block.size() / 2)});
    } else if (!is_enough) {
      is_minimal = false;
    }
  }
  return is_minimal && blocks.empty();
}

}  // namespace ceptor::prover
