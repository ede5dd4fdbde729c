#include "logic/eval/inclusions.hpp"

#include <algorithm>

#include "dataset/names.hpp"
#include "logic/eval/terms.hpp"

namespace ceptor {
namespace {

InclusionTable::Pair compare_conceptors(eval::TermEvaluator& terms, const std::string& row, const std::string& column) {
  const Expr both = node(Op::Meet, {leaf(Op::Conceptor, row), leaf(Op::Conceptor, column)});
  const eval::Shape shape = terms.shape(both);
  const auto inclusion = terms.inclusion(both.args[0], both.args[1], shape);
  if (!shape.caveats.faint_conceptors.empty() || !shape.caveats.uncalibrated_spaces.empty())
    return {inclusion.fuzzy.value};
  return {inclusion.fuzzy.value, clearly_holds(inclusion), clearly_holds(terms.inclusion(both, leaf(Op::Zero), shape))};
}

}  // namespace

std::vector<std::string> conceptors_with_data(const Theory& theory) {
  std::vector<std::string> names;
  for (const auto& [name, symbol] : theory.conceptors) {
    const Statement& statement = theory.statements[symbol.statement];
    if (statement.as<LearnedConceptor>() != nullptr || statement.as<GivenConceptor>() != nullptr) names.push_back(name);
  }
  std::sort(names.begin(), names.end(), [&](const std::string& a, const std::string& b) {
    const std::size_t first = theory.conceptors.at(a).statement, second = theory.conceptors.at(b).statement;
    return first != second ? first < second : natural_less(a, b);
  });
  return names;
}

std::vector<InclusionTable> inclusion_tables(Grounding& grounding, const std::vector<std::string>& conceptors,
                                             const Monitor& monitor) {
  std::vector<InclusionTable> tables;
  std::map<std::pair<const Space*, Eigen::Index>, std::size_t> table_of;
  for (const std::string& name : conceptors) {
    const GroundConceptor& ground = grounding.conceptor(name);
    const auto [entry, is_new] = table_of.try_emplace({ground.space, ground.value.dimension()}, tables.size());
    if (is_new) tables.push_back({ground.space != nullptr ? ground.space->name() : ""});
    tables[entry->second].names.push_back(name);
  }
  eval::TermEvaluator terms(grounding, true);
  double done = 0;
  for (InclusionTable& table : tables) {
    for (const std::string& row : table.names) {
      monitor.check();
      monitor.progress("comparing conceptors", done++ / static_cast<double>(conceptors.size()), {});
      table.pairs.emplace_back();
      for (const std::string& column : table.names)
        table.pairs.back().push_back(compare_conceptors(terms, row, column));
    }
  }
  return tables;
}

}  // namespace ceptor
