// A binary predicate on many pairs. For v = [a; b], a slice of the tensor layer is
//
//   own(a) + own(b) + (a'W)b
//
// The own terms are computed once for each individual, and a'W once for each run of pairs that share a. What is left
// for a pair is one short product: 2Rn flops, not 8Rn². Further inputs s join b, with the few monomials that they add.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "neural/tensor/decoder.hpp"
#include "neural/tensor/encoder.hpp"

namespace ceptor::tensor {

/// What all threads share. It takes about a kilobyte for each individual.
class PairForm {
 public:
  /// `individuals` has the part of v for each first and each second argument; the rest of v is further inputs.
  /// The encoder and the decoder must outlive this.
  PairForm(const TensorEncoder& encoder, const Decoder& decoder, const std::array<Block::Matrix, 2>& individuals);

 private:
  friend class PairEvaluator;

  struct Side {
    Index offset = 0, width = 0;  ///< In v.
    Block individuals;            ///< Each followed by a 1.
    Block own;
  };

  const float* weights(Index i, Index j) const { return layer_[monomial_index(width_, i, j)]; }
  void compute_own_terms(Side& side, bool with_bias) const;

  const Decoder& decoder_;
  bool is_encoded_;  ///< Whether the tensor layer is the encoder's; an NTN's is its decoder's.
  const Block& layer_;
  Index width_, inputs_;
  std::array<Side, 2> sides_;
};

/// One thread's work on a form. It is fastest where one argument stays the same for long, and then moves to the next.
class PairEvaluator {
 public:
  explicit PairEvaluator(const PairForm& form) : form_(form) {}

  /// `pairs` holds positions among the form's individuals, and `inputs` a row for each pair if there are inputs.
  void evaluate(const std::array<std::span<const std::uint32_t>, 2>& pairs, const Block::Matrix& inputs,
                std::span<double> degrees);

 private:
  void hold(std::size_t side, Index position);
  void mix(std::size_t side, Index first);
  const float* multipliers(const PairForm::Side& other, Index position, const float* inputs, Index slot);

  const PairForm& form_;
  std::size_t held_side_ = 0;
  Index held_ = -1;
  Index first_mixed_ = 0, mixed_count_ = 0;
  Block mixed_;                      ///< a'W for a few consecutive individuals.
  std::vector<const float*> right_;  ///< What a pair's multipliers multiply, for the held individual.
  Block multipliers_, units_, activations_;
};

}  // namespace ceptor::tensor
