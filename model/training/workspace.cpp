#include "model/training/workspace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/training/clauses.hpp"
#include "support/text.hpp"

namespace ceptor::model::training {
namespace {

constexpr double most_tensor_weights = 1 << 27U;

void require_room(const Declaration& declaration, Index width) {
  const NetworkSettings& network = *declaration.network;
  // An NTN's weights come with their gradients and the optimiser's two means.
  const double per_tensor = network.encoder ? 1.0 * tensor::monomial_count(width) * network.encoder->units
                                            : 5.0 * width * width * network.hidden;
  const double tensors = network.encoder && network.is_shared ? 1 : declaration.members.size();
  if (per_tensor * tensors <= most_tensor_weights) return;
  throw InputError(declaration.statement->place,
                   fmt::format("with {} features in all, this needs {:.0f} MB of weights, and the limit is 512; lower "
                               "`{}`, or `width` in a `training` statement",
                               width, per_tensor * tensors / (1 << 18U), network.encoder ? "reservoir" : "slices"));
}

}  // namespace

Workspace::Workspace(Grounding& grounding, const Schedule& schedule, Learned& learned, FeatureTables& tables,
                     std::uint64_t seed, const Monitor& monitor)
    : grounding(grounding), schedule(schedule), learned(learned), tables(tables), seed(seed), monitor(monitor) {
  fit_feature_maps();
  for (const auto& [index, declaration] : schedule.declarations()) declare(declaration);
}

Instances Workspace::draw(const Declaration& declaration, const Expr* guard, std::size_t limit) {
  std::vector<Range> ranges;
  for (std::size_t k = 0; k < declaration.domains.size(); ++k) {
    ranges.push_back({declaration.variables[k], &grounding.data(declaration.domains[k])});
  }
  Random random(seed, "instances of " + declaration.members.front().name);
  Instances instances =
      draw_instances(grounding, ranges, guard, declaration.statement->logic, limit, random, monitor.stop);
  if (instances.size() == 0) throw InputError(declaration.statement->place, "there are no instances to learn from");
  return instances;
}

Instances Workspace::draw(const Declaration& declaration, std::size_t limit) {
  return draw(declaration, declaration.guard ? &*declaration.guard : nullptr, limit);
}

/// Only on individuals that some declaration learns from, so that test data leaves no trace.
void Workspace::fit_feature_maps() {
  std::vector<Subset> individuals;
  for (const auto& [index, declaration] : schedule.declarations()) {
    std::vector<Expr> known = declaration.guard ? conjuncts_of(*declaration.guard) : std::vector<Expr>{};
    std::erase_if(known, [&](const Expr& part) { return !schedule.symbols_in(part).empty(); });
    const Expr guard = chain(Op::And, known);
    const Instances instances = draw(declaration, known.empty() ? nullptr : &guard, largest_pool);
    for (std::size_t k = 0; k < instances.ranges.size(); ++k) {
      const std::shared_ptr<const Dataset>& dataset = instances.ranges[k].individuals->dataset;
      const std::vector<Row> rows = distinct_rows(instances.rows[k]);
      dataset->require_frames(rows, declaration.statement->place);
      individual_counts_[&declaration] = std::max(individual_counts_[&declaration], rows.size());
      const auto [entry, is_new] = map_of_.try_emplace(dataset.get(), individuals.size());
      if (is_new) individuals.push_back({dataset, {}});
      std::ranges::copy(rows, std::back_inserter(individuals[entry->second].rows));
    }
  }
  for (Subset& subset : individuals) {
    subset.rows = distinct_rows(subset.rows);
    learned.maps.emplace_back(subset, schedule.recipe().width, seed);
  }
}

void Workspace::declare(const Declaration& declaration) {
  std::vector<std::size_t> maps;
  for (const DataRef& domain : declaration.domains) maps.push_back(map_of_.at(grounding.data(domain).dataset.get()));
  for (const Declaration::Member& member : declaration.members) {
    if (!declaration.network) {
      learned.functions[member.name].maps = maps;
      continue;
    }
    if (&member == &declaration.members.front() || !declaration.network->is_shared) {
      learned.embeddings.push_back(make_embedding(declaration, maps, member.name));
    }
    learned.predicates[member.name].embedding = learned.embeddings.size() - 1;
  }
}

Embedding Workspace::make_embedding(const Declaration& declaration, std::vector<std::size_t> maps,
                                    const std::string& name) const {
  const NetworkSettings& network = *declaration.network;
  const double features_each = static_cast<double>(learned.width(maps)) / static_cast<double>(maps.size());
  Embedding embedding{.maps = std::move(maps), .inputs = static_cast<Index>(network.inputs.size())};
  const Index width = learned.width(embedding.maps) + embedding.inputs;
  require_room(declaration, width);
  const bool is_paper = schedule.recipe().is_paper;
  // The length that an argument's part of v is scaled to. A short one keeps an RWTN's random units from saturating; an
  // NTN's trained units need a longer one to get a gradient.
  const double length = network.encoder ? 0.3 : 1.5;
  const auto gain = static_cast<float>(is_paper ? 0.25 : length / std::sqrt(features_each));
  embedding.shift = is_paper ? 0.5F : 0;
  for (const std::size_t map : embedding.maps) {
    const Eigen::VectorXf varying = learned.maps[map].varying();
    embedding.gains.conservativeResize(embedding.gains.size() + varying.size());
    embedding.gains.tail(varying.size()) = gain * varying.transpose();
  }
  embedding.encoder = network.encoder ? tensor::TensorEncoder(width, *network.encoder, seed, "encoder of " + name)
                                      : tensor::TensorEncoder(width);
  return embedding;
}

Instances Workspace::values_of(const std::vector<Application::Leaf>& leaves, const Instances& instances,
                               const std::vector<std::string>& names) {
  Instances values;
  for (const Application::Leaf& leaf : leaves) {
    const std::string& name = leaf.expr.text;
    values.ranges.push_back({names.empty() ? name : names[values.ranges.size()]});
    if (leaf.expr.op == Op::Variable) {
      std::size_t k = instances.ranges.size() - 1;
      while (instances.ranges[k].name != name) --k;
      values.ranges.back().individuals = instances.ranges[k].individuals;
      values.rows.push_back(instances.rows[k]);
      continue;
    }
    const Statement& statement = schedule.theory().declaration(schedule.theory().individuals, name);
    if (statement.as<NamedIndividual>() == nullptr) {
      throw InputError(leaf.expr.place,
                       fmt::format("{} is a given vector, and only an individual of data has features", quote(name)));
    }
    const Subset& individual = individuals_.try_emplace(name, range_of_individual(grounding, statement)).first->second;
    values.ranges.back().individuals = &individual;
    values.rows.emplace_back(instances.size(), individual.rows.front());
  }
  return values;
}

void Workspace::mark_as_trained_on(std::size_t embedding, const Instances& instances) {
  for (std::size_t k = 0; k < instances.ranges.size(); ++k) {
    const Dataset* dataset = instances.ranges[k].individuals->dataset.get();
    std::vector<bool>& is_marked = marks_[{embedding, dataset}];
    is_marked.resize(dataset->size());
    for (const Row row : instances.rows[k]) is_marked[row] = true;
  }
}

void Workspace::record_marks() {
  for (const auto& [key, is_marked] : marks_) {
    Embedding& embedding = learned.embeddings[key.first];
    for (Row row = 0; row < is_marked.size(); ++row) {
      if (is_marked[row]) embedding.add_trained_on(*key.second, row);
    }
    std::ranges::sort(embedding.trained_on);
  }
}

}  // namespace ceptor::model::training
