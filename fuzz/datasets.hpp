#pragma once

#include <algorithm>
#include <cmath>

#include "dataset/readers/read.hpp"
#include "fuzz/target.hpp"

namespace ceptor::fuzzing {

/// Reads everything that a theory could ask of a dataset.
inline void use_dataset(const Subset& all) {
  const Dataset& dataset = *all.dataset;
  const auto are_finite = [](std::span<const double> values) {
    return std::all_of(values.begin(), values.end(), [](double value) { return std::isfinite(value); });
  };
  for (const Row row : all.rows) require(dataset.find_row(dataset.id(row)) == row, "an id leads back to its row");
  for (const std::string& name : dataset.column_names()) {
    ignoring_refusal([&] { require(!dataset.column(name, {}).values(all.rows).empty(), "a column has values"); });
    ignoring_refusal([&] {
      const std::span<const double> numbers = dataset.column(name, {}).numbers(all.rows);
      require(numbers.size() == dataset.size() && are_finite(numbers), "each row has a finite number");
    });
  }
  dataset.require_frames(all.rows, {});
  for (const Row row : all.rows) {
    require(dataset.frames(row).length() > 0 && are_finite(dataset.frames(row).values), "each row has finite frames");
  }
}

}  // namespace ceptor::fuzzing
