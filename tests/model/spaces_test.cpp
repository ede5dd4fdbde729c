// Spaces and their conceptors, on generated clouds whose classes are known.
#include <fmt/format.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <set>

#include "logic/syntax/parser.hpp"
#include "model/catalog.hpp"
#include "model/model.hpp"
#include "model/model_file.hpp"
#include "tests/harness/clouds.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor::model {
namespace {

using ClassSet = std::set<Eigen::Index>;

/// A theory on one table, d.csv.
class TableTheory {
 public:
  TableTheory(const std::string& table, const std::string& text) {
    scratch_.write("d.csv", table);
    std::vector<Statement> statements = parse_statements(text, scratch_.path("t.cpt"));
    Catalog catalog(statements);
    Theory theory = resolve_theory(std::move(statements), {[&](const Statement& s) { return catalog.members(s); }});
    model_ = std::make_unique<Model>(std::make_shared<Theory>(std::move(theory)),
                                     std::make_shared<Catalog>(std::move(catalog)), SavedModel{}, Monitor{});
  }

  Model* operator->() const { return model_.get(); }
  ClassSet surely(const std::string& name) const { return above_half(model_->conceptor(name).bounds->low); }
  ClassSet possibly(const std::string& name) const { return above_half(model_->conceptor(name).bounds->high); }
  bool is_exactly(const std::string& name, const ClassSet& classes) const {
    return surely(name) == classes && possibly(name) == classes;
  }

 private:
  static ClassSet above_half(const neural::Conceptor& conceptor) {
    ClassSet found;
    const Eigen::VectorXd weights = conceptor.weights();
    for (Eigen::Index k = 0; k < weights.size(); ++k) {
      if (weights(k) > 0.5) found.insert(k);
    }
    return found;
  }

  testing::Scratch scratch_;
  std::unique_ptr<Model> model_;
};

std::string cloud_theory(const std::string& data_options = "") {
  return "data d = \"d.csv\" with features: \"f*\"" + data_options + R"(
    data train = d where part = "train"
    data field = d where part = "field"
    space s = evidence(train by label)
    conceptors S = learn(train by label)
    conceptor Field = learn(field)
  )";
}

TEST_CASE("a concept holds its classes, a rare one too, and no others") {
  testing::Clouds clouds(4);
  for (int k = 0; k < 4; ++k) clouds.add("train", k, 200);
  clouds.add("field", 0, 980).add("field", 2, 20);
  const TableTheory theory(clouds.table(), cloud_theory());
  CHECK(theory.surely("Field").contains(0));
  CHECK(theory.possibly("Field") == ClassSet{0, 2});
  CHECK(theory->conceptor("Field").value.weights()(2) == Approx(0.8).margin(0.02));  // Odds of 200 * 2%.
  CHECK(theory.is_exactly("S1", {1}));
  CHECK(theory->recognition().at(0).total() == 800);
  CHECK(theory->recognition().at(0).errors() == 0);
}

TEST_CASE("a class that was never enrolled is none of these") {
  testing::Clouds clouds(4);
  for (int k = 0; k < 3; ++k) clouds.add("train", k, 40);
  clouds.add("field", 0, 20).add("field", 1, 20).add("field", 3, 30);
  const TableTheory theory(clouds.table(), cloud_theory() + "conceptor Alone = learn(field where label = 3)");
  CHECK(theory.surely("Field").contains(3));
  CHECK(theory.possibly("Alone").contains(3));
  CHECK(theory.surely("Alone").empty());  // With no familiar individual beside them, the conditions may have changed.
  const Space& space = theory->space("s");
  const std::vector<double> degrees =
      space.memberships(neural::Conceptor::from_weights(Eigen::Vector4d(1, 1, 1, 0)), theory->data({"field"}));
  CHECK(degrees.front() > 0.99);
  CHECK(std::count_if(degrees.begin() + 40, degrees.end(), [](double degree) { return degree < 0.5; }) > 15);
}

TEST_CASE("with a single group of a class, nothing is decided by it") {
  testing::Clouds clouds(3);
  for (int group = 0; group < 12; ++group) clouds.add("train", group % 2, 15);
  clouds.add("train", 2, 30).add("field", 0, 30).add("field", 0, 30).add("field", 0, 30);
  CHECK(TableTheory(clouds.table(), cloud_theory()).is_exactly("Field", {0}));
  const TableTheory grouped(clouds.table(), cloud_theory(", group: batch"));
  CHECK(grouped.possibly("Field") == ClassSet{0, 2});
  CHECK(grouped->recognition().at(0).total() == 180);
}

TEST_CASE("classes that can't be told apart are open, not absent") {
  testing::Clouds clouds(3);
  clouds.merge(1, 2);
  for (int k = 0; k < 3; ++k) clouds.add("train", k, 40);
  clouds.add("field", 0, 50).add("field", 1, 50);
  const TableTheory theory(clouds.table(), cloud_theory());
  CHECK(theory.surely("Field") == ClassSet{0});
  CHECK(theory.possibly("Field") == ClassSet{0, 1, 2});
  CHECK(theory.possibly("S1").contains(1));
  CHECK_FALSE(theory.surely("S1").contains(2));
}

TEST_CASE("concepts of hundreds of classes hold no others") {
  testing::Clouds clouds(300);
  for (int k = 0; k < 300; ++k) clouds.add("train", k, 12).add("field", k, 8);
  const TableTheory theory(clouds.table(), cloud_theory() + R"(
    conceptor Most = learn(field where label < 250)
    conceptor Few = learn(field where label in {3, 299}))");
  ClassSet most;
  for (int k = 0; k < 250; ++k) most.insert(k);
  // Eight rows each can't show every one of 250 classes to be present, but no other class is left open.
  CHECK(theory.possibly("Most") == most);
  CHECK(theory.surely("Most").size() > 125);
  CHECK(theory.is_exactly("Few", {3, 299}));
  for (int k = 0; k < 300; ++k) CHECK(theory.is_exactly(fmt::format("S{}", k), {k}));
}

TEST_CASE("one seed gives one model on any number of threads") {
  testing::Clouds clouds(5);
  for (int group = 0; group < 20; ++group) clouds.add("train", group % 5, 40).add("field", group % 3, 20);
  const auto learn_on = [&](int threads) {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    return tbb::task_arena(threads).execute([&] {
      const std::string more = "space t = states(train)\nconceptor M = learn(field) with space: t, shape: matrix";
      return model_bytes(TableTheory(clouds.table(), cloud_theory(", group: batch") + more)->save());
    });
  };
  CHECK((learn_on(1) == learn_on(4)));
}

TEST_CASE("a features space follows the slides' formulas, and clamps other data") {
  const TableTheory theory("part,f1,f2,f3\na,10,5,1\na,20,7,1\na,15,7,1\nb,90,-3,2\n", R"(
    data d = "d.csv" with features: "f*"
    data a = d where part = "a"
    space s = features(a)
    conceptor C = learn(a) with aperture: 2
    conceptor M = learn(a) with aperture: 2, shape: matrix)");
  // R = [[5/12, 1/2], [1/2, 2/3]], and the constant column is 0.
  CHECK(theory->conceptor("C").value.weights().isApprox(Eigen::Vector3d(5.0 / 8, 8.0 / 11, 0)));
  CHECK(theory->conceptor("M").value.matrix().isApprox(Eigen::Matrix3d{{19, 18, 0}, {18, 28, 0}, {0, 0, 0}} / 52));
  CHECK(theory->space("s").memberships(theory->conceptor("C").value, theory->data({"d"})).back() == Approx(5.0 / 24));
}

TEST_CASE("what can't be learned is refused by name") {
  const auto error = [](const std::string& text) {
    return testing::error_of([&] {
      TableTheory("label,f1,g1\na,1,1\na,2,1\nb,5,2\nb,6,3\nc,9,1\n", "data d = \"d.csv\" with features: f1\n" + text)
          ->save();
    });
  };
  const std::string space = "space s = evidence(d where label != \"c\" by label)";
  CHECK_CONTAINS(error("space s = evidence(d where label = \"a\" by label)"), "'label' has 1 value");
  CHECK_CONTAINS(error(space + "\nconceptor C = learn(d where label = \"z\")"), "no individuals to learn 'C' from");
  CHECK_CONTAINS(error(space + " with points: 4"), "this option is for sequences");
  CHECK_CONTAINS(error(space + " with resevoir: 4"), "did you mean 'reservoir'");
  CHECK_CONTAINS(error("conceptor C = learn(d)"), "declare one first");
  CHECK_CONTAINS(error(space + "\nspace t = features(d)\nconceptor C = learn(d)"), "several spaces");
  CHECK_CONTAINS(error(space + "\ndata e = \"d.csv\" with features: g1\nconceptor C = learn(e)"), "'g1' stands where");
  CHECK_CONTAINS(error("conceptor M = [[0.5, 0.1], [0.2, 0.5]]"), "must be symmetric");
  CHECK_CONTAINS(error("conceptor M = [[0.9, 0.6], [0.6, 0.9]]"), "this matrix has 1.5");
}

}  // namespace
}  // namespace ceptor::model
