#include "reasoner/reasoner.hpp"
#include "tests/owl/helpers.hpp"

using namespace ceptor;
using namespace ceptor::testing;

namespace {

using Verdict = Entailment::Verdict;
using Inclusions = std::vector<std::pair<std::string, std::string>>;
constexpr double plenty = 60;

Taxonomy classified(const std::string& text, const std::string& turtle = "") {
  return Reasoner(TheoryOnDisk(text, turtle).theory).classify(plenty);
}

Entailment entailed(const std::string& text, const std::string& claim, const std::string& turtle = "") {
  const TheoryOnDisk disk(text, turtle);
  return Reasoner(disk.theory).entails(resolve_formula(parse_expression(claim), disk.theory), plenty);
}

const std::string with_data = R"(data d = "d.csv"
  data adults = d where age >= 18
  relation partOf(d, d) = "p.csv"
  predicate P(x) = x.p
  predicate Q(x) = x.q
  predicate Both(x) = P(x) and Q(x)
  predicate hasPart(x, y) = partOf(y, x)
  predicate Ratio(x) = x.p / x.q
  individual i = adults["1"]
  conceptor A, B
)";

}  // namespace

TEST_CASE("a counter-model shows predicates, and two names for one row are equal") {
  const auto model = entailed(with_data, "forall x in d: P(x) -> Q(x)").counter_model;
  REQUIRE(model.contains("P(x)"));
  REQUIRE(model.contains("Q(x)"));
  CHECK_FALSE(
      std::equal(model.at("P(x)").begin(), model.at("P(x)").end(), model.at("Q(x)").begin(), std::less_equal()));
  CHECK(entailed(with_data + "individual j = adults[\"1\"]", "i = j").verdict == Verdict::Proved);
}

TEST_CASE("a fact about a class counts if its property has axioms, and a false Self is not read as true") {
  const std::string import = "import \"t.ttl\"";
  CHECK(classified(import, ":Eagle a owl:Class; :p :b . :p rdfs:domain owl:Nothing .").is_consistent == false);
  CHECK(
      classified(import, R"(:p a owl:IrreflexiveProperty . :a a [ owl:onProperty :p; owl:hasSelf "0"^^xsd:boolean ] .)")
          .is_consistent != false);
}

TEST_CASE("the root cause comes first, and its consequences point to it") {
  std::string text = "conceptor A, B\naxiom ab: A <= B\naxiom none: B = 0\n";
  for (int i = 0; i < 50; ++i) {
    const std::string name = "K" + std::to_string(i);
    text.append("conceptor ")
        .append(name)
        .append("\naxiom in_")
        .append(name)
        .append(": ")
        .append(name)
        .append(" <= A\n");
  }
  const Taxonomy result = classified(text);
  CHECK(result.is_consistent == true);
  REQUIRE(result.empty.size() == 52);
  CHECK(result.empty[0].name == "B");
  CHECK(result.empty[0].because.axioms == Names{"none"});
  CHECK(std::count_if(result.empty.begin(), result.empty.end(),
                      [](const EmptyConcept& one) { return one.root == "B"; }) == 51);
  CHECK(result.empty.back().because.axioms == Names{"ab", "none", "in_K49"});
}

TEST_CASE("a conflict is exactly the axioms that it needs") {
  const Taxonomy result =
      classified("conceptor A, B, C, D\naxiom a: A <= B\naxiom b: B <= C\naxiom c: C < A\naxiom d: D <= A");
  CHECK(result.is_consistent == false);
  CHECK(result.conflict.axioms == Names{"a", "b", "c"});
  CHECK(result.conflict.is_minimal);
}

TEST_CASE("the hierarchy has the direct inclusions, with definitions and equivalents") {
  const Taxonomy result = classified(R"(conceptor A, B, C, D
    conceptor U = A | phi(B, 2)
    axiom ac: A <= C
    axiom bc: B <= C
    axiom same: C = D)");
  CHECK(result.gap.empty());
  CHECK(result.inclusions == Inclusions{{"A", "U"}, {"B", "U"}, {"C", "D"}, {"D", "C"}, {"U", "C"}, {"U", "D"}});
}

TEST_CASE("a claim is proved with its axioms, or refuted with a counter-model") {
  const std::string text = "conceptor A, B, C, D\naxiom ac: A <= C\naxiom bc: B <= C\naxiom da: D <= A";
  CHECK(entailed(text, "D <= C").uses.axioms == Names{"ac", "da"});
  CHECK(entailed("conceptor A, B, C, D\naxiom ac: A <= C\naxiom bc: B <= C", "D <= C").verdict == Verdict::Refuted);
  const Entailment converse = entailed(text, "C <= A");
  CHECK(converse.verdict == Verdict::Refuted);
  CHECK(converse.counter_model == std::map<std::string, std::vector<bool>>{{"A", {false}}, {"C", {true}}});
  CHECK(entailed(text, "A <= B or B <= A").counter_model.at("A").size() == 2);
  CHECK(entailed(text + "\naxiom absurd: C < A", "B = 0").is_vacuous);
  CHECK_FALSE(entailed(text, "D <= C").is_vacuous);

  const TheoryOnDisk disk(text);
  const Expr claim = resolve_formula(parse_expression("D <= C"), disk.theory);
  CHECK(Reasoner(disk.theory).entails(claim, 0).verdict == Verdict::Unknown);
}

TEST_CASE("claims about individuals, data and all conceptors") {
  const auto [axiom, claim, verdict] = GENERATE(table<std::string, std::string, Verdict>({
      {"forall x: x in A -> x in B", "A <= B", Verdict::Proved},
      {"forall x in d: x in A -> x in B", "A <= B", Verdict::Refuted},
      {"forall x in d: P(x) -> Q(x)", "P(i) -> Both(i)", Verdict::Proved},
      {"forall x in adults: P(x)", "forall x in d where x.age > 20: P(x)", Verdict::Proved},
      {"forall x in adults: P(x)", "forall x in d where x.age > 17: P(x)", Verdict::Refuted},
      {"forall x in d where x.kind != \"a\": P(x)", "forall x in d where x.kind in {\"b\", \"c\"}: P(x)",
       Verdict::Proved},
      {"forall x in d where x.p > x.q: x in A", "forall y in adults where y.p > y.q: y in A", Verdict::Proved},
      {"forall x in d where x.p >= x.p: x in A", "i in A", Verdict::Unknown},
      {"forall x in d: Ratio(x) -> x in A", "i in A", Verdict::Unknown},
      {"forall x, y in d: partOf(x, y) -> not partOf(y, x)", "forall x: not partOf(x, x)", Verdict::Proved},
      {"forall x in d: exists y in d: partOf(x, y)", "exists x: partOf(x, x)", Verdict::Refuted},
      {"forall x in d: exists y: hasPart(x, y)", "exists y in d: partOf(y, i)", Verdict::Proved},
      {"forall x in d: exists y: hasPart(x, y)", "exists y: partOf(i, y)", Verdict::Refuted},
      {"A <= B", "exists X: A | X = B", Verdict::Proved},
      {"A <= B", "forall X: X <= A -> X <= B", Verdict::Proved},
      {"forall X: X <= A", "A = 1", Verdict::Proved},
      {"exists X: A < X and X < B", "B != 0", Verdict::Proved},
      {"forall X: X <= A -> X <= B", "A <= B", Verdict::Unknown},
      {"forall[90%] x in d: P(x)", "P(i)", Verdict::Refuted},
  }));
  INFO(axiom << " entails " << claim);
  CHECK(entailed(with_data + "axiom a: " + axiom, claim).verdict == verdict);
}

TEST_CASE("axioms that say nothing crisp are listed, and cast no doubt") {
  const TheoryOnDisk disk(with_data +
                          "axiom weak >= 0.5: 1 <= 0\naxiom soft: forall[mean] x in d: 0\naxiom strong >= 0.6: A <= B");
  Reasoner reasoner(disk.theory);
  REQUIRE(reasoner.left_out().size() == 2);
  CHECK(reasoner.left_out()[0].name == "weak");
  const Taxonomy result = reasoner.classify(plenty);
  CHECK(result.is_consistent == true);
  CHECK(result.inclusions == Inclusions{{"A", "B"}});
}

TEST_CASE("an import is read by its own axioms, not by the stand-ins for its classes") {
  const std::string text = "conceptor Cat = [1, 0]\nconceptor Dog = [0, 1]\nimport \"t.ttl\"";
  const std::string turtle = R"(:Cat rdfs:subClassOf :Pet . :Dog rdfs:subClassOf :Pet . :owner rdfs:domain :Owned .
    :Pet rdfs:subClassOf [ owl:onProperty :owner ; owl:minCardinality 1 ] .)";
  CHECK(entailed(text, "Pet <= Cat | Dog", turtle).verdict == Verdict::Refuted);
  CHECK(entailed(text, "Cat <= Owned", turtle).uses.axioms ==
        Names{"Cat SubClassOf Pet", "owner Domain Owned", "Pet SubClassOf owner min 1"});
}

TEST_CASE("an import binds predicates, and its share makes their axioms soft") {
  const std::string turtle = ":P rdfs:subClassOf :Q . :A rdfs:subClassOf :B .";
  const std::string text = with_data + "import \"t.ttl\" with over: d";
  CHECK(entailed(text, "P(i) -> Q(i)", turtle).verdict == Verdict::Proved);
  CHECK(entailed(text + ", share: 95%", "P(i) -> Q(i)", turtle).verdict == Verdict::Refuted);
  CHECK(entailed(text + ", share: 95%", "A <= B", turtle).verdict == Verdict::Proved);
}

TEST_CASE("a theory keeps its ontology, so the reasoner needs no file") {
  const Theory theory =
      testing::TheoryOnDisk("import \"t.ttl\"", ":A rdfs:subClassOf :B . :B rdfs:subClassOf :C .").theory;
  const Expr claim = resolve_formula(parse_expression("A <= C"), theory);
  CHECK(Reasoner(theory).entails(claim, Deadline()).uses.axioms == testing::Names{"A SubClassOf B", "B SubClassOf C"});
  CHECK(Reasoner(theory, Reasoner::Given::Declarations).entails(claim, Deadline()).verdict ==
        Entailment::Verdict::Refuted);
}

TEST_CASE("constants are the same or different as they are in data") {
  const auto verdict = [](const std::string& body, const std::string& options = "") {
    return entailed("data d = \"d.csv\"" + options, "forall x in d: " + body).verdict;
  };
  CHECK(verdict("x.n = 72057594037927937 -> x.n = 72057594037927938") == Verdict::Refuted);
  CHECK(verdict("x.n = -72057594037927937 -> x.n > -72057594037927938") == Verdict::Proved);
  CHECK(verdict("x.n = 0.1 -> x.n != 0.10000000000000000001") == Verdict::Refuted);
  CHECK(verdict(R"(x.s = "cat" -> x.s != "NA" and x.s != "dog")") == Verdict::Proved);
  CHECK(verdict(R"(x.s = "NA" -> x.s != "NULL")") == Verdict::Unknown);
  CHECK(verdict(R"(x.s = "True" -> x.s != "TRUE")") == Verdict::Unknown);
  CHECK(verdict(R"(x.s = "2023-01-01" -> x.s != "2023-01-01T00:00:00")") == Verdict::Unknown);
  CHECK(verdict(R"(x.s = "none" -> x.s != "-9.0")", R"( with missing: ["none", -9])") == Verdict::Unknown);
}
