// Datasets as plain values that tests can compare.
#pragma once

#include "dataset/readers/read.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor::testing {

using Texts = std::vector<std::string>;
using Numbers = std::vector<double>;

inline Texts texts_of(const std::shared_ptr<const Dataset>& dataset, std::string_view name) {
  const Column& column = dataset->column(name, {});
  const std::vector<Row> rows = whole(dataset).rows;
  column.require_text(rows);
  Texts texts;
  for (const Row row : rows) texts.emplace_back(column.text(row));
  return texts;
}

inline Numbers numbers_of(const std::shared_ptr<const Dataset>& dataset, std::string_view name) {
  const std::span<const double> numbers = dataset->column(name, {}).numbers(whole(dataset).rows);
  return {numbers.begin(), numbers.end()};
}

inline Relation relation_in(const std::filesystem::path& path, const std::vector<const Subset*>& domains) {
  return DataReader(open_data_file(path), {}).relation(domains, {});
}

inline Numbers frames_of(const std::shared_ptr<const Dataset>& dataset, Row row) {
  dataset->require_frames({&row, 1}, {});
  const std::span<const double> values = dataset->frames(row).values;
  return {values.begin(), values.end()};
}

}  // namespace ceptor::testing
