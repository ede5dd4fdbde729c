// Generated tables whose classes are round clouds, well apart. Tests and benchmarks share them.
#pragma once

#include <fmt/format.h>

#include <array>
#include <string>
#include <vector>

#include "support/random.hpp"

namespace ceptor::testing {

class Clouds {
 public:
  explicit Clouds(int classes) : centres_(classes) {
    for (Centre& centre : centres_) {
      for (double& coordinate : centre) coordinate = 5 * random_.normal();
    }
  }

  /// Makes two classes one cloud.
  void merge(int first, int second) { centres_[second] = centres_[first]; }

  /// The rows of each call share a `batch`.
  Clouds& add(const std::string& part, int label, int count) {
    ++batch_;
    for (int i = 0; i < count; ++i) {
      rows_ += fmt::format("{},{},{}", part, label, batch_);
      for (const double coordinate : centres_[label]) rows_ += fmt::format(",{:.4f}", coordinate + random_.normal());
      rows_ += '\n';
    }
    return *this;
  }

  std::string table() const { return "part,label,batch,f1,f2,f3,f4,f5,f6,f7,f8,f9,f10,f11,f12\n" + rows_; }
  /// The table so far; the next starts empty.
  std::string take_table() {
    std::string text = table();
    rows_.clear();
    return text;
  }

 private:
  using Centre = std::array<double, 12>;

  Random random_{1, "clouds"};
  std::vector<Centre> centres_;
  std::string rows_;
  int batch_ = 0;
};

}  // namespace ceptor::testing
