// Individuals of one group (one animal, one talker) are not independent, so they are left out together.
#pragma once

#include "neural/recognition/class_sample.hpp"
#include "neural/recognition/evidence.hpp"

namespace ceptor::neural {

/// For each class and each column of its sample, the evidence of conceptors that were learned from the samples without
/// that column's group, at the apertures of `sums`. A column of an unknown group is never left out, and has none.
std::vector<std::vector<Evidence>> cross_validate(const Encoder& encoder, std::span<const CodeSums> sums,
                                                  std::span<const ClassSample> samples, const Monitor& monitor);

}  // namespace ceptor::neural
