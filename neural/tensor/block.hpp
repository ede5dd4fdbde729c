// Rows of floats, aligned and padded with zeros to the widest vector register, as `multiply` reads and writes them.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <boost/align/align_up.hpp>
#include <span>
#include <vector>

#include "neural/tensor/packs.hpp"

namespace ceptor::tensor {

using Eigen::Index;

/// A matrix as pointers to its rows, so that picking, repeating and joining rows copies no numbers.
using RowList = std::span<const float* const>;
using OutputRows = std::span<float* const>;

class Block {
 public:
  using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

  Block() = default;
  /// Of zeros.
  Block(Index height, Index width) {
    reshape(height, width);
    values().setZero();
  }
  explicit Block(const Matrix& matrix) {
    reshape(matrix.rows(), matrix.cols());
    values() = matrix;
  }
  Block(Block&&) = default;
  Block& operator=(Block&&) = default;

  /// The values are unspecified afterwards. Memory is kept where it is enough.
  void reshape(Index height, Index width) {
    if (height > std::ssize(rows_) || width != width_) {
      const Index stride = in_whole_packs(width);
      storage_.resize(height * stride + most_lanes);
      float* row = static_cast<float*>(boost::alignment::align_up(storage_.data(), most_lanes * sizeof(float)));
      rows_.resize(height);
      for (Index i = 0; i < height; ++i, row += stride) {
        rows_[i] = row;
        std::fill(row + width, row + stride, 0.0F);
      }
    }
    height_ = height;
    width_ = width;
  }

  Index height() const { return height_; }
  Index width() const { return width_; }

  Eigen::Map<Matrix, 0, Eigen::OuterStride<>> values() {
    return {first_row(), height_, width_, in_whole_packs(width_)};
  }
  Eigen::Map<const Matrix, 0, Eigen::OuterStride<>> values() const {
    return {first_row(), height_, width_, in_whole_packs(width_)};
  }

  float* operator[](Index row) { return rows_[row]; }
  const float* operator[](Index row) const { return rows_[row]; }
  OutputRows rows() { return {rows_.data(), static_cast<std::size_t>(height_)}; }
  RowList rows() const { return {rows_.data(), static_cast<std::size_t>(height_)}; }

  /// Without the padding. It is read into an empty block.
  template <class Archive>
  void store(Archive& archive) {
    Matrix matrix = values();
    archive(matrix);
    if (height_ == 0 && matrix.size() > 0) *this = Block(matrix);
  }

 private:
  float* first_row() const { return rows_.empty() ? nullptr : rows_.front(); }

  Eigen::VectorXf storage_;
  std::vector<float*> rows_;
  Index height_ = 0;
  Index width_ = 0;
};

inline Eigen::Map<Eigen::ArrayXf> array_at(float* values, Index size) { return {values, size}; }
inline Eigen::Map<const Eigen::ArrayXf> array_at(const float* values, Index size) { return {values, size}; }

}  // namespace ceptor::tensor
