// A code turns an individual, whatever its length, into a vector of fixed dimension.
#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <span>
#include <vector>

#include "neural/codes/filter_bank.hpp"
#include "neural/codes/reservoir.hpp"
#include "neural/codes/scaling.hpp"

namespace ceptor::neural {

struct CodeRecipe {
  enum class Kind : std::uint8_t {
    Points,   ///< State and input at a few equally spaced points, as on the slides.
    Pooled,   ///< The mean state and the mean squared state in each of a few segments.
    Filters,  ///< The response of a filter bank.
    Row,      ///< For a table row: one layer of units, the inputs, and a constant.
  };

  Kind kind = Kind::Points;
  int units = 10;  ///< Of the reservoir, or filters.
  int parts = 1;   ///< Points or segments.
  bool of_differences = false;
};

/// The codes that are used together when the user chooses none.
std::vector<CodeRecipe> default_recipes(bool for_sequences);

class Code {
 public:
  Code() = default;
  Code(const CodeRecipe& recipe, std::span<const Frames> training, Random& random);

  Eigen::Index channels() const { return scaling_.channels(); }
  Eigen::Index dimension() const;
  Eigen::VectorXf encode(const Frames& frames) const;

  template <class Archive>
  void store(Archive& archive) {
    archive(recipe_.kind, recipe_.units, recipe_.parts, recipe_.of_differences, scaling_, mixing_, reservoir_,
            filters_);
  }
  bool is_consistent() const;

 private:
  Eigen::Index signal_channels() const { return mixing_.size() > 0 ? mixing_.rows() : channels(); }
  Eigen::MatrixXf signal_of(const Frames& frames) const;

  CodeRecipe recipe_;
  ChannelScaling scaling_;
  Eigen::MatrixXf mixing_;  ///< A random projection, where there are too many channels to put them all in the code.
  Reservoir reservoir_;
  FilterBank filters_;
};

}  // namespace ceptor::neural
