#include "model/learned_space.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "logic/syntax/printer.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

std::string describe_form(const IndividualForm& form) {
  return fmt::format("{} of {} ({})", form.is_sequence ? "sequences" : "rows",
                     counted(form.channels.size(), form.is_sequence ? "channel" : "feature"), listed(form.channels, 4));
}

}  // namespace

IndividualForm LearnedSpace::form_of(const Subset& training) const {
  const DataRef& data = declaration().data;
  if (training.rows.empty()) {
    throw InputError(data.place, fmt::format("{} has no individuals to learn from", quote(print(data))));
  }
  training.dataset->require_frames(training.rows, data.place);
  return {training.dataset->has_sequences(), training.dataset->channel_names()};
}

std::vector<Frames> LearnedSpace::frames_of(const Dataset& dataset, Rows rows, const IndividualForm& form) const {
  dataset.require_frames(rows, statement_.place);
  const IndividualForm found{dataset.has_sequences(), dataset.channel_names()};
  const auto [own, other] = std::ranges::mismatch(found.channels, form.channels, {}, lower_case, lower_case);
  const bool is_own_over = own == found.channels.end(), is_other_over = other == form.channels.end();
  if (found.is_sequence != form.is_sequence || !is_own_over || !is_other_over) {
    const std::string first =
        is_own_over || is_other_over ? "" : fmt::format("; {} stands where {} should", quote(*own), quote(*other));
    throw InputError(dataset.path(), fmt::format("it has {}, but the space {} was learned from {}{}",
                                                 describe_form(found), quote(name()), describe_form(form), first));
  }
  std::vector<Frames> frames;
  frames.reserve(rows.size());
  for (const Row row : rows) frames.push_back(dataset.frames(row));
  return frames;
}

}  // namespace ceptor
