// Digests of the data that something was learned from, so that a saved model notices when a file has changed. They
// cover values, not spelling or order, so a file that is merely saved again is the same.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "dataset/dataset.hpp"

namespace ceptor::model {

struct Provenance {
  /// Of the individuals of the theory's own file. Empty if others stood in for them.
  std::optional<std::uint64_t> own;
  /// Of those and all that were added.
  std::uint64_t all = 0;

  /// A file may also have gained the individuals that were added.
  bool fits(std::uint64_t digest) const { return digest == own || digest == all; }

  template <class Archive>
  void store(Archive& archive) {
    archive(own, all);
  }
};

/// Of the individuals' frames and groups, and of their labels if there is such a column. That of a union is the sum of
/// its parts'.
std::uint64_t digest_of(const Subset& individuals, const Column* labels, const Place& asked_at);

/// Of individuals whose frames are loaded: distinct, and ascending.
std::vector<std::uint64_t> fingerprints_of(const Subset& individuals);

/// Of the individuals' ids, all their cells, and any sequences.
std::uint64_t digest_of_cells(const Subset& individuals, const Place& asked_at);
std::uint64_t digest_of(const Relation& relation);

}  // namespace ceptor::model
