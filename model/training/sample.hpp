// The instances of a quantifier in training: a pool that is drawn once, and each step's batch from it. An outermost
// quantifier goes round its shuffled pool; an inner one takes all that belong to the outer batch.
#pragma once

#include <cstdint>
#include <numeric>
#include <optional>
#include <vector>

#include "logic/eval/instances.hpp"

namespace ceptor::model::training {

class Sample {
 public:
  using Indices = std::vector<std::uint32_t>;

  /// Of no variables: the one empty instance.
  Sample() : batch_{0} {}

  /// `is_partial` says that the pool is not all instances.
  Sample(Instances pool, bool is_partial, std::size_t batch_size, Random& random)
      : pool_(std::move(pool)), is_partial_(is_partial), batch_size_(batch_size), order_(pool_.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    for (std::size_t i = order_.size(); i > 1; --i) std::swap(order_[i - 1], order_[random.index(i)]);
  }

  Sample(const Sample& outer, InnerInstances inner)
      : outer_(&outer), pool_(std::move(inner.instances)), first_(outer.pool().size() + 1) {
    for (const std::uint32_t instance : inner.outer) ++first_[instance + 1];
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
  }

  const Instances& pool() const { return pool_; }
  /// Indices into the pool.
  const Indices& batch() const { return batch_; }
  /// Where each outer instance's part of the batch starts, and then where the last one ends.
  const Indices& groups() const { return groups_; }
  /// Whether other instances should be drawn.
  bool is_spent() const { return is_partial_ && drawn_ >= order_.size(); }

  /// Keeps an instance of the batch in the batches to come: a rare witness would otherwise be lost at once.
  void keep(std::size_t position) { witness_ = batch_[position]; }

  /// Takes the next batch, `scale` times the usual size. An outer sample must advance first.
  void advance(std::size_t scale) {
    batch_.clear();
    groups_.assign(1, 0);
    if (outer_ == nullptr) {
      const std::size_t count = std::min(batch_size_ * scale, order_.size());
      for (std::size_t i = 0; i < count; ++i) batch_.push_back(order_[drawn_++ % order_.size()]);
      if (witness_ && (is_partial_ || count < order_.size())) batch_.push_back(*witness_);
      groups_.push_back(static_cast<std::uint32_t>(batch_.size()));
      return;
    }
    for (const std::uint32_t instance : outer_->batch()) {
      for (std::uint32_t i = first_[instance]; i < first_[instance + 1]; ++i) batch_.push_back(i);
      groups_.push_back(static_cast<std::uint32_t>(batch_.size()));
    }
  }

 private:
  const Sample* outer_ = nullptr;
  Instances pool_;
  bool is_partial_ = false;
  std::size_t batch_size_ = 0, drawn_ = 0;
  Indices order_, first_, batch_, groups_;
  std::optional<std::uint32_t> witness_;
};

}  // namespace ceptor::model::training
