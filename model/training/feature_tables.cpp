#include "model/training/feature_tables.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "support/hash.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace ceptor::training {
namespace {

void require_same_features(const tensor::FeatureMap& map, const Dataset& dataset, const Place& asked_at) {
  const std::vector<std::string> channels = dataset.channel_names();
  const auto describe = [](bool has_sequences, const std::vector<std::string>& names) {
    return fmt::format("{} of {}", has_sequences ? "sequences" : "rows", listed(names));
  };
  if (dataset.has_sequences() != map.has_sequences() ||
      !std::ranges::equal(channels, map.channels(), {}, lower_case, lower_case)) {
    throw InputError(
        asked_at,
        fmt::format("this was learned from {}, but {} has {}", describe(map.has_sequences(), map.channels()),
                    printable(dataset.path().filename().string()), describe(dataset.has_sequences(), channels)));
  }
}

}  // namespace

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
  require_same_features(feature_map, *dataset, asked_at);
  for_each_index(unknown.size(), [&](std::size_t i) {
    table.features.row(unknown[i]) = feature_map.apply(dataset->frames(unknown[i]));
  });
  for (const Row row : unknown) {
    if (!table.features.row(row).allFinite()) {
      throw InputError(dataset->path(), dataset->line(row), "this individual's values are too large to compute with");
    }
    table.is_known[row] = true;
  }
  return table.features;
}

std::uint64_t fingerprint_of(const Dataset& dataset, Row row) {
  const std::span<const double> values = dataset.frames(row).values;
  return 3 * hash_of(dataset.id(row)) + hash_of({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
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

}  // namespace ceptor::training
