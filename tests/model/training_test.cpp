// What training learns, what it refuses, and what it saves.
#include <tbb/global_control.h>

#include "support/archive.hpp"
#include "tests/model/training_ground.hpp"

namespace ceptor::testing {
namespace {

/// Training and test points, and theories over them.
class Points {
 public:
  explicit Points(double scale = 1) {
    scratch.write("train.csv", point_table(240, 1, scale));
    scratch.write("test.csv", point_table(120, 2, scale));
  }

  TrainingGround ground(const std::string& text, std::uint64_t seed = 1) const {
    return {scratch,
            "data train = \"train.csv\" with features: \"f*\"\ndata test = \"test.csv\" with features: \"f*\"\n" + text,
            seed};
  }

  std::string error(const std::string& text) const {
    return error_of([&] { ground(text).predicates.summary(); });
  }

  Scratch scratch;
};

std::string saved_predicates(TrainingGround&& ground) {
  ArchiveWriter archive;
  ground.predicates.save(archive);
  return archive.take();
}

TEST_CASE("each kind of predicate learns a disc, from pixel coordinates as well as from scaled ones") {
  const std::string disc = "x.u * x.u + x.v * x.v < 0.5";
  const std::string rest = GENERATE("rwtn({})", "ntn({})", "rwtn({}) with readout: ridge",
                                    "rwtn({})\ntraining with recipe: paper", "ntn({})\ntraining with recipe: paper");
  CAPTURE(rest);
  const std::string text = "predicate P = " + fmt::format(fmt::runtime(rest), "x in train: " + disc);
  const double scaled = Points().ground(text).agreement("x in test", "P(x)", disc);
  CHECK(scaled > 0.9);
  CHECK(Points(960).ground(text).agreement("x in test", "P(x)", disc) == Approx(scaled).margin(0.03));
}

TEST_CASE("a predicate sees the features that vary only where its constraints apply") {
  const Scratch scratch;
  const std::string header = "id,f_a,f_b,f_c,f_d,known,y\n", known = "a,1,0,0,0,1,1\nb,0,1,0,0,1,0\n",
                    others = "c,0,0,1,0,0,1\nd,0,0,0,1,0,0\n";
  scratch.write("d.csv", header + known + others);
  scratch.write("e.csv", header + others);
  const std::string network = GENERATE("ntn", "rwtn");
  const std::string constraint =
      GENERATE("forall x in d where x.known = 0: P(x) <-> x.y = 1", "P(c) and not P(e)",
               "forall x in d: exists y in d where y.known = 0 and y.y = 1: P(y) and not P(e)",
               "forall x in others: P(x) <-> x.y = 1");
  CAPTURE(network, constraint);
  TrainingGround ground(scratch, fmt::format(R"(data d = "d.csv" with id: id, features: "f_*"
    data others = "e.csv" with features: "f_*"
    individual c = d["c"]
    individual e = d["d"]
    predicate P = {}(x in d where x.known = 1: x.y = 1)
    constraint rest: {}
    training with steps: 200)",
                                             network, constraint));
  CHECK(ground.degree("P(c)") > 0.8);
  CHECK(ground.degree("P(e)") < 0.2);
}

TEST_CASE("predicates of two and three arguments learn, and a graded formula is imitated in degree") {
  const Points points;
  TrainingGround ground = points.ground(R"(
    predicate Left = rwtn(x, y in train where x.group = y.group: x.u < y.u)
    predicate Sum = ntn(x, y, z in train: x.u + y.u < z.v)
    predicate Height(x) = (x.v + 1) / 2
    predicate High = rwtn(x in train: Height(x))
    training with steps: 300)");
  CHECK(ground.agreement("x, y in test", "Left(x, y)", "x.u < y.u") > 0.96);
  CHECK(ground.agreement("x, y, z in test where x.group = y.group", "Sum(x, y, z)", "x.u + y.u < z.v") > 0.95);
  CHECK(ground.degree("forall[95%] x in test: abs(High(x) - Height(x)) < 0.05") == 1);
}

TEST_CASE("a family has one encoder unless it is told otherwise") {
  const Points points;
  const std::string text = "training with steps: 100\npredicates = rwtn(train by side)";
  CHECK(points.ground(text).agreement("x in test", "West(x)", "x.u < 0") > 0.95);
  CHECK(points.ground(text + " with shared: false").agreement("x in test", "East(x)", "x.u > 0") > 0.95);
  const std::size_t encoder = sizeof(float) * 6 * 200;
  CHECK(saved_predicates(points.ground(text + " with shared: false")).size() >
        saved_predicates(points.ground(text)).size() + encoder);
}

TEST_CASE("constraints alone teach a predicate, and axioms teach nothing") {
  const Points points;
  const std::string text = R"(
    predicates = rwtn(train by side)
    predicate Q = rwtn(x in train)
    constraint same: forall x in train: Q(x) <-> not East(x)
    training with steps: 200)";
  TrainingGround ground = points.ground(text);
  CHECK(ground.agreement("x in test", "Q(x)", "x.u < 0") > 0.95);
  CHECK_CONTAINS(ground.notes, "  same\n");
  CHECK(!contains(ground.notes, "warning"));
  CHECK(saved_predicates(points.ground(text)) ==
        saved_predicates(points.ground(text + "\naxiom a: forall x in train: Q(x)")));
}

TEST_CASE("a nested `exists` finds its witnesses from labels on groups alone") {
  const Points points;
  TrainingGround ground = points.ground(R"(
    predicate P = rwtn(x in train)
    constraint bags: forall x in train:
      (exists y in train where x.group = y.group: y.u > 0.6) <-> (exists y in train where x.group = y.group: P(y))
    training with steps: 300)");
  CHECK(ground.agreement("x in test", "P(x)", "x.u > 0.6") > 0.93);
}

TEST_CASE("facts that are rare among millions of pairs are all seen") {
  const Points points;
  points.scratch.write("many.csv", point_table(3000, 3));
  points.scratch.write("r.csv", "a,b\n1,2\n7,9\n2999,4\n");
  TrainingGround ground = points.ground(R"(
    data many = "many.csv" with features: "f*"
    relation r(many, many) = "r.csv"
    predicate P = ntn(x, y in many: r(x, y))
    constraint back: forall x, y in many: r(x, y) -> P(y, x)
    training with steps: 2)");
  const TrainingSummary& summary = ground.predicates.summary();
  CHECK(summary.clauses.front().instances == 3);
  CHECK(summary.clauses.back().instances == 3);
}

TEST_CASE("a predicate may read an earlier one in its inputs, its guard and its formula") {
  const Points points;
  TrainingGround ground = points.ground(R"(
    predicates = rwtn(train by side)
    predicate Corner = rwtn(x in train where East(x): East(x) and x.v > 0) with inputs: [West(x)]
    training with steps: 200)");
  CHECK(ground.agreement("x in test where x.u > 0", "Corner(x)", "x.v > 0") > 0.93);
}

TEST_CASE("a learned function recovers a known affine map") {
  const Scratch scratch;
  Random random(1, "affine");
  std::string table = "a,b,pair,role,split\n";
  for (int i = 0; i < 100; ++i) {
    const double a = random.uniform(0, 500), b = random.uniform(0, 300);
    table += fmt::format("{},{},{},from,{}\n", a, b, i, i % 2);
    table += fmt::format("{},{},{},to,{}\n", 0.5 * a - b + 200, 0.3 * a + 0.2 * b - 40, i, i % 2);
  }
  scratch.write("d.csv", table);
  TrainingGround ground(scratch, R"(
    data d = "d.csv" with features: [a, b]
    data from = d where role = "from"
    data to = d where role = "to"
    function f(d) = linear
    constraint maps: forall x in from, y in to where x.pair = y.pair and x.split = 0: f(x) = y)");
  // Within a hundredth of a standard deviation, on pairs that it has not seen.
  CHECK(ground.degree("forall x in from, y in to where x.pair = y.pair and x.split = 1: f(x) = y") > 0.998);
  CHECK(ground.degree("forall[mean] x in from, y in to where x.pair != y.pair: f(x) = y") < 0.3);
}

TEST_CASE("a predicate ignores a feature that was constant in training, and an identity does not") {
  const Scratch scratch;
  scratch.write("d.csv", "id,a,b\nlow,1,5\nhigh,2,5\nother,2,9\nfar,200,5\nfurther,300,5\n");
  TrainingGround ground(scratch, R"(
    data d = "d.csv" with id: id, features: [a, b]
    data seen = d where a < 3 and b = 5
    predicate P = rwtn(x in seen: x.a > 1)
    function f(seen) = linear
    constraint same: forall x in seen: f(x) = x)");
  CHECK(ground.degree("forall x, y in d where x.a = y.a: P(x) = P(y)") == 1);
  CHECK(ground.degree("exists x, y in d where x != y: f(x) = y") < 0.5);
}

TEST_CASE("a function learns through a predicate") {
  const Points points;
  TrainingGround ground = points.ground(R"(
    predicate P = rwtn(x in train: x.u > 0) with readout: ridge, ridge: 0.1
    function turn(train) = linear
    constraint turned: forall x in train: P(turn(x)) <-> x.v > 0)");
  CHECK(ground.agreement("x in test", "P(turn(x))", "x.v > 0") > 0.95);
}

TEST_CASE("sequences are arguments through their codes") {
  const Scratch scratch;
  TrainingGround ground(scratch, fmt::format("data train = \"{0}_TRAIN.ts\"\ndata test = \"{0}_TEST.ts\"\n",
                                             source_path("examples/speakers/JapaneseVowels").string()) +
                                     "predicate P = rwtn(x in train: x.label in {1, 2, 3})\ntraining with steps: 200");
  CHECK(ground.agreement("x in test", "P(x)", "x.label in {1, 2, 3}") > 0.93);
}

TEST_CASE("only positive facts bring a warning that the constant 1 satisfies the theory") {
  const Points points;
  const std::string text = "training with steps: 100\npredicate P = rwtn(x in train where x.u > 0: 1)";
  const auto warnings = [&](const std::string& more) {
    return points.ground(text + more).predicates.summary().warnings;
  };
  REQUIRE(warnings("").size() == 1);
  CHECK_CONTAINS(warnings("").front(), "constant 1 for 'P'");
  CHECK(warnings("\nconstraint c: forall x in train: x.u < 0 -> not P(x)").empty());
  CHECK(warnings("\npredicate Q = rwtn(x in train)\nconstraint c: forall x in train: P(x) -> Q(x)").size() == 2);
  CHECK_CONTAINS(warnings("\nconstraint c: forall x in train: x.u < 2").back(), "'c' trains nothing");
  CHECK_CONTAINS(warnings("\nconstraint c: forall x in train where x.u > 2: P(x)").front(), "'c' has no instances");
}

TEST_CASE("trained predicates depend on the seed alone, and work as saved without their training data") {
  const Points points;
  const std::string text = R"(
    predicates = rwtn(train by side) with noise: 0.01
    predicate P = ntn(x, y in train where x.group = y.group: x.u < y.u)
    function f(train) = linear
    constraint c: forall x in train: P(x, f(x)) or West(x)
    training with steps: 20)";
  const std::string saved = saved_predicates(points.ground(text));
  CHECK(saved != saved_predicates(points.ground(text, 2)));
  {
    const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
    CHECK(saved == saved_predicates(points.ground(text)));
  }
  const std::string formula = "forall[mean] x, y in test: P(x, y) or East(f(x))";
  const double fresh = points.ground(text).degree(formula);
  TrainingGround loaded = points.ground(text, 3);
  points.scratch.write("train.csv", "");
  ArchiveReader archive(saved, "model");
  loaded.predicates.load(archive);
  CHECK(loaded.degree(formula) == fresh);

  ArchiveReader again(saved, "model");
  CHECK_CONTAINS(error_of([&] { points.ground("predicate P = ntn(x in test: x.u > 0)").predicates.load(again); }),
                 "damaged");
}

TEST_CASE("an atom knows whether its individuals were trained on") {
  const Points points;
  TrainingGround ground = points.ground(R"(
    data left_out = train where group >= 50
    predicate P = rwtn(x in train where x.group < 50: x.u > 0)
    training with steps: 1)");
  const auto was_trained_on = [&](const std::string& data) {
    const std::array ranges{&ground.data({data})};
    return ground.learned_atom(node(Op::Predicate, {leaf(Op::Variable, "x")}, "P"), ranges).was_trained_here;
  };
  CHECK(was_trained_on("train"));
  CHECK(!was_trained_on("left_out"));
  CHECK(!was_trained_on("test"));
}

TEST_CASE("what can't be trained is refused, with its line") {
  const Points points;
  const std::string p = "predicate P = rwtn(x in train: x.u > 0)";
  CHECK_CONTAINS(points.error("predicate P = rwtn(x in train)"), "t.cpt:3:1: nothing trains 'P'");
  CHECK_CONTAINS(points.error("function f(train) = linear"), "nothing trains 'f'");
  CHECK_CONTAINS(points.error("predicate P = rwtn(x in train)\nconstraint c: forall x in train where x.u > 2: P(x)"),
                 "its constraints have no instances");
  CHECK_CONTAINS(points.error("predicate P = rwtn(x in train where x.u > 2: x.v > 0)"), "no instances to learn from");
  CHECK_CONTAINS(points.error("predicate P = rwtn(x in train) with readout: ridge"), "needs a formula");
  CHECK_CONTAINS(points.error(p + " with slices: 3"), "slices");
  CHECK_CONTAINS(points.error(p + " with ridge: 3"), "is for `readout: ridge`");
  CHECK_CONTAINS(points.error("training with steps: 1\ntraining with rate: 1"), "one `training` statement");
  CHECK_CONTAINS(points.error(p + "\nconstraint c: forall x: P(x)"), "this quantifier needs some");
  CHECK_CONTAINS(points.error(p + "\npredicate Q(x) = P(x) / (x.u - x.u)\nconstraint c: forall x in train: Q(x)"),
                 "t.cpt:4:");
  CHECK_CONTAINS(points.error(p + "\nfunction f(test) = linear\nconstraint c: forall x in test: P(f(x))"),
                 "another file");
  CHECK_CONTAINS(points.error(p + "\ndata e = \"test.csv\" with features: [f2, f1]\nconstraint c: forall x in e: P(x)"),
                 "t.cpt:3 was learned from rows of 2 features (f1 and f2); 'f2' stands where 'f1' should");
}

TEST_CASE("training stops at the next step when asked, and starts afresh the next time") {
  const Points points;
  const std::string theory = "predicate P = rwtn(x in train: x.u > 0) with reservoir: 12\ntraining with steps: 20";
  TrainingGround ground = points.ground(theory);
  std::stop_source source;
  int reports = 0;
  ground.monitor.stop = source.get_token();
  ground.monitor.progress = [&](std::string_view, double, std::string_view) {
    if (++reports == 5) source.request_stop();
  };
  CHECK_THROWS_AS(ground.predicates.summary(), Cancelled);
  CHECK(reports == 5);
  ground.monitor.stop = {};
  CHECK(ground.predicates.summary().satisfaction == points.ground(theory).predicates.summary().satisfaction);
}

}  // namespace
}  // namespace ceptor::testing
