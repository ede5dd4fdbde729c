#include "logic/eval/context.hpp"

#include <fmt/format.h>

#include "logic/eval/instances.hpp"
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

const double* Context::numbers(const Column& column, const Subset& range) {
  const double*& known = numbers_[{&column, &range}];
  if (known == nullptr) known = column.numbers(range.rows).data();
  return known;
}

const std::uint32_t* Context::codes(const Column& column, const Subset& range, bool allows_missing) {
  if (!allows_missing && !complete_.contains({&column, &range})) {
    column.require_text(range.rows);
    complete_.emplace(&column, &range);
  }
  std::vector<std::uint32_t>& known = codes_[&column];
  for (Row row = known.size(); row < range.dataset->size(); ++row) known.push_back(code(column.text(row)));
  return known.data();
}

std::uint32_t Context::code(std::string_view text) {
  return dictionary_.try_emplace(std::string(text), static_cast<std::uint32_t>(dictionary_.size())).first->second;
}

}  // namespace ceptor::eval
