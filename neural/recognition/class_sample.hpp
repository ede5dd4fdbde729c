// The individuals that a recogniser keeps: to be calibrated on again when more are enrolled, and for sets to be
// compared with.
#pragma once

#include <span>

#include "neural/recognition/classification.hpp"

namespace ceptor::neural {

/// The group of an individual in a model of format 1, which did not record it.
inline constexpr std::uint64_t unknown_group = 0;

struct ClassSample {
  Eigen::MatrixXf codes;
  std::vector<std::uint64_t> groups;     ///< A hash for each column. An independent individual has its fingerprint.
  std::vector<Classification> readings;  ///< For each column, with its whole group left out.

  std::size_t size() const { return groups.size(); }
  /// The number of known groups.
  std::size_t group_count() const;

  /// Keeps at most `limit` columns, evenly spaced over the `count` individuals that it stands for and those of `more`.
  void merge(std::size_t count, const ClassSample& more, std::size_t limit);

  template <class Archive>
  void store(Archive& archive) {
    archive(codes);
    if (archive.format() > 1) return archive(groups, readings);
    groups.assign(codes.rows() > 0 ? codes.cols() : 0, unknown_group);
    readings.resize(groups.size());
  }
  bool is_consistent() const { return std::ssize(groups) == codes.cols() && readings.size() == groups.size(); }
};

}  // namespace ceptor::neural
