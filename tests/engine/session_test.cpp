// Sessions: what is kept between calls, and that keeping it changes no result.
#include <mutex>
#include <thread>

#include "ceptor/ceptor.hpp"
#include "tests/harness/clouds.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor {
namespace {

std::string json_of(const CheckResult& result) {
  return report::render(std::vector<report::CheckRun>{{result}}, {report::Format::Json});
}

Table scores(std::vector<double> cat, std::vector<double> animal) {
  return Table().add("s_cat", std::move(cat)).add("s_animal", std::move(animal));
}

constexpr const char* cats_are_animals = R"(data d
predicates = columns(d, "s_*")
axiom a: forall x in d: cat(x) -> animal(x))";

/// A space and conceptors on `known`, a predicate on `taught`, and a conceptor on `field`.
struct Learner {
  Learner() {
    inputs.data["known"] = file(clouds.add("", 0, 20).add("", 1, 20));
    inputs.data["taught"] = file(clouds.add("", 0, 10).add("", 1, 10));
    inputs.data["field"] = file(clouds.add("", 0, 15));
    inputs.monitor.note = [this](std::string_view line) { trainings += line.starts_with("trained") ? 1 : 0; };
  }

  std::filesystem::path file(testing::Clouds& rows) {
    return scratch.write(fmt::format("{}.csv", ++files), rows.take_table());
  }
  /// Binds it, and compares with a session that starts from nothing. Returns how often the old session trained.
  int rebind(Session& session, const std::string& name, const std::filesystem::path& path) {
    inputs.data[name] = path;
    const std::string expected = json_of(check(inputs));
    trainings = 0;
    session.bind(name, path);
    CHECK(json_of(session.check()) == expected);
    return trainings;
  }

  testing::Scratch scratch;
  testing::Clouds clouds{3};
  int files = 0, trainings = 0;
  Inputs inputs{.text = R"(
    data known with features: "f*"
    data taught with features: "f*"
    data field with features: "f*"
    space s = evidence(known by label) with reservoir: 5
    conceptors S = learn(known by label)
    conceptors F = learn(field by label)
    conceptor Field = learn(field)
    predicate First = rwtn(x in taught: x.label = 0) with reservoir: 4, hidden: 2
    training with steps: 10
    axiom within: Field <= S0
    axiom first: forall x in field: First(x) and x in S0
    axiom taught_well: forall[mean] x in taught: First(x) <-> x.label = 0)"};
};

TEST_CASE("rebinding gives a fresh session's result, and trains only if the training data changes") {
  Learner learner;
  testing::Clouds& clouds = learner.clouds;
  Session session(learner.inputs);
  const std::string first = json_of(session.check());
  CHECK(json_of(session.check()) == first);
  CHECK(learner.trainings == 1);
  CHECK(learner.rebind(session, "field", learner.file(clouds.add("", 0, 12))) == 0);
  CHECK(learner.rebind(session, "field", learner.file(clouds.add("", 0, 9).add("", 1, 9))) == 0);
  CHECK(std::get<Degree>(session.evaluate("F1 <= S1")).value > 0.5);
  CHECK(learner.rebind(session, "known", learner.file(clouds.add("", 0, 15).add("", 1, 15).add("", 2, 15))) == 0);
  CHECK(learner.rebind(session, "taught", learner.file(clouds.add("", 0, 8).add("", 2, 8))) == 1);
  CHECK(learner.rebind(session, "field", learner.file(clouds.add("", 2, 9))) == 0);
  CHECK_CONTAINS(testing::error_of([&] { session.evaluate("F1 <= S1"); }), "'F1'");
}

TEST_CASE("a space is learned again only when its own data is bound again") {
  const testing::Scratch scratch;
  testing::Clouds clouds(2);
  const auto known = scratch.write("known.csv", clouds.add("", 0, 30).add("", 1, 30).take_table());
  const auto field = scratch.write("field.csv", clouds.add("", 0, 10).take_table());
  std::mutex mutex;
  std::set<std::string> tasks;
  const auto progress = [&](std::string_view task, double, std::string_view) {
    const std::lock_guard lock(mutex);
    tasks.emplace(task);
  };
  Session session({.theory = scratch.path(""), .monitor = {progress}, .text = R"(
    data known = "known.csv" with features: "f*"
    data field = "field.csv" with features: "f*"
    space s = evidence(known by label) with reservoir: 5)"});
  const auto tasks_after = [&](const std::string& name, const std::filesystem::path& path) {
    tasks.clear();
    session.bind(name, path);
    CHECK(session.classify("field").errors.calibrated == 0);
    return tasks;
  };
  const std::set<std::string> from_nothing = tasks_after("field", field);
  CHECK(tasks_after("field", field).size() < from_nothing.size());
  scratch.write("known.csv", clouds.add("", 0, 25).add("", 1, 25).take_table());
  CHECK(session.learn().recognition.at(0).total() == 60);
  CHECK(tasks_after("known", known).size() >= from_nothing.size() - 1);
  CHECK(session.learn().recognition.at(0).total() == 50);
}

TEST_CASE("a model in memory keeps its spaces and predicates, whatever is bound") {
  Learner learner;
  learner.inputs.model_bytes = Session(learner.inputs).learn().model;
  Session session(learner.inputs);
  session.check();
  CHECK(learner.rebind(session, "taught", learner.file(learner.clouds.add("", 0, 5).add("", 2, 5))) == 0);
  learner.rebind(session, "known", learner.file(learner.clouds.add("", 0, 7)));
  CHECK(session.check().recognition.at(0).total() == 40);
}

TEST_CASE("a session goes on after a stop in the middle of training") {
  Learner learner;
  const std::string expected = json_of(check(learner.inputs));
  std::stop_source stop;
  learner.inputs.monitor = {.progress =
                                [&](std::string_view task, double, std::string_view) {
                                  if (task.starts_with("training")) stop.request_stop();
                                },
                            .stop = stop.get_token()};
  Session session(learner.inputs);
  CHECK_THROWS_AS(session.check(), Cancelled);
  CHECK_THROWS_AS(session.reason(), Cancelled);
  session.set_monitor({});
  CHECK(json_of(session.check()) == expected);
}

TEST_CASE("another thread stops a check of 10^15 instances") {
  std::vector<double> values(100'000);
  std::iota(values.begin(), values.end(), 0);
  std::stop_source stop;
  Session session({.data = {{"d", Table().borrow("v", values)}},
                   .monitor = {.stop = stop.get_token()},
                   .text = "data d\naxiom a: forall[mean] x, y, z in d: x.v * y.v + z.v * x.v > y.v * z.v"});
  const std::jthread stopper([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    stop.request_stop();
  });
  CHECK_THROWS_AS(session.check(), Cancelled);
}

TEST_CASE("a session goes on after bad input, and an error has its place") {
  Session session({.threads = 1, .text = cats_are_animals});
  try {
    session.check();
    FAIL("data without a source was accepted");
  } catch (const InputError& error) {
    CHECK(error.file == "<theory>");
    CHECK(error.line == 1);
    CHECK(error.column > 0);
    CHECK(error.message.starts_with("'d' has no file"));
  }
  CHECK_CONTAINS(testing::error_of([&] { session.bind("e", Table()); }), "no such data");
  session.bind("d", scores({0.9, 0.1}, {7, 0.2}));
  CHECK_THROWS_AS(session.check(), InputError);
  session.bind("d", Table().add("s_cat", std::vector{0.5}));
  CHECK_CONTAINS(testing::error_of([&] { session.check(); }), "'animal'");
  session.bind("d", scores({0.9, 0.8, 0.1}, {0.9, 0.2, 0.3}));
  const CheckResult result = session.check();
  CHECK(result.findings.at(0).counts->failing == 1);
  CHECK(report::status_of(result) == report::Status::Failed);
  const Listing listing = std::get<Listing>(session.evaluate("x in d where x.s_cat < 0.85: animal(x)"));
  CHECK(listing.degrees == std::vector{0.2, 0.3});
  CHECK(listing.variables.at(0).id(1) == "3");
}

TEST_CASE("a relation follows the data that it is over") {
  const auto ids = [](const std::vector<std::string>& names) { return Table().add("id", names); };
  Session session({.data = {{"d", ids({"a", "b"})}, {"r", ids({"a"}).add("to", std::vector<std::string>{"b"})}},
                   .text = "data d with id: id\nrelation r(d, d)"});
  const auto degrees = [&] { return std::get<Listing>(session.evaluate("x, y in d: r(x, y)")).degrees; };
  CHECK(degrees() == std::vector<double>{0, 1, 0, 0});
  session.bind("d", ids({"b", "a"}));
  CHECK(degrees() == std::vector<double>{0, 0, 1, 0});
}

TEST_CASE("an enrolment that fails leaves the model as it was") {
  Learner learner;
  const auto known = std::get<std::filesystem::path>(learner.inputs.data.at("known"));
  Inputs inputs{.text = fmt::format("data d = \"{}\" with features: \"f*\"\n"
                                    "space s = evidence(d by label) with reservoir: 5",
                                    known.string())};
  inputs.model_bytes = Session(inputs).learn().model;
  Session session(inputs);
  const Addition third{"d", learner.file(learner.clouds.add("", 2, 20))};
  CHECK_CONTAINS(testing::error_of([&] { session.enrol({third, third}); }), "enrolled already");
  CHECK(session.learn().model == *inputs.model_bytes);
  session.enrol({third});
  CHECK(session.learn().recognition.at(0).classes.size() == 3);
}

TEST_CASE("proofs are plain values, and replay from text") {
  const std::vector<ProveResult> results = prove_laws({"A & B <= A", "A & A = A"});
  CHECK(results.at(0).is_proved());
  CHECK(results.at(1).counterexample->valuation.weights.at("A").at(0).value == "1/2");
  const std::vector<ReplayedProof> replays = verify_text(proof_file(results));
  REQUIRE(replays.size() == 1);
  CHECK(replays[0].verdict == ReplayedProof::Verdict::Valid);
}

}  // namespace
}  // namespace ceptor
