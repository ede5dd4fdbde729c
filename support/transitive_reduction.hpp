#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace ceptor {

/// For each element of a preorder, all the others that lie above it. An element that is no key is ignored.
using UpperSets = std::map<std::uint32_t, std::vector<std::uint32_t>>;

/// The pairs (lower, upper) with no element strictly between them, in order. Equivalent elements are paired both ways.
inline std::vector<std::pair<std::uint32_t, std::uint32_t>> transitive_reduction(const UpperSets& upper_sets) {
  using Element = UpperSets::key_type;
  if (upper_sets.empty()) return {};
  // An element has more above it than any that is strictly above it has, and as many as an equivalent one.
  std::vector<std::size_t> depth(upper_sets.rbegin()->first + 1);
  for (const auto& [element, above] : upper_sets) depth[element] = above.size() + 1;
  const auto is_listed = [&](Element element) { return element < depth.size() && depth[element] > 0; };
  std::vector<std::optional<Element>> indirect_for(depth.size());
  std::vector<std::pair<Element, Element>> pairs;
  for (const auto& [lower, above] : upper_sets) {
    std::vector<Element> nearest_first;
    std::copy_if(above.begin(), above.end(), std::back_inserter(nearest_first), is_listed);
    std::sort(nearest_first.begin(), nearest_first.end(), [&](Element a, Element b) { return depth[a] > depth[b]; });
    for (const Element upper : nearest_first) {
      if (indirect_for[upper] == lower) continue;
      pairs.emplace_back(lower, upper);
      if (depth[upper] >= depth[lower]) continue;
      for (const Element further : upper_sets.at(upper)) {
        if (is_listed(further) && depth[further] < depth[upper]) indirect_for[further] = lower;
      }
    }
  }
  std::sort(pairs.begin(), pairs.end());
  return pairs;
}

}  // namespace ceptor
