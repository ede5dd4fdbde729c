// The space to verify ontologies in. Its coordinates are the classes of a recogniser and "none of these"; an individual
// is the square root of its probabilities, and a conceptor says which classes its individuals are made of.
#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "ceptor/learning.hpp"
#include "model/feature_checks.hpp"
#include "model/learned_space.hpp"
#include "neural/recognition/recogniser.hpp"

namespace ceptor::model {

class EvidenceSpace final : public LearnedSpace {
 public:
  struct State {
    FeatureSchema form;
    std::vector<std::string> classes;
    neural::Recogniser recogniser;
    std::vector<std::string> background;  ///< The labels of the option `others`.
    ClassProfiles profiles;
    std::vector<std::string> counters;  ///< Features that look like a row counter or a time stamp.

    template <class Archive>
    void store(Archive& archive) {
      archive(form, classes, recogniser);
      if (archive.format() > 1) archive(background, profiles, counters);
    }
    bool is_consistent() const {
      return std::ssize(form.channels) == recogniser.channels() && classes.size() == recogniser.records().size() &&
             background.size() == recogniser.background_classes() &&
             (profiles.medians.size() == 0 || profiles.medians.rows() == recogniser.channels());
    }
  };

  EvidenceSpace(const Statement& statement, const Monitor& monitor, const Subset& training, std::uint64_t seed);
  EvidenceSpace(const Statement& statement, const Monitor& monitor, State state)
      : LearnedSpace(statement, monitor), state_(std::move(state)) {}

  const State& state() const { return state_; }

  /// Learns from those individuals that it does not know yet, and returns them. New classes come last. Refuses one that
  /// it knows under another label.
  Subset enrol(const Subset& individuals);

  /// The individuals of the option `others`. Refuses any that is enrolled, or has an enrolled class.
  void set_background(const Subset& others);
  /// Whether it is from a model of format 1, and shows nothing until `recall` has seen its training data.
  bool needs_recall() const { return state_.recogniser.reference(false) == nullptr; }
  void recall(const Subset& training);

  /// Each is made once, and lives until the next enrolment.
  std::vector<const neural::Classification*> readings(const Subset& individuals) const;
  Recognition recognition() const;
  /// What a report should say about its training data.
  std::vector<std::string> notes() const;
  /// Whether the composition was tested under this space's tolerance, confidence and `closed`.
  bool is_assessed(const neural::Composition& composition) const;

  Eigen::Index dimension() const override { return std::ssize(state_.classes) + 1; }
  std::vector<std::string> classes() const override { return state_.classes; }
  std::vector<double> memberships(const neural::Conceptor& conceptor, const Subset& individuals) const override;

  std::optional<std::vector<std::string>> unlikeness(const Subset& individuals) const override;
  std::vector<SufficientStatistics> summarise(const Subset& individuals, const std::vector<std::vector<Row>>& parts,
                                              const ConceptorSettings& settings) const override;
  GroundConceptor conceptor(const SufficientStatistics& summary, const ConceptorSettings& settings) const override;
  bool accepts(const SufficientStatistics& summary, const ConceptorSettings& settings) const override;

 private:
  /// Adds the new ones to the space's classes, and refuses too few or too many.
  std::vector<int> class_numbers(const Subset& individuals);
  neural::Examples examples_of(const Subset& individuals, std::vector<int> own_classes) const;
  neural::ClassifiedSet classified_set(const Subset& individuals) const;
  double squared_aperture(const ConceptorSettings& settings) const;

  State state_;
  statistics::Promise promise_ = promise_of(statement());
  /// By row; one that has not been made has no probabilities.
  mutable std::map<std::shared_ptr<const Dataset>, std::vector<neural::Classification>> readings_;
};

}  // namespace ceptor::model
