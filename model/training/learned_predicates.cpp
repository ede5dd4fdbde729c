#include "model/training/learned_predicates.hpp"

#include <fmt/format.h>

#include "model/training/kernels.hpp"
#include "model/training/trainer.hpp"
#include "support/archive.hpp"
#include "support/text.hpp"

namespace ceptor::model {
namespace training {
namespace {

void add_general_warnings(const Schedule& schedule, Learned& learned) {
  for (const Statement* constraint : schedule.idle_constraints()) {
    const std::string& obstacle = constraint->as<Assertion>()->obstacle;
    learned.summary.warnings.push_back(
        fmt::format("the constraint {} trains nothing: {}", quote(constraint->name),
                    obstacle.empty() ? "no predicate or function in it learns from constraints" : obstacle));
  }
  for (const tensor::FeatureMap& map : learned.maps) {
    if (map.has_sequences() || map.width() == map.full_width()) continue;
    learned.summary.warnings.push_back(
        fmt::format("{} features are reduced to their first {} principal components; "
                    "`training with width: N` keeps more",
                    map.full_width(), map.width()));
  }
}

void announce(const TrainingSummary& summary, const Monitor& monitor) {
  if (!summary.clauses.empty()) {
    monitor.note(fmt::format("trained {} to satisfaction {:.3f}", counted(summary.parameters, "parameter"),
                             summary.satisfaction));
  }
  for (const TrainingSummary::Clause& clause : summary.clauses) {
    if (clause.is_constraint) monitor.note(fmt::format("  {:.3f}  {}", clause.satisfaction, printable(clause.name)));
  }
  for (const std::string& warning : summary.warnings) monitor.note("warning: " + warning);
}

/// Whether a model has each symbol of the theory, in the shape that the theory gives it.
bool fits(const Learned& learned, const Schedule& schedule) {
  for (const auto& [index, declaration] : schedule.declarations()) {
    for (const Declaration::Member& member : declaration.members) {
      if (!declaration.network) {
        const auto function = learned.functions.find(member.name);
        if (function == learned.functions.end() || function->second.maps.size() != declaration.domains.size())
          return false;
        continue;
      }
      const auto predicate = learned.predicates.find(member.name);
      if (predicate == learned.predicates.end()) return false;
      const Embedding& embedding = learned.embeddings[predicate->second.embedding];
      if (embedding.maps.size() != declaration.domains.size()) return false;
      if (embedding.inputs != static_cast<Index>(declaration.network->inputs.size())) return false;
    }
  }
  return true;
}

}  // namespace
}  // namespace training

struct LearnedPredicates::State {
  State(Grounding& grounding, std::uint64_t seed, const Monitor& monitor)
      : grounding(grounding), seed(seed), monitor(monitor), schedule(grounding.theory()) {}

  /// While it trains, a later stage may ask for the atoms of an earlier one; `learned` is there by then.
  training::Learned& trained() {
    if (learned) return *learned;
    tables.emplace(learned.emplace());
    try {
      if (!schedule.declarations().empty()) {
        monitor.progress("training", 0, "");
        training::Workspace workspace(grounding, schedule, *learned, *tables, seed, monitor);
        training::train(workspace);
      }
    } catch (...) {
      learned.reset();
      throw;
    }
    training::add_general_warnings(schedule, *learned);
    training::announce(learned->summary, monitor);
    return *learned;
  }

  Grounding& grounding;
  std::uint64_t seed;
  const Monitor& monitor;
  training::Schedule schedule;
  std::optional<training::Learned> learned;
  std::optional<training::FeatureTables> tables;
};

LearnedPredicates::LearnedPredicates(Grounding& grounding, std::uint64_t seed, const Monitor& monitor)
    : state_(std::make_unique<State>(grounding, seed, monitor)) {}

LearnedPredicates::~LearnedPredicates() = default;

LearnedAtom LearnedPredicates::atom(const Expr& atom, std::span<const Subset* const> ranges) {
  const training::Learned& learned = state_->trained();
  return training::make_learned_atom(atom, ranges, learned, *state_->tables);
}

const TrainingSummary& LearnedPredicates::summary() { return state_->trained().summary; }

void LearnedPredicates::save(ArchiveWriter& archive) { archive(state_->trained()); }

void LearnedPredicates::load(ArchiveReader& archive) {
  training::Learned learned;
  archive(learned);
  archive.require(training::fits(learned, state_->schedule));
  state_->tables.emplace(state_->learned.emplace(std::move(learned)));
}

}  // namespace ceptor::model
