// What the three kinds of space share: they are fitted to some data, and then take only individuals of its form.
#pragma once

#include <string>
#include <vector>

#include "logic/eval/grounding.hpp"
#include "model/lesson.hpp"
#include "model/settings.hpp"
#include "support/monitor.hpp"

namespace ceptor {

struct IndividualForm {
  bool is_sequence = false;
  std::vector<std::string> channels;

  template <class Archive>
  void store(Archive& archive) {
    archive(is_sequence, channels);
  }
};

class LearnedSpace : public Space {
 public:
  const std::string& name() const override { return statement_.name; }
  SpaceDeclaration::Kind kind() const override { return declaration().kind; }

  /// A lesson for each part, which is a list of some of the individuals' rows and is not empty.
  virtual std::vector<Lesson> lessons(const Subset& individuals, const std::vector<std::vector<Row>>& parts,
                                      const ConceptorSettings& settings) const = 0;
  virtual GroundConceptor conceptor(const Lesson& lesson, const ConceptorSettings& settings) const = 0;
  /// Whether a lesson from a file has the shape of one that was learned here.
  virtual bool accepts(const Lesson& lesson, const ConceptorSettings& settings) const = 0;

 protected:
  /// Both must outlive this.
  LearnedSpace(const Statement& statement, const Monitor& monitor) : statement_(statement), monitor_(monitor) {}

  const Statement& statement() const { return statement_; }
  const SpaceDeclaration& declaration() const { return std::get<SpaceDeclaration>(statement_.form); }
  const Monitor& monitor() const { return monitor_; }

  /// Of the space's own data. Refuses data without individuals or without features.
  IndividualForm form_of(const Subset& training) const;
  /// Refuses data of another form.
  std::vector<Frames> frames_of(const Dataset& dataset, Rows rows, const IndividualForm& form) const;

 private:
  const Statement& statement_;
  const Monitor& monitor_;
};

}  // namespace ceptor
