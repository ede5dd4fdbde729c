// For `discover`: what the supported branches of a tree of conceptors say, as axioms on distances.
#include "engine/branches.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "logic/syntax/printer.hpp"
#include "model/settings.hpp"
#include "statistics/tree.hpp"
#include "support/parallel.hpp"

namespace ceptor::engine {

// A branch says that its two sides are nearer to each other than to the rest. The axiom takes the member of each side
// for which that is shown best, against the nearest outsider.
std::vector<DiscoveredAxiom> supported_branches(model::Model& model, const std::vector<std::string>& conceptors,
                                                std::uint64_t seed) {
  std::vector<std::string> names;
  std::vector<statistics::UnitSet> sets;
  for (const std::string& name : conceptors) {
    if (!model.has_units(name) || model.units(name).size() < statistics::least_units) continue;
    names.push_back(name);
    sets.push_back(model.units(name));
  }
  if (names.size() < 3) return {};
  const Theory& theory = model.theory();
  const double confidence =
      model::confidence_of(theory.declaration(theory.spaces, model.conceptor(names[0]).space->name()));
  const std::size_t count = names.size();
  std::vector<std::vector<statistics::Estimate>> apart(count, std::vector<statistics::Estimate>(count));
  Eigen::MatrixXd distances = Eigen::MatrixXd::Zero(std::ssize(names), std::ssize(names));
  for_each_index(count, [&](std::size_t a) {
    for (std::size_t b = 0; b < a; ++b) {
      apart[a][b] = apart[b][a] = statistics::distance(sets[a], sets[b], confidence);
      distances(a, b) = distances(b, a) = apart[a][b].value;
    }
  });

  std::vector<DiscoveredAxiom> axioms;
  std::vector<std::vector<std::size_t>> nodes;
  for (std::size_t set = 0; set < count; ++set) nodes.push_back({set});
  for (const statistics::Merge& merge : statistics::bootstrapped_tree(sets, distances, seed)) {
    std::vector<std::size_t> members = nodes[merge.left];
    members.insert(members.end(), nodes[merge.right].begin(), nodes[merge.right].end());
    double best_gap = 0;
    DiscoveredAxiom best;
    for (const auto& [own, other] : {std::pair(merge.left, merge.right), std::pair(merge.right, merge.left)}) {
      for (const std::size_t a : nodes[own]) {
        std::optional<std::size_t> outsider;
        for (std::size_t c = 0; c < count; ++c) {
          if (std::ranges::count(members, c) == 0 && (!outsider || apart[a][c].low < apart[a][*outsider].low))
            outsider = c;
        }
        const std::size_t b = std::ranges::min(nodes[other], {}, [&](std::size_t one) { return apart[a][one].high; });
        if (!outsider || apart[a][*outsider].low - apart[a][b].high <= best_gap) continue;
        best_gap = apart[a][*outsider].low - apart[a][b].high;
        best = {fmt::format("{}_nearer_{}", names[a], names[b]),
                fmt::format("distance({0}, {1}) < distance({0}, {2})", print_name(names[a]), print_name(names[b]),
                            print_name(names[*outsider]))};
      }
    }
    if (merge.support >= confidence && best_gap > 0) axioms.push_back(std::move(best));
    nodes.push_back(std::move(members));
  }
  return axioms;
}

}  // namespace ceptor::engine
