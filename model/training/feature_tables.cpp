#include "model/training/feature_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "dataset/feature_schema.hpp"
#include "support/parallel.hpp"

namespace ceptor::model::training {

const Matrix& FeatureTables::features(std::size_t map, const std::shared_ptr<const Dataset>& dataset, Rows rows,
                                      const Place& asked_at) {
  const tensor::FeatureMap& feature_map = learned_.maps[map];
  Table& table = tables_[{map, dataset}];
  table.features.resize(static_cast<Index>(dataset->size()), feature_map.width());
  table.is_known.resize(dataset->size());
  std::vector<Row> unknown;
  std::ranges::copy_if(rows, std::back_inserter(unknown), [&](Row row) { return !table.is_known[row]; });
  unknown = distinct_rows(unknown);
  dataset->require_frames(unknown, asked_at);
  const std::vector<Frames> frames = FeatureSchema{feature_map.has_sequences(), feature_map.channels()}.frames(
      *dataset, unknown, fmt::format("the predicate or function at {}:{}", asked_at.file(), asked_at.line()));
  for_each_index(unknown.size(), [&](std::size_t i) { table.features.row(unknown[i]) = feature_map.apply(frames[i]); });
  for (const Row row : unknown) {
    if (!table.features.row(row).allFinite()) {
      throw InputError(dataset->path(), dataset->line(row), "this individual's values are too large to compute with");
    }
    table.is_known[row] = true;
  }
  return table.features;
}

std::vector<Row> distinct_rows(Rows rows) {
  std::vector<Row> distinct(rows.begin(), rows.end());
  // A tuple's first variable comes in long runs, which need not be sorted.
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  std::ranges::sort(distinct);
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  return distinct;
}

Matrix gather(const Matrix& table, Rows rows) {
  Matrix result(rows.size(), table.cols());
  for (Index i = 0; i < result.rows(); ++i) result.row(i) = table.row(rows[i]);
  return result;
}

}  // namespace ceptor::model::training
