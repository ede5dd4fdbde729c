// Several codes at once. No single code suits all data, so they are used together and calibration weighs them.
#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <span>
#include <vector>

#include "neural/codes/code.hpp"
#include "support/monitor.hpp"

namespace ceptor::neural {

class Encoder {
 public:
  Encoder() = default;
  Encoder(const std::vector<CodeRecipe>& recipes, std::span<const Frames> training, std::uint64_t seed);

  std::size_t code_count() const { return codes_.size(); }
  /// The codes before the first standardised one. There is at least one.
  std::size_t plain_code_count() const;
  /// The first row of a code among them all; for `code_count()`, the number of rows.
  Eigen::Index start(std::size_t code) const;
  Eigen::Index dimension() const { return start(code_count()); }
  Eigen::Index channels() const { return codes_.front().channels(); }

  /// All codes, one after another.
  Eigen::VectorXf encode(const Frames& frames) const;
  /// A column for each individual.
  Eigen::MatrixXf encode(std::span<const Frames> individuals, const Monitor& monitor) const;
  /// One code's rows of such columns.
  Eigen::MatrixXd part(const Eigen::MatrixXf& columns, std::size_t code) const;

  template <class Archive>
  void store(Archive& archive) {
    archive(codes_);
  }
  bool is_consistent() const;

 private:
  std::vector<Code> codes_;
};

}  // namespace ceptor::neural
