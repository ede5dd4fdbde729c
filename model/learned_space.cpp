#include "model/learned_space.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "logic/syntax/printer.hpp"
#include "support/text.hpp"

namespace ceptor::model {

void refuse_relabelling(const Dataset& dataset, Row row, const std::string& earlier) {
  throw InputError(
      dataset.path(), dataset.line(row),
      fmt::format(
          "the model has this individual under {}; to correct a label, learn the model again from the corrected data",
          quote(earlier)));
}

FeatureSchema LearnedSpace::form_of(const Subset& training) const {
  const DataRef& data = declaration().data;
  if (training.rows.empty()) {
    throw InputError(data.place, fmt::format("{} has no individuals to learn from", quote(print(data))));
  }
  training.dataset->require_frames(training.rows, data.place);
  return FeatureSchema::of(*training.dataset);
}

std::vector<Frames> LearnedSpace::frames_of(const Dataset& dataset, Rows rows, const FeatureSchema& form) const {
  dataset.require_frames(rows, statement_.place);
  return form.frames(dataset, rows, "the space " + quote(name()));
}

const Column* LearnedSpace::labels(const Dataset& dataset) const {
  const std::string& by = declaration().by;
  return !by.empty() && dataset.has_column(by) ? &dataset.column(by, {}) : nullptr;
}

}  // namespace ceptor::model
