#include "dataset/readers/npy.hpp"

#include "fuzz/target.hpp"

void ceptor::fuzzing::read_input(const std::string& bytes) {
  const NpyMatrix matrix(bytes, "input.npy");
  require(matrix.rows() * matrix.columns() * 2 <= bytes.size(), "the file holds all its values");
  for (std::size_t row = 0; row < matrix.rows(); ++row) {
    for (std::size_t column = 0; column < matrix.columns(); ++column) matrix.at(row, column);
  }
}
