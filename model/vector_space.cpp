#include "model/vector_space.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "neural/aperture.hpp"
#include "neural/linear_algebra.hpp"
#include "support/parallel.hpp"

namespace ceptor::model {
namespace {

constexpr Eigen::Index largest_matrix_conceptor = 1024;

/// Enough individuals to settle an aperture, evenly spaced.
std::vector<Frames> aperture_sample(const std::vector<Frames>& individuals) {
  std::vector<Frames> sample(std::min<std::size_t>(individuals.size(), 2000));
  for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = individuals[i * individuals.size() / sample.size()];
  return sample;
}

}  // namespace

bool VectorSpace::State::is_consistent() const {
  return std::ssize(form.channels) == scaling.channels() && std::max(diagonal_aperture, matrix_aperture) <= 256 &&
         (!reservoir || (reservoir->channels() == scaling.channels() && reservoir->units() > 0));
}

VectorSpace::VectorSpace(const Statement& statement, const Monitor& monitor, const Subset& training, std::uint64_t seed)
    : LearnedSpace(statement, monitor), state_{form_of(training)} {
  const std::vector<Frames> frames = frames_of(*training.dataset, training.rows, state_.form);
  if (const int units = reservoir_units(statement); units > 0) {
    Random random(seed, "states");
    state_.scaling = neural::ChannelScaling::standard(frames);
    state_.reservoir = neural::Reservoir::echoing(units, state_.scaling.channels(), random);
  } else if (state_.form.is_sequence) {
    throw InputError(statement.place,
                     "`features` is for the rows of a table; for sequences use `evidence` or `states`");
  } else {
    state_.scaling = neural::ChannelScaling::by_range(frames);
  }

  const std::vector<Frames> sample = aperture_sample(frames);
  const Correlation diagonal = correlate(sample, false);
  state_.diagonal_aperture = neural::automatic_aperture(diagonal.sum / diagonal.count);
  if (dimension() > largest_matrix_conceptor) return;
  state_.matrix_aperture =
      neural::automatic_aperture(neural::eigenvalues_of(correlate(sample, true).sum) / diagonal.count);
}

Eigen::Index VectorSpace::dimension() const {
  return state_.reservoir ? state_.reservoir->units() : state_.scaling.channels();
}

Eigen::MatrixXd VectorSpace::vectors_of(const Frames& frames) const {
  const Eigen::MatrixXd scaled = state_.scaling.apply(frames);
  if (state_.reservoir) return state_.reservoir->run(scaled.cast<float>()).cast<double>();
  return scaled.cwiseMax(0).cwiseMin(1);
}

// A fixed number of partial sums, so that the order of addition does not depend on the threads.
Correlation VectorSpace::correlate(const std::vector<Frames>& individuals, bool is_matrix) const {
  constexpr std::size_t partial_sums = 16, vectors_at_once = 256;
  const Correlation zero{0, Eigen::MatrixXd::Zero(dimension(), is_matrix ? dimension() : 1)};
  std::vector<Correlation> parts(std::min(partial_sums, individuals.size()), zero);
  for_each_index(parts.size(), monitor(), "correlating", [&](std::size_t part) {
    std::vector<double> waiting;
    for (std::size_t i = part; i < individuals.size(); i += parts.size()) {
      const Eigen::MatrixXd own = vectors_of(individuals[i]);
      waiting.insert(waiting.end(), own.data(), own.data() + own.size());
      const std::size_t count = waiting.size() / dimension();
      if (count < vectors_at_once && i + parts.size() < individuals.size()) continue;
      const Eigen::Map<const Eigen::MatrixXd> vectors(waiting.data(), dimension(), static_cast<Eigen::Index>(count));
      parts[part].sum += is_matrix ? neural::outer_products(vectors) : Eigen::MatrixXd(vectors.rowwise().squaredNorm());
      parts[part].count += static_cast<double>(count);
      waiting.clear();
    }
  });
  Correlation total = zero;
  for (const Correlation& part : parts) total = {total.count + part.count, total.sum + part.sum};
  return total;
}

std::vector<double> VectorSpace::memberships(const neural::Conceptor& conceptor, const Subset& individuals) const {
  const std::vector<Frames> frames = frames_of(*individuals.dataset, individuals.rows, state_.form);
  std::vector<double> degrees(frames.size());
  for_each_index(frames.size(), monitor(), "measuring membership", [&](std::size_t i) {
    const double mean = conceptor.quadratic_forms(vectors_of(frames[i])).mean();
    degrees[i] = std::min(1.0, mean / static_cast<double>(dimension()));
  });
  return degrees;
}

std::vector<SufficientStatistics> VectorSpace::summarise(const Subset& individuals,
                                                         const std::vector<std::vector<Row>>& parts,
                                                         const ConceptorSettings& settings) const {
  if (settings.is_matrix && dimension() > largest_matrix_conceptor) {
    throw InputError(settings.place, fmt::format("a matrix conceptor has at most {} dimensions, and this space has {}",
                                                 largest_matrix_conceptor, dimension()));
  }
  std::vector<SufficientStatistics> summaries;
  summaries.reserve(parts.size());
  for (const std::vector<Row>& rows : parts) {
    summaries.push_back(
        {std::nullopt, correlate(frames_of(*individuals.dataset, rows, state_.form), settings.is_matrix)});
  }
  return summaries;
}

GroundConceptor VectorSpace::conceptor(const SufficientStatistics& summary, const ConceptorSettings& settings) const {
  const double aperture =
      settings.aperture.value_or(settings.is_matrix ? state_.matrix_aperture : state_.diagonal_aperture);
  const Eigen::MatrixXd odds = aperture * aperture / summary.correlation->count * summary.correlation->sum;
  return {settings.is_matrix ? neural::Conceptor::from_odds(odds) : neural::Conceptor::from_diagonal_odds(odds),
          std::nullopt, this};
}

// A row counts as it is, and a sequence by the mean and the mean square of its states.
statistics::UnitSet VectorSpace::units(const Subset& individuals, const Subset& own_data) {
  const auto code = [&](const Frames& frames) -> Eigen::VectorXd {
    if (!state_.reservoir) return channel_means(frames);
    const Eigen::MatrixXd states = vectors_of(frames);
    return (Eigen::VectorXd(2 * dimension()) << states.rowwise().mean(), states.cwiseAbs2().rowwise().mean())
        .finished();
  };
  const auto codes_of = [&](const Subset& some) {
    return units_of(some, frames_of(*some.dataset, some.rows, state_.form), code, monitor());
  };
  if (!unit_space_) unit_space_.emplace(codes_of(own_data).vectors);
  statistics::UnitSet found = codes_of(individuals);
  found.vectors = unit_space_->embedded(found.vectors);
  return found;
}

bool VectorSpace::accepts(const SufficientStatistics& summary, const ConceptorSettings& settings) const {
  return !summary.composition && summary.correlation && summary.correlation->sum.rows() == dimension() &&
         summary.correlation->sum.cols() == (settings.is_matrix ? dimension() : 1);
}

}  // namespace ceptor::model
