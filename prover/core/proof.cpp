#include "prover/core/proof.hpp"

#include <algorithm>

namespace ceptor {

std::optional<ConceptorClass> class_named(std::string_view name) {
  const auto* const found = std::find(class_names.begin(), class_names.end(), name);
  if (found == class_names.end()) return std::nullopt;
  return static_cast<ConceptorClass>(found - class_names.begin());
}

}  // namespace ceptor
