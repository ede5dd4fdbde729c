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

void FeatureSchema::require(const Dataset& dataset, std::string_view learner) const {
  const FeatureSchema found = of(dataset);
  const auto [own, wanted] = std::ranges::mismatch(found.channels, channels, {}, lower_case, lower_case);
  const bool has_own = own != found.channels.end(), has_wanted = wanted != channels.end();
  if (found.is_sequence == is_sequence && !has_own && !has_wanted) return;
  const std::string first =
      has_own && has_wanted ? fmt::format("; {} stands where {} should", quote(*own), quote(*wanted)) : "";
  throw InputError(dataset.path(), fmt::format("it has {}, but {} was learned from {}{}", describe_schema(found),
                                               learner, describe_schema(*this), first));
}

}  // namespace ceptor
