// Rows of floats, padded with zeros to whole vector registers, as `multiply` reads and writes them.
#pragma once

#include <Eigen/Core>
#include <span>
#include <vector>

namespace ceptor::tensor {

using Eigen::Index;

/// The floats in one of the target's vector registers.
#if defined(__AVX512F__)
inline constexpr Index lanes = 16;
#elif defined(__AVX__)
inline constexpr Index lanes = 8;
#else
inline constexpr Index lanes = 4;
#endif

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
    storage_.setZero();
  }
  explicit Block(const Matrix& matrix) : Block(matrix.rows(), matrix.cols()) { values() = matrix; }
  Block(Block&&) = default;
  Block& operator=(Block&&) = default;

  /// The values are unspecified afterwards. Memory is kept where it is enough.
  void reshape(Index height, Index width) {
    if (height > storage_.rows() || width != width_) {
      storage_.resize(height, (width + lanes - 1) / lanes * lanes);
      if (height > 0) storage_.rightCols(storage_.cols() - width).setZero();
      rows_.resize(height);
      for (Index i = 0; i < height; ++i) rows_[i] = storage_.data() + i * storage_.cols();
    }
    height_ = height;
    width_ = width;
  }

  Index height() const { return height_; }
  Index width() const { return width_; }

  Eigen::Block<Matrix> values() { return storage_.topLeftCorner(height_, width_); }
  Eigen::Block<const Matrix> values() const { return storage_.topLeftCorner(height_, width_); }

  float* operator[](Index row) { return rows_[row]; }
  const float* operator[](Index row) const { return rows_[row]; }
  OutputRows rows() { return {rows_.data(), static_cast<std::size_t>(height_)}; }
  RowList rows() const { return {rows_.data(), static_cast<std::size_t>(height_)}; }

  /// Without the padding, which differs between machines. It is read into an empty block.
  template <class Archive>
  void store(Archive& archive) {
    Matrix matrix = values();
    archive(matrix);
    if (height_ == 0 && matrix.size() > 0) *this = Block(matrix);
  }

 private:
  Matrix storage_;
  std::vector<float*> rows_;
  Index height_ = 0;
  Index width_ = 0;
};

inline Eigen::Map<Eigen::ArrayXf> array_at(float* values, Index size) { return {values, size}; }
inline Eigen::Map<const Eigen::ArrayXf> array_at(const float* values, Index size) { return {values, size}; }

}  // namespace ceptor::tensor
