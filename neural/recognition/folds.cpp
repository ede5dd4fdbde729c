#include "neural/recognition/folds.hpp"

#include <algorithm>
#include <map>

namespace ceptor {

Folds::Folds(const std::vector<std::size_t>& groups) {
  constexpr std::size_t most_folds = 16;
  std::map<std::size_t, std::size_t> ranks;
  for (const std::size_t group : groups) {
    folds_.push_back(ranks.try_emplace(group, ranks.size()).first->second % most_folds);
  }
  count_ = std::min(ranks.size(), most_folds);
}

std::vector<std::size_t> Folds::positions(std::size_t fold, bool is_inside) const {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < folds_.size(); ++i) {
    if ((folds_[i] == fold) == is_inside) found.push_back(i);
  }
  return found;
}

}  // namespace ceptor
