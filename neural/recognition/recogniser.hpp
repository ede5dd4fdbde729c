// Tells classes apart with matrix conceptors over several codes, and says how sure it is.
//
// It keeps sums, not individuals, but for a bounded sample of codes from each class. That sample is what lets it be
// calibrated again when more classes are enrolled.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "neural/codes/encoder.hpp"
#include "neural/recognition/calibration.hpp"
#include "neural/recognition/class_conceptors.hpp"
#include "neural/recognition/reading.hpp"

namespace ceptor {

inline constexpr std::size_t most_classes = 1000;

/// Individuals to learn from.
struct Examples {
  std::vector<Frames> individuals;
  std::vector<int> classes;
  std::vector<std::size_t> groups;  ///< Empty if the individuals are independent.
};

class Recogniser {
 public:
  Recogniser() = default;
  explicit Recogniser(Encoder encoder) : encoder_(std::move(encoder)), codes_(encoder_.code_count()) {}

  /// Learns from more examples, and returns their readings. New classes are numbered on from the known ones. There
  /// must be two classes in the end, and two examples of each new one.
  std::vector<Reading> enrol(const Examples& examples, const Monitor& monitor = {});

  /// An individual's reading does not depend on which others are read with it.
  std::vector<Reading> read(std::span<const Frames> individuals, const Monitor& monitor = {}) const;

  /// The class under which exactly these values were enrolled, from whatever file, or `no_class`.
  int enrolled_class(const Frames& individual) const;

  Eigen::Index channels() const { return encoder_.channels(); }
  const std::vector<ClassRecord>& records() const { return records_; }

  template <class Archive>
  void store(Archive& archive) {
    archive(encoder_, codes_, samples_, calibration_, records_, enrolled_);
  }
  bool is_consistent() const;

 private:
  struct CodeSums {
    double aperture = 0;  ///< Of the positive conceptors. Enrolment keeps it, so that strangeness keeps its scale.
    std::vector<ClassSums> classes;

    template <class Archive>
    void store(Archive& archive) {
      archive(aperture, classes);
    }
  };
  using Members = std::vector<std::vector<std::size_t>>;
  using Weighed = std::function<void(std::size_t index, const Eigen::MatrixXf& evidence, const Reading& reading)>;

  void add_sums(const Eigen::MatrixXf& codes, const Members& members, const Monitor& monitor);
  std::vector<float> strangeness_by_group(const Eigen::MatrixXf& codes, const std::vector<std::size_t>& groups,
                                          const std::vector<CodeSums>& earlier, std::size_t own_class) const;
  void calibrate(const Eigen::MatrixXf& codes, const Members& members, const Monitor& monitor);
  void weigh(const Eigen::MatrixXf& codes, std::span<const int> own_classes, const Monitor& monitor,
             const Weighed& take) const;
  std::vector<Reading> read_codes(const Eigen::MatrixXf& codes, std::span<const int> own_classes,
                                  const Monitor& monitor) const;
  void prepare(const Monitor& monitor) const;

  Encoder encoder_;
  std::vector<CodeSums> codes_;
  std::vector<Eigen::MatrixXf> samples_;  ///< Of each class's codes.
  Calibration calibration_;
  std::vector<ClassRecord> records_;
  /// The class of each individual, by a hash of its values; `no_class` where several classes have the same values.
  std::map<std::uint64_t, int> enrolled_;
  mutable std::vector<ClassConceptors> conceptors_;  ///< Of each code, from its sums when first needed.
};

}  // namespace ceptor
