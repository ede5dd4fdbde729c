// Random filters, each summed up by how often its output passes its threshold.
#pragma once

#include <functional>

#include "neural/codes/filter.hpp"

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
  std::vector<Filter> filters_;
};

}  // namespace ceptor::neural
