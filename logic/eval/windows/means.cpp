// Means over windows. Differences of running sums would lose small degrees, so the sums of blocks are kept in a tree.
#include "logic/eval/planner/peaks.hpp"
#include "logic/eval/windows/window.hpp"

namespace ceptor::eval {
namespace {

class BlockSums {
 public:
  BlockSums(Accumulator empty, std::vector<double> degrees, std::vector<double> mask)
      : empty_(std::move(empty)),
        degrees_(std::move(degrees)),
        mask_(std::move(mask)),
        tree_(2 * (degrees_.size() / block), empty_) {
    for (std::uint32_t b = 0; b < blocks(); ++b) add_rows({b * block, (b + 1) * block}, tree_[blocks() + b]);
    for (std::size_t node = blocks(); node-- > 1;) {
      tree_[node] = tree_[2 * node];
      tree_[node].merge(tree_[2 * node + 1]);
    }
  }

  double result(const std::vector<Span>& pieces) const {
    Accumulator sum = empty_;
    for (const Span piece : pieces) {
      const Span whole_blocks{(piece.first + block - 1) / block, piece.last / block};
      if (whole_blocks.empty()) {
        add_rows(piece, sum);
        continue;
      }
      add_rows({piece.first, whole_blocks.first * block}, sum);
      for_each_cover(blocks(), whole_blocks, [&](std::size_t node) { sum.merge(tree_[node]); });
      add_rows({whole_blocks.last * block, piece.last}, sum);
    }
    return sum.result();
  }

 private:
  static constexpr std::uint32_t block = 32;

  std::size_t blocks() const { return tree_.size() / 2; }
  void add_rows(Span span, Accumulator& sum) const {
    if (!span.empty()) sum.add({&degrees_[span.first], span.size()}, &mask_[span.first]);
  }

  Accumulator empty_;
  std::vector<double> degrees_, mask_;
  std::vector<Accumulator> tree_;
};

}  // namespace

std::optional<FoldingStep> sliding_mean(Context& context, const Binding& binding, const Window& window,
                                        const Expr& quantifier) {
  const std::vector<std::string> names = free_variables(quantifier.body());
  if (quantifier.aggregator.kind == Aggregator::Kind::Share || !window.tests.empty() ||
      names != std::vector{window.range.name})
    return std::nullopt;
  Binding alone = make_binding(context, {}, {window.range}, nullptr, binding.logic);
  alone.scope.instances = 2 * static_cast<double>(window.rows().size());
  Program program;
  const CompiledQuantifier compiled = compile_quantifier(context, program, alone, quantifier, program.constant(1));
  const auto sums = std::make_shared<std::vector<BlockSums>>();
  std::vector<std::vector<double>> values = evaluate_slots(
      context.monitor, program, compiled.slots(), {{window.rows().begin(), window.rows().end()}}, window.rows().size());
  for (std::size_t f = 0; f < compiled.folds.size(); ++f)
    sums->emplace_back(compiled.folds[f].empty, std::move(values[2 * f]), std::move(values[2 * f + 1]));

  const auto make_kernel = [sums, window = std::make_shared<const Window>(window)]() -> Kernel {
    const auto seeker = std::make_shared<Seeker>(window->seeker());
    return [sums, window, seeker](const Batch& batch, auto /*in*/, auto out) {
      const std::span<const Span> found = seeker->seek(batch);
      std::vector<Span> pieces;
      for (std::size_t i = 0; i < batch.size; ++i) {
        window->cut(found[i], batch, i, pieces);
        for (std::size_t f = 0; f < sums->size(); ++f) out[f][i] = (*sums)[f].result(pieces);
      }
    };
  };
  return FoldingStep{make_kernel, static_cast<Slot>(sums->size()), compiled.fold_of};
}

}  // namespace ceptor::eval
