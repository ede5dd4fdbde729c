#include "logic/eval/context.hpp"

#include <fmt/format.h>

#include "logic/eval/instances.hpp"
#include "logic/eval/planner/binding.hpp"
#include "support/text.hpp"

namespace ceptor::eval {

const Subset& Context::individual(const Expr& name) {
  const Statement& statement = theory().declaration(theory().individuals, name.text);
  if (statement.as<NamedIndividual>() == nullptr) {
    throw Ungrounded(name.place,
                     fmt::format("{} is a given vector, which has memberships but no data", shorten(name.text)));
  }
  return remember(individuals, {name.text}, [&] { return range_of_individual(*grounding_, statement); });
}

// The grounding has the subsets already. They are selected again here for the near spellings in their conditions.
const Subset& Context::data(const std::string& name, const Place& place) {
  const Subset& given = grounding_->data({name, {}, place});
  const auto parent_of = [&](const std::string& data) {
    return theory().declaration(theory().data, data).as<DataSubset>();
  };
  if (!theory().data.contains(name) || parent_of(name) == nullptr) return given;
  std::vector<std::string> lineage{name};
  while (!subsets_.contains({lineage.back()}) && parent_of(lineage.back()) != nullptr) {
    lineage.push_back(parent_of(lineage.back())->data.name);
  }
  const Subset* kept = nullptr;
  for (; !lineage.empty(); lineage.pop_back()) {
    const DataSubset* subset = parent_of(lineage.back());
    kept = remember(subsets_, {lineage.back()}, [&] {
      if (subset == nullptr) return &grounding_->data({lineage.back(), {}, place});
      caveats.merge(subsets_.at({subset->data.name}).second);
      if (!subset->data.condition) return kept;
      for (const Expr* conjunct : conjuncts(*subset->data.condition))
        kept = &narrow(*this, {"", kept}, *conjunct, Logic::Goedel).kept;
      return kept;
    });
  }
  return merges_spellings ? *kept : given;
}

}  // namespace ceptor::eval
