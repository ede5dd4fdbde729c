#include "model/evidence_space.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "logic/syntax/printer.hpp"
#include "neural/recognition/strangers.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

/// Empty if the data has no groups.
std::vector<std::size_t> group_numbers(const Dataset& dataset, Rows rows) {
  const Column* column = dataset.groups();
  if (column == nullptr) return {};
  column->require_text(rows);
  std::unordered_map<std::string_view, std::size_t> numbers;
  std::vector<std::size_t> groups;
  for (const Row row : rows) groups.push_back(numbers.try_emplace(column->text(row), numbers.size()).first->second);
  return groups;
}

}  // namespace

EvidenceSpace::EvidenceSpace(const Statement& statement, const Monitor& monitor, const Subset& training,
                             std::uint64_t seed)
    : LearnedSpace(statement, monitor), state_{form_of(training)} {
  state_.recogniser = Recogniser(Encoder(code_recipes(statement, state_.form.is_sequence),
                                         frames_of(*training.dataset, training.rows, state_.form), seed));
  enrol(training);
}

std::vector<int> EvidenceSpace::class_numbers(const Subset& individuals) {
  const Dataset& dataset = *individuals.dataset;
  const Column& labels = dataset.column(declaration().by, declaration().data.place);
  std::vector<std::string>& classes = state_.classes;
  const std::size_t known = classes.size();
  std::map<std::string, int, std::less<>> numbers;
  for (const std::string& label : classes) numbers.emplace(label, numbers.size());
  for (const std::string& label : labels.values(individuals.rows)) {
    if (numbers.emplace(label, numbers.size()).second) classes.push_back(label);
  }
  if (classes.size() < 2 || classes.size() > most_classes) {
    throw InputError(
        statement().place,
        fmt::format("an evidence space tells from 2 to {} classes apart, but {} has {}: {}", with_commas(most_classes),
                    quote(labels.name()), counted(classes.size(), "value"), listed(classes, 3)));
  }

  std::vector<int> own_classes, counts(classes.size());
  for (const Row row : individuals.rows) ++counts[own_classes.emplace_back(numbers.find(labels.text(row))->second)];
  for (std::size_t i = 0; i < own_classes.size(); ++i) {
    if (std::cmp_less(own_classes[i], known) || counts[own_classes[i]] > 1) continue;
    const std::string& label = classes[own_classes[i]];
    throw InputError(
        dataset.path(), dataset.line(individuals.rows[i]),
        fmt::format("this is the only individual of the class {}, and {} needs two to test itself on; add "
                    "one, or leave the class out with `where {} != {}`",
                    quote(label), quote(name()), print_name(declaration().by), shorten(print_text(label))));
  }
  return own_classes;
}

std::size_t EvidenceSpace::enrol(const Subset& individuals) {
  const std::vector<Frames> frames = frames_of(*individuals.dataset, individuals.rows, state_.form);
  const std::vector<int> own_classes = class_numbers(individuals);
  Examples examples;
  std::vector<Row> rows;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    if (state_.recogniser.enrolled_class(frames[i]) == own_classes[i]) continue;
    examples.individuals.push_back(frames[i]);
    examples.classes.push_back(own_classes[i]);
    rows.push_back(individuals.rows[i]);
  }
  if (rows.empty()) return 0;
  examples.groups = group_numbers(*individuals.dataset, rows);
  std::vector<Reading> made = state_.recogniser.enrol(examples, monitor());

  readings_.clear();
  std::vector<Reading>& by_row = readings_[individuals.dataset];
  by_row.resize(individuals.dataset->size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    // Values that several classes share are read anew, as a saved model would read them.
    if (state_.recogniser.enrolled_class(examples.individuals[i]) != no_class) by_row[rows[i]] = std::move(made[i]);
  }
  return rows.size();
}

std::vector<const Reading*> EvidenceSpace::readings(const Subset& individuals) const {
  std::vector<Reading>& by_row = readings_[individuals.dataset];
  by_row.resize(individuals.dataset->size());
  std::vector<const Reading*> wanted;
  std::vector<Row> missing;
  for (const Row row : individuals.rows) {
    if (wanted.emplace_back(&by_row[row])->probabilities.size() == 0) missing.push_back(row);
  }
  if (missing.empty()) return wanted;
  std::vector<Reading> made = state_.recogniser.read(frames_of(*individuals.dataset, missing, state_.form), monitor());
  for (std::size_t i = 0; i < missing.size(); ++i) by_row[missing[i]] = std::move(made[i]);
  return wanted;
}

Recognition EvidenceSpace::recognition() const {
  Recognition recognition{name(), state_.classes};
  for (const ClassRecord& record : state_.recogniser.records()) recognition.confusion.push_back(record.taken_for);
  return recognition;
}

std::vector<double> EvidenceSpace::memberships(const Conceptor& conceptor, const Subset& individuals) const {
  const std::vector<const Reading*> read = readings(individuals);
  std::vector<double> degrees(read.size());
  for_each_index(read.size(), [&](std::size_t i) {
    const double strange = stranger_probability(*read[i], state_.recogniser.records());
    Eigen::VectorXd squares(dimension());
    squares << (1 - strange) * read[i]->probabilities.cast<double>(), strange;
    degrees[i] = std::min(1.0, conceptor.quadratic_forms((squares / squares.sum()).cwiseSqrt())(0));
  });
  return degrees;
}

std::vector<Lesson> EvidenceSpace::lessons(const Subset& individuals, const std::vector<std::vector<Row>>& parts,
                                           const ConceptorSettings& settings) const {
  readings(individuals);
  const std::vector<Reading>& by_row = readings_.at(individuals.dataset);
  std::vector<ReadSet> sets(parts.size());
  for (std::size_t part = 0; part < parts.size(); ++part) {
    for (const Row row : parts[part]) sets[part].readings.push_back(&by_row[row]);
    sets[part].groups = group_numbers(*individuals.dataset, parts[part]);
  }
  std::vector<Lesson> lessons(parts.size());
  for_each_index(parts.size(), monitor(), "learning conceptors", [&](std::size_t part) {
    lessons[part].composition = Composition::of(sets[part], state_.recogniser.records(), squared_aperture(settings));
  });
  return lessons;
}

double EvidenceSpace::squared_aperture(const ConceptorSettings& settings) const {
  return settings.aperture ? *settings.aperture * *settings.aperture : default_squared_aperture(state_.classes.size());
}

// Classes exclude each other, so with the confusions taken out the correlation is diagonal, whatever the `shape`.
GroundConceptor EvidenceSpace::conceptor(const Lesson& lesson, const ConceptorSettings& settings) const {
  const auto conceptor_of = [&](const Shares& shares) {
    return Conceptor::from_diagonal_odds(shares.odds(squared_aperture(settings)));
  };
  const Composition& made_of = *lesson.composition;
  return {conceptor_of(made_of.value), GroundConceptor::Bounds{conceptor_of(made_of.low), conceptor_of(made_of.high)},
          this};
}

bool EvidenceSpace::accepts(const Lesson& lesson, const ConceptorSettings& /*settings*/) const {
  return lesson.composition && lesson.composition->value.shares.size() == dimension();
}

}  // namespace ceptor
