#include "neural/recognition/evidence.hpp"

#include <algorithm>
#include <cmath>

#include "support/parallel.hpp"

namespace ceptor::neural {
namespace {

/// Individuals are weighed in blocks of one width, padded if need be, so that each sees the same arithmetic.
constexpr Eigen::Index reading_block = 128;

int position_of_greatest(const Eigen::ArrayXd& values) {
  int position = 0;
  values.maxCoeff(&position);
  return position;
}

}  // namespace

EvidenceModel::EvidenceModel(std::span<const CodeSums> sums, const Monitor& monitor)
    : conceptors_(sums.size()), classes_(std::ssize(sums.front().classes)) {
  for_each_index(sums.size(), monitor, "forming conceptors",
                 [&](std::size_t c) { conceptors_[c] = ClassConceptors(sums[c].classes, sums[c].aperture); });
}

void EvidenceModel::weigh(const Encoder& encoder, std::span<const Coded> individuals, const Monitor& monitor,
                          const std::function<void(std::size_t index, Evidence evidence)>& take) const {
  const Eigen::Index count = std::ssize(conceptors_);
  // Standardised codes count in the probabilities alone. They are scaled to the training individuals, so they would
  // make any new one look stranger than those.
  const auto plain = static_cast<Eigen::Index>(encoder.plain_code_count());
  const std::size_t blocks = (individuals.size() + reading_block - 1) / reading_block;
  for_each_index(blocks, monitor, "weighing evidence", [&](std::size_t index) {
    const Eigen::Index first = static_cast<Eigen::Index>(index) * reading_block;
    const Eigen::Index width = std::min(reading_block, std::ssize(individuals) - first);
    Eigen::MatrixXf block = Eigen::MatrixXf::Zero(encoder.dimension(), reading_block);
    std::vector<int> own(reading_block, no_class);
    for (Eigen::Index i = 0; i < width; ++i) {
      std::copy_n(individuals[first + i].codes, block.rows(), block.col(i).data());
      own[i] = individuals[first + i].own_class;
    }

    std::vector<Eigen::MatrixXf> figures(width, Eigen::MatrixXf(classes_, kinds_per_code * count));
    Eigen::ArrayXXd positive = Eigen::ArrayXXd::Zero(classes_, reading_block), negative = positive;
    const auto logarithm = [](double value) { return static_cast<float>(std::log(value)); };
    for (Eigen::Index c = 0; c < count; ++c) {
      const CodeEvidence weighed = conceptors_[c].weigh(encoder.part(block, c), own);
      if (c < plain) {
        positive += conceptors_[c].positive_evidence(weighed);
        negative += conceptors_[c].negative_evidence(weighed);
      }
      for (Eigen::Index i = 0; i < width; ++i) {
        figures[i].col(c) = -weighed.residual.col(i).unaryExpr(logarithm);
        figures[i].col(count + c) = weighed.exclusive.col(i).unaryExpr(logarithm);
        figures[i].col(2 * count + c) = weighed.regression.col(i).cast<float>();
      }
    }
    for (Eigen::Index i = 0; i < width; ++i) {
      Classification reading{.own_class = own[i],
                             .by_positive = position_of_greatest(positive.col(i)),
                             .by_negative = position_of_greatest(negative.col(i)),
                             .by_combined = position_of_greatest(positive.col(i) + negative.col(i)),
                             .strangeness = -figures[i].leftCols(plain).rowwise().mean()};
      take(first + i, {std::move(figures[i]), std::move(reading)});
    }
  });
}

}  // namespace ceptor::neural
