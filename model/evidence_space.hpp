// The space to verify ontologies in. Its coordinates are the classes of a recogniser and "none of these"; an individual
// is the square root of its probabilities, and a conceptor says which classes its individuals are made of.
#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "ceptor/learning.hpp"
#include "model/learned_space.hpp"
#include "neural/recognition/recogniser.hpp"

namespace ceptor {

class EvidenceSpace final : public LearnedSpace {
 public:
  struct State {
    IndividualForm form;
    std::vector<std::string> classes;
    Recogniser recogniser;

    template <class Archive>
    void store(Archive& archive) {
      archive(form, classes, recogniser);
    }
    bool is_consistent() const {
      return std::ssize(form.channels) == recogniser.channels() && classes.size() == recogniser.records().size();
    }
  };

  EvidenceSpace(const Statement& statement, const Monitor& monitor, const Subset& training, std::uint64_t seed);
  EvidenceSpace(const Statement& statement, const Monitor& monitor, State state)
      : LearnedSpace(statement, monitor), state_(std::move(state)) {}

  const State& state() const { return state_; }

  /// Learns from those individuals that it does not know yet, and returns their number. New classes come last.
  std::size_t enrol(const Subset& individuals);

  /// Each is made once, and lives until the next enrolment.
  std::vector<const Reading*> readings(const Subset& individuals) const;
  Recognition recognition() const;

  Eigen::Index dimension() const override { return std::ssize(state_.classes) + 1; }
  std::vector<std::string> classes() const override { return state_.classes; }
  std::vector<double> memberships(const Conceptor& conceptor, const Subset& individuals) const override;

  std::vector<Lesson> lessons(const Subset& individuals, const std::vector<std::vector<Row>>& parts,
                              const ConceptorSettings& settings) const override;
  GroundConceptor conceptor(const Lesson& lesson, const ConceptorSettings& settings) const override;
  bool accepts(const Lesson& lesson, const ConceptorSettings& settings) const override;

 private:
  /// Adds the new ones to the space's classes, and refuses too few or too many.
  std::vector<int> class_numbers(const Subset& individuals);
  double squared_aperture(const ConceptorSettings& settings) const;

  State state_;
  /// By row; one that has not been made has no probabilities.
  mutable std::map<std::shared_ptr<const Dataset>, std::vector<Reading>> readings_;
};

}  // namespace ceptor
