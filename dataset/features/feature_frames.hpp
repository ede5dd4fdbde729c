// Columns as the channels that learning sees. One of numbers is a channel. One of text has a channel for each of its
// values, named COLUMN=VALUE, which is 1 in the rows with that value and otherwise 0.
#pragma once

#include "dataset/dataset.hpp"
#include "dataset/readers/row_runs.hpp"

namespace ceptor {

inline constexpr std::size_t most_categories = 1000;

struct Feature {
  std::size_t column = 0;
  bool is_named = false;  ///< By its own name, not by a pattern. Only then may it be text.
};

/// Whether it has words, and nothing that is or resembles a number or a time: a typo must not make categories.
bool holds_categories(const Column& column);

/// Refuses the first of `used` that has no fit value, and names the option for missing ones.
void require_feature(const Column& column, bool is_text, Rows used);

/// The columns of `parts` must outlive the result, at their addresses.
std::unique_ptr<FrameSource> feature_frames(const Dataset::Parts& parts, std::vector<Feature> features,
                                            std::shared_ptr<const RowRuns> runs);

}  // namespace ceptor
