#include "neural/recognition/cross_validation.hpp"

#include <map>

#include "support/parallel.hpp"

namespace ceptor::neural {
namespace {

/// Each fold costs one more fit. With eight, a fit has seven eighths of the data, and is hardly worse than the whole.
constexpr std::size_t most_folds = 8;

/// Groups are dealt out in turn, class after class, so that each class is spread over the folds.
std::map<std::uint64_t, std::size_t> deal_groups(std::span<const ClassSample> samples) {
  std::map<std::uint64_t, std::size_t> folds;
  for (const ClassSample& sample : samples) {
    for (const std::uint64_t group : sample.groups) {
      if (group != unknown_group) folds.try_emplace(group, folds.size() % most_folds);
    }
  }
  return folds;
}

}  // namespace

std::vector<std::vector<Evidence>> cross_validate(const Encoder& encoder, std::span<const CodeSums> sums,
                                                  std::span<const ClassSample> samples, const Monitor& monitor) {
  const std::map<std::uint64_t, std::size_t> folds = deal_groups(samples);
  std::vector<std::vector<Evidence>> evidence;
  for (const ClassSample& sample : samples) evidence.emplace_back(sample.size());

  for_each_index(std::min(folds.size(), most_folds), monitor, "leaving groups out", [&](std::size_t fold) {
    std::vector<CodeSums> rest;
    for (const CodeSums& code : sums) rest.push_back({code.aperture, std::vector<ClassSums>(samples.size())});
    std::vector<Coded> held_out;
    std::vector<Evidence*> results;
    for (std::size_t k = 0; k < samples.size(); ++k) {
      Eigen::MatrixXf kept = Eigen::MatrixXf::Zero(encoder.dimension(), samples[k].codes.cols() + 1);
      Eigen::Index count = 0;
      for (Eigen::Index i = 0; i < samples[k].codes.cols(); ++i) {
        if (const auto found = folds.find(samples[k].groups[i]); found != folds.end() && found->second == fold) {
          held_out.push_back({samples[k].codes.col(i).data()});
          results.push_back(&evidence[k][i]);
        } else {
          kept.col(count++) = samples[k].codes.col(i);
        }
      }
      // A class that has lost all its members keeps one code of zeros, and explains nothing.
      kept.conservativeResize(Eigen::NoChange, std::max<Eigen::Index>(count, 1));
      for (std::size_t c = 0; c < rest.size(); ++c) rest[c].classes[k].add(encoder.part(kept, c));
    }
    EvidenceModel(rest, {}).weigh(encoder, held_out, {},
                                  [&](std::size_t i, Evidence one) { *results[i] = std::move(one); });
  });
  return evidence;
}

}  // namespace ceptor::neural
