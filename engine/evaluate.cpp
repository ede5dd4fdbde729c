#include "engine/evaluate.hpp"

#include <algorithm>
#include <functional>

#include "engine/load.hpp"
#include "logic/algebra/threshold.hpp"
#include "logic/syntax/parser.hpp"

namespace ceptor {

std::variant<Degree, Listing> evaluate(const Inputs& inputs, const std::string& query) {
  const Query parsed = parse_query(query);
  const std::unique_ptr<Model> model = load_model(inputs);
  const Expr formula = resolve_formula(parsed.formula, model->theory());
  const Logic logic = model->theory().last_logic();
  if (!parsed.lists_instances) return degree_of(*model, formula, logic, inputs.monitor);
  return list_instances(*model, formula, {formula.body()}, logic, inputs.monitor);
}

Score evaluate_against(const Inputs& inputs, const std::string& query, const std::string& truth, double threshold) {
  const Query parsed = parse_query(query);
  if (!parsed.lists_instances) {
    throw InputError(parsed.formula.place,
                     "--against scores instances, so this must start with a binding, as in `x in D: P(x)`");
  }
  const std::unique_ptr<Model> model = load_model(inputs);
  const Expr formula = resolve_formula(parsed.formula, model->theory());
  const Expr reference = resolve_formula(parse_expression(truth, "--against"), model->theory(), formula.variables);
  const Listing listing =
      list_instances(*model, formula, {formula.body(), reference}, model->theory().last_logic(), inputs.monitor);
  return score(listing.degrees[0], listing.degrees[1], threshold);
}

Score score(std::span<const double> degrees, std::span<const double> truths, double threshold) {
  std::vector<std::pair<double, bool>> ranked;
  for (std::size_t i = 0; i < degrees.size(); ++i) ranked.emplace_back(degrees[i], truths[i] >= above_half);
  std::sort(ranked.begin(), ranked.end(), std::greater());
  Score result{ranked.size()};
  double precisions = 0, hits = 0;
  for (std::size_t start = 0, end = 0; start < ranked.size(); start = end) {
    std::size_t found = 0;
    for (; end < ranked.size() && ranked[end].first == ranked[start].first; ++end) found += ranked[end].second ? 1 : 0;
    result.positives += found;
    precisions += static_cast<double>(found) * static_cast<double>(result.positives) / static_cast<double>(end);
    if (ranked[start].first <= threshold) continue;
    result.predicted = end;
    hits = static_cast<double>(result.positives);
  }
  if (result.predicted > 0) result.precision = hits / static_cast<double>(result.predicted);
  if (result.positives > 0) {
    result.average_precision = precisions / static_cast<double>(result.positives);
    result.recall = hits / static_cast<double>(result.positives);
  }
  return result;
}

}  // namespace ceptor
