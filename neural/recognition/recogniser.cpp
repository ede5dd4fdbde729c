#include "neural/recognition/recogniser.hpp"

#include <algorithm>
#include <cmath>

#include "neural/recognition/folds.hpp"
#include "support/hash.hpp"
#include "support/parallel.hpp"

namespace ceptor {
namespace {

/// Individuals are weighed in blocks of one width, padded if need be, so that each sees the same arithmetic.
constexpr Eigen::Index reading_block = 128;
/// Each code gives a residual, an exclusive and a regression figure.
constexpr Eigen::Index kinds_per_code = 3;

std::uint64_t fingerprint_of(const Frames& frames) {
  return hash_of({reinterpret_cast<const char*>(frames.values.data()), frames.values.size_bytes()});
}

Eigen::MatrixXf columns_of(const Eigen::MatrixXf& matrix, const std::vector<std::size_t>& columns) {
  Eigen::MatrixXf chosen(matrix.rows(), columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i) chosen.col(i) = matrix.col(columns[i]);
  return chosen;
}

template <class Vector>
int position_of_greatest(const Vector& values) {
  Eigen::Index position = 0;
  values.maxCoeff(&position);
  return static_cast<int>(position);
}

/// At most `limit` columns, evenly spaced over the `old_count` individuals that `old` stands for and the `added` ones.
Eigen::MatrixXf merged_sample(const Eigen::MatrixXf& old, std::size_t old_count, const Eigen::MatrixXf& codes,
                              const std::vector<std::size_t>& added, std::size_t limit) {
  const std::size_t total = old_count + added.size(), size = std::min(total, limit);
  Eigen::MatrixXf sample(codes.rows(), size);
  for (std::size_t i = 0; i < size; ++i) {
    const std::size_t chosen = i * total / size;
    if (chosen < old_count) {
      sample.col(i) = old.col(chosen * old.cols() / old_count);
    } else {
      sample.col(i) = codes.col(added[chosen - old_count]);
    }
  }
  return sample;
}

}  // namespace

std::vector<Reading> Recogniser::enrol(const Examples& examples, const Monitor& monitor) {
  Members members(std::max<std::size_t>(records_.size(), 1 + std::ranges::max(examples.classes)));
  for (std::size_t i = 0; i < examples.classes.size(); ++i) {
    members[examples.classes[i]].push_back(i);
    int& known = enrolled_.try_emplace(fingerprint_of(examples.individuals[i]), examples.classes[i]).first->second;
    if (known != examples.classes[i]) known = no_class;
  }
  records_.resize(members.size());
  samples_.resize(members.size());
  for (CodeSums& code : codes_) code.classes.resize(members.size());

  const Eigen::MatrixXf codes = encoder_.encode(examples.individuals, monitor);
  const std::vector<CodeSums> earlier = codes_;
  add_sums(codes, members, monitor);
  calibrate(codes, members, monitor);
  std::vector<Reading> readings = read_codes(codes, examples.classes, monitor);

  for_each_index(members.size(), monitor, "leaving groups out", [&](std::size_t k) {
    std::vector<std::size_t> groups;
    std::vector<float> strangeness;
    for (const std::size_t i : members[k]) {
      ++records_[k].taken_for[readings[i].best];
      strangeness.push_back(readings[i].strangeness(k));
      if (!examples.groups.empty()) groups.push_back(examples.groups[i]);
    }
    if (Folds(groups).count() > 1)
      strangeness = strangeness_by_group(columns_of(codes, members[k]), groups, earlier, k);
    records_[k].strangeness.insert(records_[k].strangeness.end(), strangeness.begin(), strangeness.end());
    std::ranges::sort(records_[k].strangeness);
  });
  return readings;
}

void Recogniser::add_sums(const Eigen::MatrixXf& codes, const Members& members, const Monitor& monitor) {
  for_each_index(members.size(), monitor, "learning classes", [&](std::size_t k) {
    if (members[k].empty()) return;
    const Eigen::MatrixXf own = columns_of(codes, members[k]);
    for (std::size_t c = 0; c < codes_.size(); ++c) codes_[c].classes[k].add(encoder_.part(own, c));
  });
  for (CodeSums& code : codes_) {
    if (code.aperture == 0) code.aperture = positive_aperture(code.classes);
  }
  conceptors_.clear();
}

std::vector<float> Recogniser::strangeness_by_group(const Eigen::MatrixXf& codes,
                                                    const std::vector<std::size_t>& groups,
                                                    const std::vector<CodeSums>& earlier, std::size_t own_class) const {
  const Folds folds(groups);
  std::vector<float> strangeness;
  for (std::size_t fold = 0; fold < folds.count(); ++fold) {
    const Eigen::MatrixXf kept = columns_of(codes, folds.outside(fold)), left = columns_of(codes, folds.inside(fold));
    Eigen::ArrayXd sum = Eigen::ArrayXd::Zero(left.cols());
    for (std::size_t c = 0; c < codes_.size(); ++c) {
      ClassSums rest = earlier[c].classes[own_class];
      rest.add(encoder_.part(kept, c));
      sum += rest.residuals(encoder_.part(left, c), codes_[c].aperture).array().log();
    }
    for (const double value : sum)
      strangeness.push_back(static_cast<float>(value / static_cast<double>(codes_.size())));
  }
  return strangeness;
}

// Individuals that were enrolled before are known only through the sample, so their confusions are counted from it.
void Recogniser::calibrate(const Eigen::MatrixXf& codes, const Members& members, const Monitor& monitor) {
  const std::size_t classes = members.size(), limit = std::clamp<std::size_t>(4000 / classes, 5, 400);
  std::vector<int> own_classes;
  double total = 0;
  for (std::size_t k = 0; k < classes; ++k) {
    samples_[k] = merged_sample(samples_[k], records_[k].strangeness.size(), codes, members[k], limit);
    own_classes.insert(own_classes.end(), samples_[k].cols(), static_cast<int>(k));
    total += codes_.front().classes[k].count;
  }
  std::vector<Eigen::Index> starts{0};
  Eigen::MatrixXf all(codes.rows(), own_classes.size());
  for (const Eigen::MatrixXf& sample : samples_) {
    all.middleCols(starts.back(), sample.cols()) = sample;
    starts.push_back(starts.back() + sample.cols());
  }

  std::vector<CalibrationCase> cases(own_classes.size());
  const auto size = static_cast<double>(cases.size());
  weigh(all, own_classes, monitor, [&](std::size_t i, const Eigen::MatrixXf& evidence, const Reading& reading) {
    const double stands_for =
        codes_.front().classes[reading.own_class].count / static_cast<double>(samples_[reading.own_class].cols());
    cases[i] = {evidence, reading.own_class, stands_for * size / total};
  });
  monitor.progress("calibrating", 0, "");
  calibration_ = Calibration::fit(cases);

  Eigen::VectorXd priors = Eigen::VectorXd::Zero(static_cast<Eigen::Index>(classes));
  std::vector<int> best;
  for (const CalibrationCase& one : cases) {
    const Eigen::VectorXd probabilities = calibration_.probabilities(one.evidence);
    priors += one.weight / size * probabilities;
    best.push_back(position_of_greatest(probabilities));
  }
  for (std::size_t k = 0; k < classes; ++k) {
    ClassRecord& record = records_[k];
    record.prior = priors(k);
    record.taken_for.assign(classes, 0);
    const std::size_t old_count = record.strangeness.size(), count = old_count + members[k].size();
    for (std::size_t i = 0; i < old_count; ++i) ++record.taken_for[best[starts[k] + i * samples_[k].cols() / count]];
  }
}

void Recogniser::prepare(const Monitor& monitor) const {
  if (!conceptors_.empty()) return;
  std::vector<ClassConceptors> conceptors(codes_.size());
  for_each_index(codes_.size(), monitor, "forming conceptors",
                 [&](std::size_t c) { conceptors[c] = ClassConceptors(codes_[c].classes, codes_[c].aperture); });
  conceptors_ = std::move(conceptors);
}

void Recogniser::weigh(const Eigen::MatrixXf& codes, std::span<const int> own_classes, const Monitor& monitor,
                       const Weighed& take) const {
  prepare(monitor);
  const auto classes = static_cast<Eigen::Index>(records_.size()), count = static_cast<Eigen::Index>(codes_.size());
  const std::size_t blocks = (codes.cols() + reading_block - 1) / reading_block;
  for_each_index(blocks, monitor, "weighing evidence", [&](std::size_t index) {
    const Eigen::Index first = static_cast<Eigen::Index>(index) * reading_block;
    const Eigen::Index width = std::min(reading_block, codes.cols() - first);
    Eigen::MatrixXf block = Eigen::MatrixXf::Zero(codes.rows(), reading_block);
    block.leftCols(width) = codes.middleCols(first, width);
    std::vector<int> own(reading_block, no_class);
    std::ranges::copy(own_classes.subspan(first, width), own.begin());

    std::vector<Eigen::MatrixXf> evidence(width, Eigen::MatrixXf(classes, kinds_per_code * count));
    Eigen::ArrayXXd positive = Eigen::ArrayXXd::Zero(classes, reading_block), negative = positive;
    const auto logarithm = [](double value) { return static_cast<float>(std::log(value)); };
    for (Eigen::Index c = 0; c < count; ++c) {
      const CodeEvidence weighed = conceptors_[c].weigh(encoder_.part(block, c), own);
      positive += conceptors_[c].positive_evidence(weighed);
      negative += conceptors_[c].negative_evidence(weighed);
      for (Eigen::Index i = 0; i < width; ++i) {
        evidence[i].col(c) = -weighed.residual.col(i).unaryExpr(logarithm);
        evidence[i].col(count + c) = weighed.exclusive.col(i).unaryExpr(logarithm);
        evidence[i].col(2 * count + c) = weighed.regression.col(i).cast<float>();
      }
    }
    for (Eigen::Index i = 0; i < width; ++i) {
      take(first + i, evidence[i],
           {.own_class = own[i],
            .by_positive = position_of_greatest(positive.col(i)),
            .by_negative = position_of_greatest(negative.col(i)),
            .by_combined = position_of_greatest(positive.col(i) + negative.col(i)),
            .strangeness = -evidence[i].leftCols(count).rowwise().mean()});
    }
  });
}

std::vector<Reading> Recogniser::read_codes(const Eigen::MatrixXf& codes, std::span<const int> own_classes,
                                            const Monitor& monitor) const {
  std::vector<Reading> readings(own_classes.size());
  weigh(codes, own_classes, monitor, [&](std::size_t i, const Eigen::MatrixXf& evidence, const Reading& reading) {
    const Eigen::VectorXd probabilities = calibration_.probabilities(evidence);
    readings[i] = reading;
    readings[i].probabilities = probabilities.cast<float>();
    readings[i].best = position_of_greatest(probabilities);
  });
  return readings;
}

std::vector<Reading> Recogniser::read(std::span<const Frames> individuals, const Monitor& monitor) const {
  std::vector<int> own_classes;
  own_classes.reserve(individuals.size());
  for (const Frames& individual : individuals) own_classes.push_back(enrolled_class(individual));
  return read_codes(encoder_.encode(individuals, monitor), own_classes, monitor);
}

int Recogniser::enrolled_class(const Frames& individual) const {
  const auto found = enrolled_.find(fingerprint_of(individual));
  return found == enrolled_.end() ? no_class : found->second;
}

bool Recogniser::is_consistent() const {
  const std::size_t classes = records_.size();
  bool is_sound = classes >= 2 && samples_.size() == classes && codes_.size() == encoder_.code_count() &&
                  calibration_.biases.size() == std::ssize(records_) &&
                  calibration_.weights.size() == kinds_per_code * std::ssize(codes_);
  for (std::size_t k = 0; is_sound && k < classes; ++k) {
    is_sound = records_[k].taken_for.size() == classes && records_[k].prior > 0 && samples_[k].cols() > 0 &&
               samples_[k].rows() == encoder_.dimension();
    for (std::size_t c = 0; is_sound && c < codes_.size(); ++c) {
      const CodeSums& code = codes_[c];
      is_sound = code.aperture >= 1 && code.classes.size() == classes && code.classes[k].count == records_[k].count() &&
                 code.classes[k].sum.size() == encoder_.start(c + 1) - encoder_.start(c);
    }
  }
  return is_sound && std::ranges::all_of(enrolled_, [&](const auto& entry) {
           return entry.second >= no_class && entry.second < std::ssize(records_);
         });
}

}  // namespace ceptor
