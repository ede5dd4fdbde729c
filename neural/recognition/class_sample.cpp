#include "neural/recognition/class_sample.hpp"

#include <algorithm>
#include <unordered_set>

namespace ceptor::neural {

std::size_t ClassSample::group_count() const {
  const std::unordered_set distinct(groups.begin(), groups.end());
  return distinct.size() - distinct.count(unknown_group);
}

void ClassSample::merge(std::size_t count, const ClassSample& more, std::size_t limit) {
  if (more.size() == 0 && size() <= limit) return;
  if (size() + more.size() <= limit) count = size();
  const std::size_t total = count + more.size(), kept = std::min(total, limit);
  std::vector<std::size_t> chosen;  // Of this sample's columns, followed by those of `more`.
  for (std::size_t i = 0; i < kept; ++i) {
    const std::size_t position = i * total / kept;
    chosen.push_back(position < count ? position * size() / count : size() + position - count);
  }
  chosen.erase(std::unique(chosen.begin(), chosen.end()), chosen.end());
  ClassSample merged{Eigen::MatrixXf(std::max(codes.rows(), more.codes.rows()), chosen.size())};
  for (const std::size_t column : chosen) {
    const ClassSample& source = column < size() ? *this : more;
    const std::size_t at = column < size() ? column : column - size();
    merged.codes.col(std::ssize(merged.groups)) = source.codes.col(static_cast<Eigen::Index>(at));
    merged.groups.push_back(source.groups[at]);
    merged.readings.push_back(source.readings[at]);
  }
  *this = std::move(merged);
}

}  // namespace ceptor::neural
