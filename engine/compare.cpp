// `compare`: how far apart the sets of a column lie, with groups as the units.
#include <fmt/format.h>

#include <algorithm>

#include "engine/commands.hpp"
#include "logic/syntax/parser.hpp"
#include "model/unit_space.hpp"
#include "neural/codes/encoder.hpp"
#include "neural/linear_algebra.hpp"
#include "statistics/tree.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace ceptor::engine {
namespace {

constexpr std::size_t most_compared_sets = 500, most_features_of_a_pair = 5;

/// The individuals of each value, in natural order.
std::vector<Subset> sets_by(const Subset& individuals, const Column& column, const std::vector<std::string>& values) {
  std::map<std::string_view, std::size_t> positions;
  for (const std::string& value : values) positions.emplace(value, positions.size());
  std::vector<Subset> sets(values.size(), {individuals.dataset});
  for (const Row row : individuals.rows) sets[positions.at(column.text(row))].rows.push_back(row);
  return sets;
}

std::vector<Frames> loaded_frames(const Subset& individuals) {
  std::vector<Frames> frames;
  frames.reserve(individuals.rows.size());
  for (const Row row : individuals.rows) frames.push_back(individuals.dataset->frames(row));
  return frames;
}

/// Rows as they are, and sequences by the codes that recognition uses.
model::CodeFunction code_for(const Subset& individuals, std::uint64_t seed) {
  if (!individuals.dataset->has_sequences()) return model::channel_means;
  return [encoder = neural::Encoder(neural::default_recipes(true), loaded_frames(individuals), seed)](
             const Frames& one) -> Eigen::VectorXd { return encoder.encode(one).cast<double>(); };
}

Eigen::MatrixXd side_by_side(const std::vector<statistics::UnitSet>& sets) {
  Eigen::MatrixXd all(sets.front().vectors.rows(), 0);
  for (const statistics::UnitSet& set : sets) {
    all.conservativeResize(Eigen::NoChange, all.cols() + set.size());
    all.rightCols(set.size()) = set.vectors;
  }
  return all;
}

/// The columns in coordinates along their principal axes, the greatest last, and no more of those than columns.
Eigen::MatrixXd principal_coordinates(const Eigen::MatrixXd& columns) {
  if (columns.rows() <= columns.cols()) {
    return neural::inner_products(neural::spectrum_of(neural::outer_products(columns)).axes, columns);
  }
  const neural::Spectrum gram = neural::spectrum_of(neural::outer_products(columns.transpose()));
  return gram.values.cwiseMax(0).cwiseSqrt().asDiagonal() * gram.axes.transpose();
}

BoundedDegree bounded(const statistics::Estimate& estimate) { return {estimate.value, {estimate.low, estimate.high}}; }

class SetComparer {
 public:
  SetComparer(const Subset& individuals, const LearnedConceptor& partition, double confidence, SessionState& session)
      : result_{.data = partition.data.name, .column = partition.by, .confidence = confidence},
        seed_(session.inputs().seed),
        monitor_(session.monitor()),
        channel_names_(individuals.dataset->channel_names()) {
    const Column& column = individuals.dataset->column(partition.by, partition.data.place);
    const std::vector<std::string> values = column.values(individuals.rows);
    if (values.size() < 2 || values.size() > most_compared_sets) {
      throw InputError(partition.data.place,
                       fmt::format("`compare` takes 2 to {} sets, but {} has {}", most_compared_sets,
                                   quote(partition.by), counted(values.size(), "value")));
    }
    individuals.dataset->require_frames(individuals.rows, partition.data.place);
    const model::CodeFunction code = code_for(individuals, seed_);
    for (std::size_t k = 0; const Subset& set : sets_by(individuals, column, values)) {
      const std::vector<Frames> frames = loaded_frames(set);
      statistics::UnitSet units = model::units_of(set, frames, code, monitor_);
      const std::string& name = values[k++];
      if (units.size() < statistics::least_units) {
        result_.notes.push_back(fmt::format("{} is left out: it has {}, and needs {}", quote(name),
                                            counted(units.size(), "unit"), statistics::least_units));
        continue;
      }
      result_.sets.push_back({name, set.rows.size(), static_cast<std::size_t>(units.size())});
      features_.push_back(model::units_of(set, frames, model::channel_means, monitor_));
      units_.push_back(std::move(units));
    }
    if (units_.size() < 2) {
      throw InputError(partition.data.place,
                       fmt::format("fewer than two values of {} have the {} units that a comparison needs",
                                   quote(partition.by), statistics::least_units));
    }
    if (individuals.dataset->group_names(Rows(individuals.rows).first(1)).empty()) {
      result_.notes.emplace_back("Each individual counts as a unit. If several come from one talker, declare `group`");
    }
  }

  SetComparison run() {
    embed();
    for (std::size_t a = 0; a < units_.size(); ++a) {
      for (std::size_t b = a + 1; b < units_.size(); ++b) result_.pairs.push_back({.a = a, .b = b});
    }
    for_each_index(result_.pairs.size(), monitor_, "comparing sets", [&](std::size_t i) { compare(result_.pairs[i]); });
    Eigen::MatrixXd distances = Eigen::MatrixXd::Zero(std::ssize(units_), std::ssize(units_));
    for (const SetComparison::Pair& pair : result_.pairs)
      distances(pair.a, pair.b) = distances(pair.b, pair.a) = pair.distance.value;
    for (const statistics::Merge& merge : statistics::bootstrapped_tree(units_, distances, seed_)) {
      result_.tree.push_back({merge.left, merge.right, merge.distance, merge.support});
    }
    return std::move(result_);
  }

 private:
  // The map's axes are the two along which the units vary most, before the kernel damps them.
  void embed() {
    const Eigen::MatrixXd codes = side_by_side(units_);
    const model::UnitSpace space(codes), of_features(side_by_side(features_));
    const Eigen::MatrixXd map = principal_coordinates(space.standardised(codes));
    Eigen::MatrixXd embedded = space.embedded(codes);
    if (embedded.rows() > embedded.cols()) embedded = principal_coordinates(embedded);
    for (Eigen::Index k = 0, first = 0; k < std::ssize(units_); first += units_[k++].size()) {
      units_[k].vectors = embedded.middleCols(first, units_[k].size());
      features_[k].vectors = of_features.standardised(features_[k].vectors);
      for (Eigen::Index i = first; i < first + units_[k].size(); ++i) {
        result_.sets[k].map.push_back({map(map.rows() - 1, i), map.rows() > 1 ? map(map.rows() - 2, i) : 0});
      }
    }
  }

  void compare(SetComparison::Pair& pair) const {
    const statistics::UnitSet &a = units_[pair.a], &b = units_[pair.b];
    const double confidence = result_.confidence;
    Random random(seed_, fmt::format("permutations {} {}", pair.a, pair.b));
    pair.distance = bounded(statistics::distance(a, b, confidence));
    pair.is_distinct = statistics::are_distinct(a, b, confidence, random);
    pair.a_within_b = bounded(statistics::within(a, b, confidence));
    pair.b_within_a = bounded(statistics::within(b, a, confidence));
    if (!pair.is_distinct) return;
    for (const statistics::Difference& one :
         statistics::differences(features_[pair.a].vectors, features_[pair.b].vectors, confidence)) {
      if (pair.features.size() < most_features_of_a_pair)
        pair.features.push_back({channel_names_[one.row], one.effect});
    }
  }

  SetComparison result_;
  std::uint64_t seed_;
  const Monitor& monitor_;
  std::vector<std::string> channel_names_;
  std::vector<statistics::UnitSet> units_, features_;
};

}  // namespace

// The data is opened as if the theory had learned by this column, so that no pattern takes it for a feature.
SetComparison compare(SessionState& session, const std::string& sets, double confidence) {
  if (!(confidence >= 0.5 && confidence <= statistics::greatest_compared_confidence)) {
    throw InputError(
        fmt::format("the confidence must lie between 0.5 and {}", statistics::greatest_compared_confidence));
  }
  const Statement partition = parse_partition(sets);
  model::Catalog catalog = session.catalog_with(partition);
  const auto& form = std::get<LearnedConceptor>(partition.form);
  SetComparison result = SetComparer(catalog.data(form.data), form, confidence, session).run();
  std::ranges::copy(catalog.notes(), std::back_inserter(result.notes));
  return result;
}

}  // namespace ceptor::engine
