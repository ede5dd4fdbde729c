// The one matrix product behind every network here. It beats a general one on these thin shapes because it packs
// nothing, gathers rows through pointers, and adds while the sums are still in registers.
#pragma once

#include "neural/tensor/block.hpp"

namespace ceptor::tensor {

struct Product {
  RowList left;        ///< Each at least as long as `right` has rows.
  RowList right;       ///< Rows of blocks.
  RowList start = {};  ///< Rows of blocks, one for each of `left`; or none.
  bool squash = false;
};

/// out[i] = start[i] + sum over k of left[i][k] * right[k], and then its tanh if `squash` is set.
/// `out` has rows of blocks, and `width` is theirs. A row's result does not depend on the other rows.
void multiply(const Product& product, OutputRows out, Index width, VectorWidth vectors = widest_vectors());

/// The same, into a block that takes the result's shape.
inline void multiply(const Product& product, Block& out, Index width) {
  out.reshape(static_cast<Index>(product.left.size()), width);
  multiply(product, out.rows(), width);
}

/// AB', at the price of a copy of B. It is for gradients that flow back through a layer B.
Block::Matrix times_transposed(const Block& a, const Block& b);

}  // namespace ceptor::tensor
