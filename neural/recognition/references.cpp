#include "neural/recognition/references.hpp"

#include <map>
#include <unordered_set>

namespace ceptor::neural {
namespace {

statistics::Scores score_matrices(std::span<const Classification* const> readings,
                                  std::span<const std::size_t> groups) {
  const Eigen::Index classes = readings.front()->strangeness.size(), count = std::ssize(readings);
  statistics::Scores scores{Eigen::MatrixXf(classes, count), Eigen::MatrixXf(classes, count),
                            statistics::numbered(groups)};
  for (Eigen::Index i = 0; i < count; ++i) {
    scores.log_probabilities.col(i) = readings[i]->probabilities.array().log();
    scores.strangeness.col(i) = readings[i]->strangeness;
  }
  return scores;
}

bool has_pure_groups(std::span<const ClassSample> samples) {
  std::map<std::uint64_t, const ClassSample*> owners;
  for (const ClassSample& sample : samples) {
    for (const std::uint64_t group : sample.groups) {
      if (group != unknown_group && owners.try_emplace(group, &sample).first->second != &sample) return false;
    }
  }
  return true;
}

}  // namespace

statistics::Scores scores_of(const ClassifiedSet& set) {
  std::unordered_set<std::uint64_t> seen;
  std::vector<const Classification*> distinct;
  std::vector<std::size_t> groups;
  for (std::size_t i = 0; i < set.readings.size(); ++i) {
    if (!seen.insert(set.readings[i]->fingerprint).second) continue;
    distinct.push_back(set.readings[i]);
    if (!set.groups.empty()) groups.push_back(set.groups[i]);
  }
  return score_matrices(distinct, groups);
}

References::References(std::span<const ClassSample> classes, std::span<const ClassSample> background, bool has_groups) {
  std::vector<const Classification*> readings;
  std::vector<int> sources;
  std::vector<std::size_t> cells;
  std::map<std::pair<int, std::uint64_t>, std::size_t> cell_numbers;
  for (int source = 0; source < std::ssize(classes) + std::ssize(background); ++source) {
    const ClassSample& sample = source < std::ssize(classes) ? classes[source] : background[source - classes.size()];
    for (std::size_t i = 0; i < sample.size(); ++i) {
      if (sample.groups[i] == unknown_group) continue;
      readings.push_back(&sample.readings[i]);
      sources.push_back(source);
      if (has_groups)
        cells.push_back(cell_numbers.try_emplace({source, sample.groups[i]}, cell_numbers.size()).first->second);
    }
  }
  if (readings.empty()) return;
  const statistics::Scores scores = score_matrices(readings, cells);
  by_rows_.emplace(scores, sources, false);
  if (has_groups && has_pure_groups(classes)) by_groups_.emplace(scores, sources, true);
}

}  // namespace ceptor::neural
