// Random dilated filters, each summed up by how often its output passes a threshold, after ROCKET (Dempster, Petitjean
// and Webb 2020). They see a shape wherever it occurs, and at time scales beyond a reservoir's memory.
#pragma once

#include <Eigen/Core>
#include <functional>
#include <vector>

#include "support/random.hpp"

namespace ceptor::neural {

class FilterBank {
 public:
  FilterBank() = default;
  /// `draw_signal` gives a training signal at random; each filter takes its span and its threshold from one.
  FilterBank(Eigen::Index count, const std::function<Eigen::MatrixXf()>& draw_signal, Random& random);

  Eigen::Index dimension() const { return std::ssize(filters_); }
  bool fits(Eigen::Index channels) const;

  /// The signal has a column for each frame.
  Eigen::VectorXf respond(const Eigen::MatrixXf& signal) const;

  template <class Archive>
  void store(Archive& archive) {
    archive(filters_);
  }

 private:
  struct Filter {
    std::vector<std::uint16_t> channels;
    Eigen::MatrixXf taps;  ///< A column for each of its channels.
    std::uint32_t dilation = 1;
    bool is_padded = true;  ///< Otherwise it sees no position where it would reach past an end.
    float threshold = 0;

    /// Takes a column for each channel, with the signal's `length` frames between zeros.
    Eigen::ArrayXf output(const Eigen::MatrixXf& padded, Eigen::Index length) const;

    template <class Archive>
    void store(Archive& archive) {
      archive(channels, taps, dilation, is_padded, threshold);
    }
  };

  std::vector<Filter> filters_;
};

}  // namespace ceptor::neural
