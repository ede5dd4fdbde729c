// A code turns an individual, whatever its length, into a vector of fixed dimension.
#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <span>
#include <vector>

#include "neural/codes/filter_bank.hpp"
#include "neural/codes/filter_groups.hpp"
#include "neural/codes/interval_quantiles.hpp"
#include "neural/codes/reservoir.hpp"
#include "neural/codes/scaling.hpp"

namespace ceptor::neural {

struct CodeRecipe {
  enum class Kind : std::uint8_t {
    Points,     ///< State and input at a few equally spaced points, as on the slides.
    Pooled,     ///< The mean state and the mean squared state in each of a few segments.
    Filters,    ///< The response of a filter bank.
    Row,        ///< For a table row: one layer of units, the inputs, and a constant.
    Groups,     ///< Standardised statistics of groups of filters.
    Quantiles,  ///< Standardised quantiles of intervals.
  };

  Kind kind = Kind::Points;
  int units = 10;  ///< Of the reservoir, or filters, or statistics.
  int parts = 1;   ///< Points or segments.
  bool of_differences = false;

  bool is_standardised() const { return kind == Kind::Groups || kind == Kind::Quantiles; }
  bool has_reservoir() const { return kind != Kind::Filters && !is_standardised() && units > 0; }
};

/// The codes that describe an individual.
std::vector<CodeRecipe> default_recipes(bool for_sequences);
/// Those, and the ones that only help to tell classes apart. A recogniser uses them when the user chooses none.
std::vector<CodeRecipe> recognition_recipes(bool for_sequences, std::size_t channels);

class Code {
 public:
  Code() = default;
  Code(const CodeRecipe& recipe, std::span<const Frames> training, Random& random);

  const CodeRecipe& recipe() const { return recipe_; }
  Eigen::Index channels() const { return scaling_.channels(); }
  Eigen::Index dimension() const;
  Eigen::VectorXf encode(const Frames& frames) const;

  template <class Archive>
  void store(Archive& archive) {
    archive(recipe_.kind, recipe_.units, recipe_.parts, recipe_.of_differences, scaling_, mixing_, reservoir_,
            filters_);
    if (recipe_.is_standardised()) archive(groups_, quantiles_, statistic_scaling_);
  }
  bool is_consistent() const;

 private:
  Eigen::Index signal_channels() const { return mixing_.size() > 0 ? mixing_.rows() : channels(); }
  Eigen::MatrixXf signal_of(const Frames& frames) const;
  /// Of a standardised code, before they are standardised.
  Eigen::VectorXf statistics_of(const Eigen::MatrixXf& signal) const;

  CodeRecipe recipe_;
  ChannelScaling scaling_;
  Eigen::MatrixXf mixing_;  ///< A random projection, where there are too many channels to put them all in the code.
  Reservoir reservoir_;
  FilterBank filters_;
  FilterGroups groups_;
  IntervalQuantiles quantiles_;
  StatisticScaling statistic_scaling_;
};

}  // namespace ceptor::neural
