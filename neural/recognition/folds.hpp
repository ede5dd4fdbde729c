// Individuals of one group (one animal, one recording) are not independent, so they are left out together.
#pragma once

#include <cstddef>
#include <vector>

namespace ceptor {

/// Each group is a fold, unless there are many; then they are dealt out in turn.
class Folds {
 public:
  /// Takes each individual's group.
  explicit Folds(const std::vector<std::size_t>& groups);

  std::size_t count() const { return count_; }
  std::vector<std::size_t> inside(std::size_t fold) const { return positions(fold, true); }
  std::vector<std::size_t> outside(std::size_t fold) const { return positions(fold, false); }

 private:
  std::vector<std::size_t> positions(std::size_t fold, bool is_inside) const;

  std::vector<std::size_t> folds_;
  std::size_t count_ = 0;
};

}  // namespace ceptor
