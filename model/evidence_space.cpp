#include "model/evidence_space.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "logic/algebra/threshold.hpp"
#include "logic/syntax/printer.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace ceptor::model {
namespace {

/// Empty if the data has no groups.
std::vector<std::uint64_t> group_hashes(const Subset& individuals) {
  std::vector<std::uint64_t> hashes;
  for (const std::string& name : individuals.dataset->group_names(individuals.rows)) hashes.push_back(hash_of(name));
  return hashes;
}

/// The distinct labels, or none unless each individual has one.
std::vector<std::string> complete_labels(const Column* labels, Rows rows) try {
  return labels == nullptr ? std::vector<std::string>() : labels->values(rows);
} catch (const InputError&) {
  return {};
}

}  // namespace

EvidenceSpace::EvidenceSpace(const Statement& statement, const Monitor& monitor, const Subset& training,
                             std::uint64_t seed)
    : LearnedSpace(statement, monitor), state_{form_of(training)} {
  state_.recogniser =
      neural::Recogniser(neural::Encoder(code_recipes(statement, state_.form.is_sequence, state_.form.channels.size()),
                                         frames_of(*training.dataset, training.rows, state_.form), seed));
  enrol(training);
  state_.counters = counter_features(frames_of(*training.dataset, training.rows, state_.form), state_.form.channels);
}

std::vector<int> EvidenceSpace::class_numbers(const Subset& individuals) {
  const Dataset& dataset = *individuals.dataset;
  const Column& labels = dataset.column(declaration().by, declaration().data.place);
  std::vector<std::string>& classes = state_.classes;
  std::map<std::string, int, std::less<>> numbers;
  for (const std::string& label : classes) numbers.emplace(label, numbers.size());
  for (const std::string& label : labels.values(individuals.rows)) {
    if (numbers.emplace(label, numbers.size()).second) classes.push_back(label);
  }
  if (classes.size() < 2 || classes.size() > neural::most_classes) {
    throw InputError(statement().place,
                     fmt::format("an evidence space tells from 2 to {} classes apart, but {} has {}: {}",
                                 with_commas(neural::most_classes), quote(labels.name()),
                                 counted(classes.size(), "value"), listed(classes, 3)));
  }

  std::vector<int> own_classes;
  own_classes.reserve(individuals.rows.size());
  for (const Row row : individuals.rows) own_classes.push_back(numbers.find(labels.text(row))->second);
  return own_classes;
}

neural::Examples EvidenceSpace::examples_of(const Subset& individuals, std::vector<int> own_classes) const {
  return {frames_of(*individuals.dataset, individuals.rows, state_.form), std::move(own_classes),
          group_hashes(individuals)};
}

Subset EvidenceSpace::enrol(const Subset& individuals) {
  neural::Recogniser& recogniser = state_.recogniser;
  const std::vector<Frames> frames = frames_of(*individuals.dataset, individuals.rows, state_.form);
  const std::vector<int> own_classes = class_numbers(individuals);
  Subset fresh{individuals.dataset};
  std::vector<int> their_classes;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const std::optional<int> known = recogniser.enrolment_of(frames[i]);
    if (!known) {
      fresh.rows.push_back(individuals.rows[i]);
      their_classes.push_back(own_classes[i]);
    } else if (*known != neural::no_class && *known != own_classes[i]) {
      refuse_relabelling(*individuals.dataset, individuals.rows[i], state_.classes[*known]);
    }
  }
  if (fresh.rows.empty()) return fresh;
  const neural::Examples examples = examples_of(fresh, their_classes);
  for (std::size_t k = state_.background.size(); k-- > 0;) {
    if (std::ranges::count(state_.classes, state_.background[k]) == 0) continue;
    recogniser.drop_background_class(k);
    state_.background.erase(state_.background.begin() + static_cast<std::ptrdiff_t>(k));
  }
  std::vector<neural::Classification> made = recogniser.enrol(examples, monitor());
  state_.profiles.add(examples);

  std::unordered_map<std::uint64_t, const neural::Classification*> by_fingerprint;
  for (const neural::Classification& reading : made) by_fingerprint[reading.fingerprint] = &reading;
  readings_.clear();
  std::vector<neural::Classification>& by_row = readings_[individuals.dataset];
  by_row.resize(individuals.dataset->size());
  for (const Row row : individuals.rows) {
    const Frames frames = individuals.dataset->frames(row);
    const auto found = by_fingerprint.find(fingerprint(frames));
    // Values that several classes share are read anew, as a saved model would read them.
    if (found != by_fingerprint.end() && recogniser.enrolled_class(frames) != neural::no_class)
      by_row[row] = *found->second;
  }
  return fresh;
}

void EvidenceSpace::set_background(const Subset& others) {
  const Column* column = labels(*others.dataset);
  if (others.rows.empty()) throw InputError(statement().place, "`others` has no individuals");
  state_.background = complete_labels(column, others.rows);
  const std::vector<Frames> frames = frames_of(*others.dataset, others.rows, state_.form);
  std::vector<int> own_classes(frames.size());
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const std::string_view label = column == nullptr ? "" : column->text(others.rows[i]);
    if (state_.recogniser.enrolled_class(frames[i]) != neural::no_class ||
        std::ranges::count(state_.classes, label) > 0) {
      throw InputError(others.dataset->path(), others.dataset->line(others.rows[i]),
                       fmt::format("this individual or its class is enrolled in {}, so it can't be among its `others`",
                                   quote(name())));
    }
    own_classes[i] = static_cast<int>(std::ranges::find(state_.background, label) - state_.background.begin());
  }
  if (state_.background.empty()) state_.background.emplace_back();
  state_.recogniser.set_background(examples_of(others, own_classes), monitor());
}

void EvidenceSpace::recall(const Subset& training) {
  const std::vector<Frames> frames = frames_of(*training.dataset, training.rows, state_.form);
  Subset enrolled{training.dataset};
  std::vector<int> own_classes;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const int own_class = state_.recogniser.enrolled_class(frames[i]);
    if (own_class == neural::no_class) continue;
    enrolled.rows.push_back(training.rows[i]);
    own_classes.push_back(own_class);
  }
  if (own_classes.empty()) return;
  const neural::Examples known = examples_of(enrolled, own_classes);
  state_.recogniser.recall(known, monitor());
  state_.profiles.add(known);
  state_.counters = counter_features(known.individuals, state_.form.channels);
}

neural::ClassifiedSet EvidenceSpace::classified_set(const Subset& individuals) const {
  const std::vector<std::string> present = complete_labels(labels(*individuals.dataset), individuals.rows);
  const auto is_enrolled = [&](const std::string& label) { return std::ranges::count(state_.classes, label) > 0; };
  return {readings(individuals), group_hashes(individuals),
          !present.empty() && std::ranges::all_of(present, is_enrolled)};
}

std::vector<const neural::Classification*> EvidenceSpace::readings(const Subset& individuals) const {
  std::vector<neural::Classification>& by_row = readings_[individuals.dataset];
  by_row.resize(individuals.dataset->size());
  std::vector<const neural::Classification*> wanted;
  std::vector<Row> missing;
  for (const Row row : individuals.rows) {
    if (wanted.emplace_back(&by_row[row])->probabilities.size() == 0) missing.push_back(row);
  }
  if (missing.empty()) return wanted;
  std::vector<neural::Classification> made =
      state_.recogniser.read(frames_of(*individuals.dataset, missing, state_.form), monitor());
  for (std::size_t i = 0; i < missing.size(); ++i) by_row[missing[i]] = std::move(made[i]);
  return wanted;
}

Recognition EvidenceSpace::recognition() const {
  Recognition recognition{name(), state_.classes};
  for (const neural::ClassRecord& record : state_.recogniser.records())
    recognition.confusion.push_back(record.taken_for);
  const statistics::Reference* reference = state_.recogniser.reference(true);
  const auto total = static_cast<double>(recognition.total());
  if (total == 0) return recognition;
  double units = 0;
  for (int k = 0; k < std::ssize(state_.classes); ++k) {
    const auto count =
        static_cast<double>(std::reduce(recognition.confusion[k].begin(), recognition.confusion[k].end()));
    recognition.chance = std::max(recognition.chance, count / total);
    units += state_.recogniser.has_groups() && reference != nullptr ? reference->margin(k, k).count : count;
  }
  // Each unit is also training for the others, which doubles the variance (Nadeau and Bengio 2003).
  units /= 2;
  const double hits = units * (1 - static_cast<double>(recognition.errors()) / total);
  recognition.is_above_chance = statistics::binomial_p(hits, units, recognition.chance) <= 1 - promise_.confidence;
  recognition.leaves_groups_out = state_.recogniser.has_groups();
  return recognition;
}

std::vector<std::string> EvidenceSpace::notes() const {
  std::vector<std::string> notes, untested;
  const std::string space = "Space " + shorten(name());
  for (const std::string& feature : state_.counters) {
    notes.push_back(
        fmt::format("{}: the feature {} looks like a row counter or a time stamp; if it is one, leave it out", space,
                    quote(feature)));
  }
  if (needs_recall()) {
    notes.push_back(space +
                    " is of model format 1, and decides nothing without its training data; its recognition leaves out "
                    "single individuals");
    return notes;
  }
  for (int k = 0; k < std::ssize(state_.classes); ++k) {
    if (!state_.recogniser.reference(true)->is_testable(k)) untested.push_back(quote(state_.classes[k]));
  }
  if (!untested.empty()) {
    notes.push_back(fmt::format("{} has fewer than two units of {} to test itself on, so nothing is decided by {}",
                                space, listed(untested), untested.size() > 1 ? "them" : "it"));
  }
  return notes;
}

bool EvidenceSpace::is_assessed(const neural::Composition& composition) const {
  return composition.assessment && composition.assessment->promise == promise_;
}

std::optional<std::vector<std::string>> EvidenceSpace::unlikeness(const Subset& individuals) const {
  const neural::ClassifiedSet set{readings(individuals), group_hashes(individuals)};
  const statistics::Reference* reference = state_.recogniser.reference(!set.groups.empty());
  if (reference == nullptr || set.readings.empty() ||
      !is_unlike(*reference, neural::scores_of(set), promise_.confidence))
    return std::nullopt;
  return state_.profiles.furthest(frames_of(*individuals.dataset, individuals.rows, state_.form), state_.form.channels);
}

std::vector<double> EvidenceSpace::memberships(const neural::Conceptor& conceptor, const Subset& individuals) const {
  const std::vector<const neural::Classification*> read = readings(individuals);
  std::vector<double> degrees(read.size());
  for_each_index(read.size(), [&](std::size_t i) {
    const double strange = state_.recogniser.novelty(*read[i]);
    Eigen::VectorXd squares(dimension());
    squares << (1 - strange) * read[i]->probabilities.cast<double>(), strange;
    degrees[i] = std::min(1.0, conceptor.quadratic_forms((squares / squares.sum()).cwiseSqrt())(0));
  });
  return degrees;
}

std::vector<SufficientStatistics> EvidenceSpace::summarise(const Subset& individuals,
                                                           const std::vector<std::vector<Row>>& parts,
                                                           const ConceptorSettings& settings) const {
  readings(individuals);
  std::vector<neural::ClassifiedSet> sets;
  sets.reserve(parts.size());
  for (const std::vector<Row>& rows : parts) sets.push_back(classified_set({individuals.dataset, rows}));
  std::vector<SufficientStatistics> summaries(parts.size());
  for_each_index(parts.size(), monitor(), "learning conceptors", [&](std::size_t part) {
    summaries[part].composition =
        neural::Composition::of(sets[part], state_.recogniser, squared_aperture(settings), promise_);
  });
  for (std::size_t part = 0; part < parts.size(); ++part) {
    std::optional<statistics::Assessment>& assessment = summaries[part].composition->assessment;
    if (!assessment || !assessment->is_unlike_training) continue;
    assessment->furthest_features =
        state_.profiles.furthest(frames_of(*individuals.dataset, parts[part], state_.form), state_.form.channels);
  }
  return summaries;
}

double EvidenceSpace::squared_aperture(const ConceptorSettings& settings) const {
  return settings.aperture ? *settings.aperture * *settings.aperture
                           : neural::default_squared_aperture(state_.classes.size());
}

// Classes exclude each other, so with the confusions taken out the correlation is diagonal, whatever the `shape`.
GroundConceptor EvidenceSpace::conceptor(const SufficientStatistics& summary, const ConceptorSettings& settings) const {
  const neural::Composition& made_of = *summary.composition;
  const neural::Conceptor value = neural::Conceptor::from_diagonal_odds(made_of.value.odds(squared_aperture(settings)));
  const statistics::Assessment* assessment = is_assessed(made_of) ? &*made_of.assessment : nullptr;
  Eigen::VectorXd low = value.weights(), high = low;
  for (Eigen::Index k = 0; k < low.size(); ++k) {
    const auto shown = low(k) >= above_half ? statistics::Presence::Present : statistics::Presence::Absent;
    if (assessment != nullptr && assessment->classes[k].presence == shown) continue;
    low(k) = 0;
    high(k) = 1;
  }
  return {value, GroundConceptor::Bounds{neural::Conceptor::from_weights(low), neural::Conceptor::from_weights(high)},
          this, assessment};
}

bool EvidenceSpace::accepts(const SufficientStatistics& summary, const ConceptorSettings& /*settings*/) const {
  return summary.composition && summary.composition->value.shares.size() == dimension();
}

}  // namespace ceptor::model
