// What the three kinds of space share: they are fitted to some data, and then take only individuals of its form.
#pragma once

#include <string>
#include <vector>

#include "dataset/feature_schema.hpp"
#include "logic/eval/grounding.hpp"
#include "model/settings.hpp"
#include "model/sufficient_statistics.hpp"
#include "support/monitor.hpp"

namespace ceptor::model {

/// Sums can't forget an individual, so it would count under both labels.
[[noreturn]] void refuse_relabelling(const Dataset& dataset, Row row, const std::string& earlier);

class LearnedSpace : public Space {
 public:
  const std::string& name() const override { return statement_.name; }
  SpaceDeclaration::Kind kind() const override { return declaration().kind; }

  /// A summary for each part, which is a list of some of the individuals' rows and is not empty.
  virtual std::vector<SufficientStatistics> summarise(const Subset& individuals,
                                                      const std::vector<std::vector<Row>>& parts,
                                                      const ConceptorSettings& settings) const = 0;
  virtual GroundConceptor conceptor(const SufficientStatistics& summary, const ConceptorSettings& settings) const = 0;
  /// Whether a summary from a file has the shape of one that was learned here.
  virtual bool accepts(const SufficientStatistics& summary, const ConceptorSettings& settings) const = 0;

  /// The column of its classes, or null for another kind of space and for data without it.
  const Column* labels(const Dataset& dataset) const;
  /// Of all that it sees of the individuals.
  std::uint64_t digest(const Subset& individuals) const {
    return digest_of(individuals, labels(*individuals.dataset), statement_.place);
  }

 protected:
  /// Both must outlive this.
  LearnedSpace(const Statement& statement, const Monitor& monitor) : statement_(statement), monitor_(monitor) {}

  const Statement& statement() const { return statement_; }
  const SpaceDeclaration& declaration() const { return std::get<SpaceDeclaration>(statement_.form); }
  const Monitor& monitor() const { return monitor_; }

  /// Of the space's own data. Refuses data without individuals or without features.
  FeatureSchema form_of(const Subset& training) const;
  /// Refuses data of another form.
  std::vector<Frames> frames_of(const Dataset& dataset, Rows rows, const FeatureSchema& form) const;

 private:
  const Statement& statement_;
  const Monitor& monitor_;
};

}  // namespace ceptor::model
