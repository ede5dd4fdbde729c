// What a verdict promises, on generated data whose truth is known.
#include <fmt/ranges.h>

#include "ceptor/ceptor.hpp"
#include "tests/harness/clouds.hpp"
#include "tests/harness/harness.hpp"
#include "tests/harness/verdict_trials.hpp"

namespace ceptor {
namespace {

/// `Field` and `Labelled` are the same individuals, without and with their labels.
class PromiseCheck {
 public:
  explicit PromiseCheck(const testing::Clouds& clouds, const std::string& data_options = "")
      : head_(fmt::format(R"(data d = "{}" with features: "f*"{}
          data e = "{}" with features: "f*"{}
          data train = d where part = "train"
          data others = d where part = "others"
          data field = e where part = "field"
          )",
                          scratch_.write("d.csv", clouds.table()).string(), data_options,
                          scratch_.write("e.csv", "part,hidden" + clouds.table().substr(10)).string(), data_options)) {}

  Inputs inputs(const std::string& axiom, const std::string& options = "") const {
    return {.text = fmt::format("{}space s = evidence(train by label){}{}\nconceptors S = learn(train by label)\n"
                                "conceptor Field = learn(field)\nconceptor Labelled = learn(d where part = \"field\")\n"
                                "axiom a: {}",
                                head_, options.empty() ? "" : " with ", options, axiom)};
  }
  Finding operator()(const std::string& axiom, const std::string& options = "") const {
    return check(inputs(axiom, options)).findings.at(0);
  }

 private:
  testing::Scratch scratch_;
  std::string head_;
};

std::string lines_of(const std::vector<std::string>& lines) { return fmt::format("{}", fmt::join(lines, "\n")); }

/// Class 0 and 1 for training, and then `field` more of class 0, changed by `change`.
Inputs on_clouds(int training, int field, double distance, const std::string& options, const std::string& axiom,
                 const std::function<void(std::vector<double>&)>& change = {}) {
  std::vector<std::vector<double>> known(3), later(3);
  std::vector<std::int64_t> labels;
  for (int i = 0; testing::Item item : testing::overlapping_clouds(2, distance, training + field, 1, 3).items) {
    const bool is_known = i++ < 2 * training;
    if (is_known) labels.push_back(item.label);
    if (!is_known && item.label != 0) continue;
    if (!is_known && change) change(item.values);
    for (std::size_t f = 0; f < 3; ++f) (is_known ? known : later)[f].push_back(item.values[f]);
  }
  return {.data = {{"train", Table().add("f0", known[0]).add("f1", known[1]).add("f2", known[2]).add("label", labels)},
                   {"field", Table().add("f0", later[0]).add("f1", later[1]).add("f2", later[2])}},
          .text = fmt::format(
              "data train with features: \"f*\"\ndata field with features: \"f*\"\n"
              "space s = evidence(train by label) with reservoir: 10, {}\nconceptors S = learn(train by label)\n"
              "conceptor Field = learn(field)\naxiom a: {}",
              options, axiom)};
}

TEST_CASE("both error rates are within the promise, with and without groups") {
  for (const int group_size : {1, 4}) {
    testing::TrialCounts all;
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
      const testing::Population population = testing::overlapping_clouds(3, 2.5 + 0.5 * seed, 60, group_size, seed);
      testing::VerdictTrials trials(population, seed);
      trials.run_closed();
      all.plain.add(trials.counts.plain);
      all.minority.add(trials.counts.minority);
    }
    CHECK(all.minority.wrong <= 0.05 * all.minority.total());
    CHECK(all.plain.wrong <= 0.01 * all.plain.total());
    CHECK(all.plain.right > 0.75 * all.plain.total());
  }
}

TEST_CASE("a verdict says what it leaves possible, and what it says would settle it does") {
  const Finding open = check(on_clouds(40, 200, 1.3, "closed: true", "Field <= S0")).findings.at(0);
  REQUIRE(open.verdict == Verdict::Undecided);
  const double tolerance = open.settled_by.value().tolerance.value();
  const auto at = [](double share) {
    return check(on_clouds(40, 200, 1.3, fmt::format("closed: true, tolerance: {:.2f}", share), "Field <= S0"))
        .findings.at(0);
  };
  CHECK(at(tolerance - 0.01).verdict == Verdict::Undecided);
  const Finding settled = at(tolerance);
  REQUIRE(settled.verdict == Verdict::Holds);
  CHECK(settled.degree == open.degree);
  CHECK(settled.unseen.value().class_name == "S1");
  CHECK(settled.unseen->of == 200);
  CHECK(settled.unseen->units < tolerance * 200);
  CHECK(settled.unseen->units >= (tolerance - 0.01) * 200 - 1e-9);
}

TEST_CASE("a set is open unless it is declared closed, or its labels close it") {
  const Finding open = check(on_clouds(100, 200, 2, "confidence: 95%", "Field <= S0 | S1")).findings.at(0);
  REQUIRE(open.verdict == Verdict::Undecided);
  CHECK(open.settled_by.value().closed);
  CHECK(check(on_clouds(100, 200, 2, "closed: true", "Field <= S0 | S1")).findings.at(0).verdict == Verdict::Holds);

  testing::Clouds clouds(3);
  clouds.add("train", 0, 20).add("train", 1, 20).add("field", 0, 20);
  const CheckResult closed = check(PromiseCheck(clouds).inputs("Labelled <= S0"));
  CHECK(closed.findings.at(0).verdict == Verdict::Holds);
  CHECK_CONTAINS(lines_of(closed.notes), "Closed by their labels");
}

TEST_CASE("a background that lies near a class keeps its sets from being shown covered") {
  testing::Clouds clouds(4);
  clouds.merge(0, 3);
  clouds.add("train", 0, 40).add("train", 1, 40).add("train", 2, 40).add("others", 3, 40).add("field", 0, 40);
  const PromiseCheck ask(clouds);
  CHECK(ask("Field <= S0").verdict == Verdict::Holds);
  CHECK(ask("Field <= S0", "others: others").verdict == Verdict::Undecided);
  CHECK_CONTAINS(testing::error_of([&] { ask("Field <= S0", "others: train"); }), "can't be among its `others`");
  CHECK_CONTAINS(testing::error_of([&] { ask("Field <= S0", "others: othres"); }), "did you mean 'others'");
}

TEST_CASE("a feature in another unit decides nothing, and is named") {
  for (const std::string axiom : {"Field <= S0", "S1 & Field <= 0", "forall x in field: x in S0"}) {
    const Finding finding = check(on_clouds(40, 40, 5, "closed: true", axiom, [](auto& values) {
                              values[1] = 30 + values[1];
                            })).findings.at(0);
    CHECK(finding.verdict == Verdict::Undecided);
    CHECK_CONTAINS(finding.reason + lines_of(finding.details), "unlike the training data, most of all in f1 (about 30");
  }
}

TEST_CASE("recognition leaves out whole groups and copies, and says when it is no better than chance") {
  testing::Clouds talkers(60);
  for (int talker = 0; talker < 60; ++talker) talkers.add(talker % 2 == 0 ? "even" : "odd", talker, 6);
  const auto recognition = [](const std::string& table, const std::string& options) {
    const testing::Scratch scratch;
    const std::string text = fmt::format("data d = \"{}\" with features: \"f*\"{}\nspace s = evidence(d by part)",
                                         scratch.write("d.csv", table).string(), options);
    return Session({.text = text}).learn().recognition.at(0);
  };
  const std::string table = talkers.table();
  CHECK(recognition(table, "").errors() < 36);
  const Recognition honest = recognition(table, ", group: [label, batch]");
  CHECK(honest.errors() > 0.3 * 360);
  CHECK(honest.chance == 0.5);
  CHECK_FALSE(honest.is_above_chance);
  CHECK(recognition(table + table.substr(table.find('\n') + 1), "").confusion == recognition(table, "").confusion);
}

TEST_CASE("a class with a single example is recognised, and nothing is decided by it") {
  for (const int others : {1, 12}) {
    testing::Clouds clouds(3);
    clouds.add("train", 0, others).add("train", 1, others).add("train", 2, 1);
    clouds.add("field", 0, 5).add("field", 1, 5).add("field", 2, 10);
    const PromiseCheck ask(clouds);
    Session session(ask.inputs("S2 <= Field"));
    const ClassifyReport report = session.classify("field");
    CHECK(std::ranges::count(report.individuals, "2", &ClassifyReport::Individual::taken_for) == 10);
    CHECK(session.check().findings.at(0).verdict == Verdict::Undecided);
  }
}

TEST_CASE("a row counter among the features is named") {
  std::vector<std::int64_t> counter, labels;
  std::vector<double> size;
  for (int i = 0; i < 40; ++i) {
    counter.push_back(1 + i * 7 % 40);
    labels.push_back(i / 20);
    size.push_back(std::sin(i));
  }
  const LearnReport report = Session({.data = {{"d", Table().add("n", counter).add("size", size).add("label", labels)}},
                                      .text = "data d with features: [n, size]\nspace s = evidence(d by label)"})
                                 .learn();
  REQUIRE(report.notes.size() == 1);
  CHECK_CONTAINS(report.notes[0], "'n' looks like a row counter");
}

TEST_CASE("a saved model takes another tolerance, and gives a fresh run's verdict") {
  testing::Clouds clouds(3);
  for (int group = 0; group < 18; ++group) clouds.add("train", group % 3, 5).add("field", group % 2, 5);
  const PromiseCheck ask(clouds, ", group: batch");
  Inputs later = ask.inputs("Field <= S0 | S1", "tolerance: 20%, closed: true");
  const Finding fresh = check(later).findings.at(0);
  later.model_bytes = Session(ask.inputs("Field <= S0")).learn().model;
  const Finding saved = check(later).findings.at(0);
  CHECK(fresh.verdict == Verdict::Holds);
  CHECK(saved.reason == fresh.reason);
  CHECK(saved.degree == fresh.degree);
  CHECK(saved.unseen.value().of > 0);
}

}  // namespace
}  // namespace ceptor
