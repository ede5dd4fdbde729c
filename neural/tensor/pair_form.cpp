#include "neural/tensor/pair_form.hpp"

#include <algorithm>

#include "neural/tensor/product.hpp"
#include "support/parallel.hpp"

namespace ceptor::tensor {
namespace {

/// a'W reads all of W, so it is computed for this many individuals at once.
constexpr Index mixed_at_once = 8;
/// So many pairs pass through both layers together.
constexpr std::size_t pairs_at_once = 64;

std::size_t count_changes(std::span<const std::uint32_t> positions) {
  std::size_t changes = 0;
  for (std::size_t i = 1; i < positions.size(); ++i) changes += positions[i] != positions[i - 1] ? 1 : 0;
  return changes;
}

}  // namespace

PairForm::PairForm(const TensorEncoder& encoder, const Decoder& decoder,
                   const std::array<Block::Matrix, 2>& individuals)
    : decoder_(decoder),
      is_encoded_(encoder.is_random()),
      layer_(is_encoded_ ? encoder.layer() : decoder.hidden),
      width_(encoder.width()),
      inputs_(width_ - individuals[0].cols() - individuals[1].cols()) {
  for (std::size_t s = 0; s < 2; ++s) {
    Side& side = sides_[s];
    side.offset = s == 0 ? 0 : individuals[0].cols();
    side.width = individuals[s].cols();
    side.individuals.reshape(individuals[s].rows(), side.width + 1);
    side.individuals.values().leftCols(side.width) = individuals[s];
    side.individuals.values().col(side.width).setOnes();
    compute_own_terms(side, s == 0);
  }
}

void PairForm::compute_own_terms(Side& side, bool with_bias) const {
  std::vector<const float*> own_layer;
  for (Index i = 0; i < side.width; ++i) {
    for (Index j = i; j < side.width; ++j) own_layer.push_back(weights(side.offset + i, side.offset + j));
    own_layer.push_back(weights(side.offset + i, width_));
  }
  if (with_bias) own_layer.push_back(weights(width_, width_));
  side.own.reshape(side.individuals.height(), layer_.width());
  constexpr std::size_t part = 128;
  const RowList individuals = side.individuals.rows();
  for_each_index((individuals.size() + part - 1) / part, [&](std::size_t index) {
    const std::size_t first = index * part, count = std::min(part, individuals.size() - first);
    apply_layer(own_layer, layer_.width(), individuals.subspan(first, count), side.width, false,
                side.own.rows().subspan(first, count));
  });
}

/// Row k of an individual's part of `mixed_` multiplies the other's feature k, and the rows after those the inputs.
void PairEvaluator::mix(std::size_t side, Index first) {
  const PairForm::Side &held = form_.sides_[side], &other = form_.sides_[1 - side];
  const Index depth = other.width + form_.inputs_;
  first_mixed_ = first;
  mixed_count_ = std::min(mixed_at_once, held.individuals.height() - first);
  mixed_.reshape(mixed_count_ * depth, form_.layer_.width());
  std::vector<const float*> weights;
  std::vector<float*> out(mixed_count_);
  for (Index k = 0; k < depth; ++k) {
    const bool is_input = k >= other.width;
    const Index in_v = is_input ? held.width + k : other.offset + k;
    weights.clear();
    for (Index i = 0; i < held.width; ++i) weights.push_back(form_.weights(held.offset + i, in_v));
    if (is_input) weights.push_back(form_.weights(in_v, form_.width_));
    for (Index i = 0; i < mixed_count_; ++i) out[i] = mixed_[i * depth + k];
    multiply({held.individuals.rows().subspan(first, mixed_count_), weights}, out, mixed_.width());
  }
}

/// Lists the rows that go with `multipliers`.
void PairEvaluator::hold(std::size_t side, Index position) {
  if (side == held_side_ && position == held_) return;
  if (side != held_side_ || position < first_mixed_ || position >= first_mixed_ + mixed_count_) mix(side, position);
  held_side_ = side;
  held_ = position;
  const PairForm::Side& other = form_.sides_[1 - side];
  const Index inputs = form_.inputs_, first_input = form_.width_ - inputs;
  const RowList mixed = mixed_.rows().subspan((position - first_mixed_) * (other.width + inputs));
  right_.assign(mixed.begin(), mixed.begin() + other.width);
  right_.push_back(form_.sides_[side].own[position]);
  for (Index j = 0; j < inputs; ++j) {
    for (Index k = 0; k < other.width; ++k) right_.push_back(form_.weights(other.offset + k, first_input + j));
    right_.push_back(mixed[other.width + j]);
    for (Index k = 0; k <= j; ++k) right_.push_back(form_.weights(first_input + k, first_input + j));
  }
}

/// [b; 1], then for each input s_j the products s_j [b; 1; s_0 .. s_j].
const float* PairEvaluator::multipliers(const PairForm::Side& other, Index position, const float* inputs, Index slot) {
  const float* b = other.individuals[position];
  if (form_.inputs_ == 0) return b;
  multipliers_.reshape(pairs_at_once, static_cast<Index>(right_.size()));
  float* out = std::copy_n(b, other.width + 1, multipliers_[slot]);
  for (Index j = 0; j < form_.inputs_; ++j) {
    for (Index k = 0; k <= other.width; ++k) *out++ = inputs[j] * b[k];
    for (Index k = 0; k <= j; ++k) *out++ = inputs[j] * inputs[k];
  }
  return multipliers_[slot];
}

void PairEvaluator::evaluate(const std::array<std::span<const std::uint32_t>, 2>& pairs, const Block::Matrix& inputs,
                             std::span<double> degrees) {
  const std::size_t side = count_changes(pairs[0]) <= count_changes(pairs[1]) ? 0 : 1;
  const PairForm::Side& other = form_.sides_[1 - side];
  std::array<const float*, pairs_at_once> left{}, start{};
  for (std::size_t first = 0; first < degrees.size(); first += pairs_at_once) {
    const std::size_t count = std::min(pairs_at_once, degrees.size() - first);
    const std::span held = pairs[side].subspan(first), moving = pairs[1 - side].subspan(first);
    units_.reshape(static_cast<Index>(count), form_.layer_.width());
    for (std::size_t begin = 0, end = 0; begin < count; begin = end) {
      hold(side, held[begin]);
      for (; end < count && held[end] == held[begin]; ++end) {
        left[end - begin] = multipliers(other, moving[end], inputs.data() + (first + end) * form_.inputs_, end);
        start[end - begin] = other.own[moving[end]];
      }
      const std::size_t run = end - begin;
      multiply({RowList(left).first(run), right_, RowList(start).first(run), true}, units_.rows().subspan(begin, run),
               units_.width());
    }
    if (form_.is_encoded_) {
      form_.decoder_.decode(units_.rows(), activations_, degrees.subspan(first, count));
    } else {
      form_.decoder_.read_out(units_.rows(), degrees.subspan(first, count));
    }
  }
}

}  // namespace ceptor::tensor
