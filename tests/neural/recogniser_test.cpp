#include "neural/recognition/recogniser.hpp"

#include <cmath>

#include "dataset/readers/read.hpp"
#include "dataset/sound/mfcc.hpp"
#include "neural/aperture.hpp"
#include "neural/conceptor.hpp"
#include "neural/linear_algebra.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor::neural {
namespace {

struct VowelSet {
  explicit VowelSet(const std::string& part)
      : all(whole(read_dataset(testing::source_path("examples/speakers/JapaneseVowels_" + part + ".ts")))) {
    all.dataset->require_frames(all.rows, {});
    for (const Row row : all.rows) {
      examples.individuals.push_back(all.dataset->frames(row));
      examples.classes.push_back(all.dataset->column("label", {}).text(row).front() - '1');
    }
  }

  Subset all;
  Examples examples;
};

Recogniser trained_recogniser(const Examples& examples, const std::vector<CodeRecipe>& recipes, std::uint64_t seed) {
  Recogniser recogniser(Encoder(recipes, examples.individuals, seed));
  recogniser.enrol(examples);
  return recogniser;
}

TEST_CASE("the slides' code makes the slides' 8.4, 5.9 and 3.4 errors on the vowels") {
  const VowelSet train("TRAIN"), test("TEST");
  constexpr int reservoirs = 50;
  Eigen::Array3d errors = Eigen::Array3d::Zero();
  for (int seed = 1; seed <= reservoirs; ++seed) {
    const std::vector<Classification> readings =
        trained_recogniser(train.examples, {{CodeRecipe::Kind::Points, 10, 4}}, seed).read(test.examples.individuals);
    for (std::size_t i = 0; i < readings.size(); ++i) {
      const Eigen::Array3i taken_for(readings[i].by_positive, readings[i].by_negative, readings[i].by_combined);
      errors += (taken_for != test.examples.classes[i]).cast<double>() / reservoirs;
    }
  }
  CHECK(errors(0) == Approx(8.4).margin(0.6));
  CHECK(errors(1) == Approx(5.9).margin(0.6));
  CHECK(errors(2) == Approx(3.4).margin(0.5));
}

TEST_CASE("a recording scores the same whatever is read with it") {
  const VowelSet train("TRAIN"), test("TEST");
  const Recogniser recogniser = trained_recogniser(train.examples, default_recipes(true), 1);
  const Frames a = test.examples.individuals[0], b = test.examples.individuals[201];
  const Classification alone = recogniser.read(std::vector{b})[0];
  for (const Classification& other : {recogniser.read(std::vector{a, b})[1], recogniser.read(std::vector{b, a})[0],
                                      recogniser.read(test.examples.individuals)[201]}) {
    CHECK(other.probabilities == alone.probabilities);
    CHECK(other.strangeness == alone.strangeness);
  }
}

TEST_CASE("standardised codes tell waves of any length apart, and leave strangeness as it is") {
  Random random(1, "waves");
  std::vector<std::vector<double>> values(24);
  Examples train, test;
  for (int i = 0; i < 24; ++i) {
    const double phase = random.uniform(0, 7), pace = i % 2 == 0 ? 0.4 : 0.9;
    for (int at = 0; at < 30 + i % 7; ++at) values[i].push_back(std::sin(phase + pace * at) + 0.1 * random.normal());
    Examples& part = i < 16 ? train : test;
    part.individuals.push_back({values[i], 1});
    part.classes.push_back(i % 2);
  }
  const std::vector<Classification> plain = trained_recogniser(train, default_recipes(true), 1).read(test.individuals);
  const std::vector<Classification> all =
      trained_recogniser(train, recognition_recipes(true, 1), 1).read(test.individuals);
  for (std::size_t i = 0; i < all.size(); ++i) {
    CHECK(all[i].strangeness.isApprox(plain[i].strangeness));
    CHECK(all[i].probabilities(test.classes[i]) > 0.8);
  }
}

TEST_CASE("the factored conceptors are the plain ones, and leave an individual out as relearning would") {
  Random random(1, "codes");
  constexpr double aperture = 3;
  for (const Eigen::Index dimension : {4, 10, 30}) {  // Below a class's size, between, and above all classes'.
    const std::vector<Eigen::MatrixXd> codes{normal_matrix(dimension, 6, 0.2, random).cast<double>(),
                                             normal_matrix(dimension, 8, 0.3, random).cast<double>()};
    std::vector<ClassSums> sums(2);
    sums[0].add(codes[0]);
    sums[1].add(codes[1].leftCols(5));
    sums[1].add(codes[1].rightCols(3));
    const Eigen::MatrixXd own = outer_products(codes[0]), other = outer_products(codes[1]);
    const double pooled = std::pow(automatic_aperture(eigenvalues_of(own + other) / 14), 2);

    for (const bool is_trained : {false, true}) {
      const Eigen::MatrixXd z = is_trained ? Eigen::MatrixXd(codes[0].col(5))
                                           : Eigen::MatrixXd(normal_matrix(dimension, 1, 0.2, random).cast<double>());
      const Eigen::MatrixXd kept = codes[0].leftCols(is_trained ? 5 : 6), rest = outer_products(kept);
      const auto complement = [&](const Eigen::MatrixXd& odds) { return (~Conceptor::from_odds(odds)).matrix(); };
      const auto form = [&](const Eigen::MatrixXd& odds) { return inner_products(z, product(complement(odds), z))(0); };
      const CodeEvidence evidence = ClassConceptors(sums, aperture).weigh(z, std::vector{is_trained ? 0 : no_class});
      CHECK(evidence.residual(0) == Approx(form(aperture * aperture / 6 * rest)));
      CHECK(evidence.residual(1) == Approx(form(aperture * aperture / 8 * other)));
      CHECK(evidence.exclusive(0) == Approx(form(pooled / 8 * other)));
      CHECK(evidence.exclusive(1) == Approx(form(pooled / 6 * rest)));
      const Eigen::MatrixXd inverse = pooled / 14 * complement(pooled / 14 * (rest + other));
      CHECK(evidence.regression(0) == Approx(inner_products(z, product(inverse, kept)).sum()));
      CHECK(evidence.regression(1) == Approx(inner_products(z, product(inverse, codes[1])).sum()));
    }
  }
}

TEST_CASE("recordings of one or two frames, a constant channel and extreme units are recognised") {
  Random random(1, "short");
  std::vector<std::vector<double>> values(40);
  Examples train, test;
  for (int i = 0; i < 40; ++i) {
    for (int frame = 0; frame <= i % 3; ++frame) {
      values[i].insert(values[i].end(), {7, 1e300 * (i % 2 + 0.05 * random.normal()), 1e-200 * random.normal()});
    }
    Examples& part = i < 24 ? train : test;
    part.individuals.push_back({values[i], 3});
    part.classes.push_back(i % 2);
  }
  const std::vector<Classification> readings =
      trained_recogniser(train, default_recipes(true), 1).read(test.individuals);
  for (std::size_t i = 0; i < readings.size(); ++i) CHECK(readings[i].probabilities(test.classes[i]) > 0.8);
}

TEST_CASE("steady noise is nobody, and a new recording of a known voice is somebody") {
  Random random(1, "voices");
  const auto sound = [&](int speaker) {
    std::vector<float> samples(2400);
    const double pitch = 0.1 * (1 + speaker) + 0.005 * random.normal(), peak = 1200 + 100 * random.normal();
    for (std::size_t at = 0; at < samples.size(); ++at) {
      const double voice = std::exp(-std::pow((at - peak) / 600, 2)) * (std::sin(pitch * at) + 0.1 * random.normal());
      samples[at] = static_cast<float>(speaker < 0 ? random.normal() : voice);
    }
    return mfccs(samples, 8000, default_band);
  };
  std::vector<Cepstra> sounds;
  sounds.reserve(40);
  Examples train;
  for (int i = 0; i < 40; ++i) sounds.push_back(sound(train.classes.emplace_back(i % 2)));
  for (const Cepstra& one : sounds) train.individuals.push_back(one.frames());
  const Recogniser recogniser = trained_recogniser(train, {{CodeRecipe::Kind::Points, 10, 4}}, 1);
  for (const int speaker : {-1, 0, 1}) {
    const Cepstra heard = sound(speaker);
    CHECK((recogniser.novelty(recogniser.read(std::vector{heard.frames()})[0]) > 0.5) == (speaker < 0));
  }
}

TEST_CASE("labels that mean nothing are not recognised, left out or not") {
  Random random(1, "noise");
  const Eigen::MatrixXd noise = normal_matrix(700, 90, 1, random).cast<double>();
  Examples examples;
  for (int i = 0; i < 90; ++i) {
    examples.individuals.push_back({{noise.col(i).data(), 700}, 700});
    examples.classes.push_back(i % 3);
  }
  for (const Classification& reading :
       trained_recogniser(examples, default_recipes(false), 1).read(examples.individuals)) {
    CHECK(reading.own_class != no_class);
    CHECK(reading.probabilities.maxCoeff() < 0.8);
  }
}

}  // namespace
}  // namespace ceptor::neural
