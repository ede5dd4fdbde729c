// Which instances of the outermost quantifiers a run takes on, and what it tells of those that fail.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "dataset/dataset.hpp"

namespace ceptor {

/// An instance that `failing` counts. It is valid during the call that it is passed to.
struct FailingInstance {
  struct Individual {
    std::string_view variable;
    const Dataset* dataset = nullptr;
    Row row = 0;
  };

  std::size_t assertion = 0;            ///< Its index among the assertions that are judged.
  std::span<const Individual> binding;  ///< In the order of the quantifier's variables.
  double degree = 0;
};

struct ScanOptions {
  /// If not 0, each outermost quantifier gets a histogram.
  std::size_t histogram_bins = 0;
  /// The shards 0 to `shards` - 1 have each instance once between them.
  std::size_t shard = 0, shards = 1;
  /// If the data is one of a table's consecutive pieces: any number that grows from piece to piece.
  std::optional<std::uint64_t> piece = {};

  /// Called for one instance at a time, in an order that does not depend on the threads.
  std::function<void(const FailingInstance&)> on_failure = {};
  /// Whether a baseline has the failure. The others come first among the witnesses. Called from several threads.
  std::function<bool(const FailingInstance&)> is_known = {};

  bool is_whole() const { return shards == 1 && !piece; }
  bool lists_failures() const { return on_failure || is_known; }
};

}  // namespace ceptor
