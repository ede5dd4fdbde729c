// Tells classes apart with matrix conceptors over several codes, and knows from its own training how well.
//
// It keeps sums, and a sample of each class's codes: a bounded one, or with groups all of them.
#pragma once

#include <map>
#include <optional>

#include "neural/recognition/calibration.hpp"
#include "neural/recognition/class_sample.hpp"
#include "neural/recognition/evidence.hpp"
#include "neural/recognition/novelty.hpp"
#include "neural/recognition/references.hpp"
#include "neural/recognition/steady_noise.hpp"

namespace ceptor::neural {

inline constexpr std::size_t most_classes = 1000;

/// Individuals to learn from. Exact copies within a class count once.
struct Examples {
  std::vector<Frames> individuals;
  std::vector<int> classes;
  std::vector<std::uint64_t> groups;  ///< A hash of each one's group; empty if they are independent.
};

class Recogniser {
 public:
  Recogniser() = default;
  explicit Recogniser(Encoder encoder) : encoder_(std::move(encoder)), sums_(encoder_.code_count()) {}

  /// Learns from more examples, and returns the readings of the distinct ones. New classes are numbered on from the
  /// known ones. There must be two classes in the end.
  std::vector<Classification> enrol(const Examples& examples, const Monitor& monitor = {});
  /// Classes that are never enrolled, and show what strangers are like. They are numbered from 0.
  void set_background(const Examples& examples, const Monitor& monitor = {});
  void drop_background_class(std::size_t k);
  /// Makes the reference, which a model of format 1 lacks, from individuals that were enrolled. No reading changes.
  void recall(const Examples& examples, const Monitor& monitor = {});

  /// An individual's reading does not depend on which others are read with it.
  std::vector<Classification> read(std::span<const Frames> individuals, const Monitor& monitor = {}) const;
  /// The class under which exactly these values were enrolled, from whatever file; `no_class` if under several.
  std::optional<int> enrolment_of(const Frames& individual) const;
  int enrolled_class(const Frames& individual) const { return enrolment_of(individual).value_or(no_class); }
  /// From 0 to 1; see novelty.hpp. A training individual has none.
  double novelty(const Classification& reading) const;

  /// What a set, with or without groups of its own, is compared with. Null if a model of format 1 has not been
  /// recalled.
  const statistics::Reference* reference(bool for_groups) const { return references_.choose(for_groups); }
  /// Whether its calibration, and its reading of a training individual, leave out whole groups.
  bool leaves_groups_out() const { return leaves_groups_out_; }
  /// Whether its reference and its confusions do. They may in a model of format 1, once it is recalled.
  bool has_groups() const { return has_groups_; }

  Eigen::Index channels() const { return encoder_.channels(); }
  std::span<const ClassRecord> records() const { return records_; }
  std::size_t background_classes() const { return background_.size(); }

  template <class Archive>
  void store(Archive& archive) {
    archive(encoder_, sums_, samples_, calibration_, records_, enrolled_);
    if (archive.format() > 1) archive(has_groups_, leaves_groups_out_, novelty_, noise_, background_);
    if constexpr (Archive::is_reading) {
      archive.require(is_learned_consistently());
      if (archive.format() == 1) novelty_ = format1_novelty(records_);
      archive.require(is_reference_consistent());
      index_samples();
    }
  }

 private:
  using Weighed = std::function<void(std::size_t k, std::size_t column, Evidence evidence)>;

  /// The distinct examples of each class, with readings that have their fingerprints alone.
  std::vector<ClassSample> encode(const Examples& examples, std::size_t classes, const Monitor& monitor) const;
  /// For the samples that are `wanted`. With `are_enrolled`, each individual alone is left out of its class.
  void weigh(std::span<const ClassSample> samples, bool are_enrolled, const Monitor& monitor, const Weighed& take,
             const std::function<bool(std::size_t k)>& wanted = {}) const;
  void calibrate(const Monitor& monitor);
  void read_added(std::vector<ClassSample>& added, const Monitor& monitor) const;
  void count_confusions(std::size_t k, const ClassSample& added);
  void read_background(const Monitor& monitor);
  void index_samples();
  /// Gives a reading the evidence and its probabilities. It keeps its fingerprint.
  void fill(Classification& reading, const Evidence& evidence, int own_class) const;
  const EvidenceModel& model(const Monitor& monitor) const;
  bool is_learned_consistently() const;
  bool is_reference_consistent() const;

  Encoder encoder_;
  std::vector<CodeSums> sums_;
  std::vector<ClassSample> samples_, background_;
  Calibration calibration_;
  std::vector<ClassRecord> records_;
  std::vector<NoveltyCurve> novelty_;
  SteadyNoiseTest noise_;
  /// The class of each individual, by its fingerprint; `no_class` where several classes have the same values.
  std::map<std::uint64_t, int> enrolled_;
  bool has_groups_ = false, leaves_groups_out_ = false;

  // Worked out from the above.
  mutable std::optional<EvidenceModel> model_;
  References references_;
  std::map<std::uint64_t, std::size_t> sample_columns_;  ///< By fingerprint, where whole groups are left out.
};

}  // namespace ceptor::neural
