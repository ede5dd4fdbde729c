#include "dataset/feature_schema.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"

namespace ceptor {
namespace {

std::string describe_schema(const FeatureSchema& schema) {
  return fmt::format("{} of {} ({})", schema.is_sequence ? "sequences" : "rows",
                     counted(schema.channels.size(), schema.is_sequence ? "channel" : "feature"),
                     listed(schema.channels, 4));
}

}  // namespace

std::vector<Frames> FeatureSchema::frames(const Dataset& dataset, Rows rows, std::string_view learner) const {
  const FeatureSchema found = of(dataset);
  const auto [own, wanted] = std::ranges::mismatch(found.channels, channels, {}, lower_case, lower_case);
  const bool has_own = own != found.channels.end(), has_wanted = wanted != channels.end();
  // Asked first, since the values of a text must agree in case too.
  const bool is_same_kind = found.is_sequence == is_sequence;
  const FrameSource* lined_up = is_same_kind && found.channels != channels ? dataset.lined_up(channels) : nullptr;
  if (lined_up != nullptr || (is_same_kind && !has_own && !has_wanted)) {
    std::vector<Frames> all;
    all.reserve(rows.size());
    for (const Row row : rows) all.push_back(lined_up != nullptr ? lined_up->frames(row) : dataset.frames(row));
    return all;
  }
  const std::string first =
      has_own && has_wanted ? fmt::format("; {} stands where {} should", quote(*own), quote(*wanted)) : "";
  throw InputError(dataset.path(), fmt::format("it has {}, but {} was learned from {}{}", describe_schema(found),
                                               learner, describe_schema(*this), first));
}

}  // namespace ceptor
