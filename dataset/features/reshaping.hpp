// The options that change a table's features: `vectors`, `incomplete`, `normalise` and `spread`, in that order.
#pragma once

#include "dataset/features/feature_frames.hpp"
#include "dataset/readers/read.hpp"

namespace ceptor {

const Column& column_in(const Dataset::Parts& parts, const ColumnName& name);

void reshape(Dataset::Parts& parts, std::vector<Feature>& features, const DataOptions& options);

}  // namespace ceptor
