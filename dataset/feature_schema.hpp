#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "dataset/dataset.hpp"

namespace ceptor {

/// What a learner's individuals were: rows or sequences, and of which features. It takes no others afterwards.
struct FeatureSchema {
  bool is_sequence = false;
  std::vector<std::string> channels;

  /// Of data whose frames are loaded.
  static FeatureSchema of(const Dataset& dataset) { return {dataset.has_sequences(), dataset.channel_names()}; }

  /// The frames of loaded rows, in these channels. Refuses data of another schema; names may differ in case, and
  /// features of text in their values. `learner` says what was learned, as in "the space 'S'".
  std::vector<Frames> frames(const Dataset& dataset, Rows rows, std::string_view learner) const;

  template <class Archive>
  void store(Archive& archive) {
    archive(is_sequence, channels);
  }
};

}  // namespace ceptor
