#include <cmath>

#include "dataset/feature_schema.hpp"
#include "dataset/readers/npy.hpp"
#include "tests/dataset/views.hpp"

using namespace ceptor;
using namespace ceptor::testing;

namespace {

constexpr const char* vowel_tokens =
    "talker,sex,vowel,F1\n"
    "a,f,iy,300\nb,m,ae,900\na,f,ae,500\nb,m,iy,100\na,f,ae,700\nb,m,iy,500\n";

DataOptions spread_vowels() { return {.features = {{"F1"}}, .groups = {{"talker"}}, .spread = {"vowel"}}; }

std::string npy_bytes(const std::string& type, const std::string& order, const std::string& shape,
                      std::string_view values) {
  const std::string header = "{'descr': '" + type + "', 'fortran_order': " + order + ", 'shape': " + shape + ", }\n";
  return std::string("\x93NUMPY\1\0", 8) + static_cast<char>(header.size()) + '\0' + header + std::string(values);
}

template <class T>
std::string raw_bytes(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

}  // namespace

TEST_CASE("Features are standardised within each talker") {
  // Means 500 and 500, standard deviations 200 and 400. A mark for missing values does not apply to the scores.
  DataOptions options{.features = {{"F1"}}, .missing = MissingMarks(Texts{"0"}), .normalise = {{"talker"}}};
  const auto data = parse_dataset(vowel_tokens, "t.csv", options);
  CHECK(numbers_of(data, "F1") == Numbers{-1, 1, 0, -1, 1, 0});
  CHECK(frames_of(data, 2) == Numbers{0});
  CHECK_CONTAINS(error_of([&] { parse_dataset("talker,F1\na,1\na,2\nb,.1\nb,.1\nb,.1\n", "t.csv", options); }),
                 "t.csv:4: column 'F1' does not vary");
  CHECK_CONTAINS(error_of([&] { parse_dataset("talker,F1\na,1\na,2\na,3x\n", "t.csv", options); }), "t.csv:4:");
  CHECK_FALSE(DataReader(DecodedFile("t.csv", vowel_tokens), options).has_parts(1));
}

TEST_CASE("Spreading makes one individual of each group") {
  DataOptions options = spread_vowels();
  options.features.push_back({"sex"});
  const auto data = parse_dataset(vowel_tokens, "t.csv", options);
  CHECK(data->channel_names() == Texts{"F1_ae", "F1_iy", "sex=f", "sex=m"});
  CHECK(frames_of(data, 0) == Numbers{600, 300, 1, 0});
  CHECK(frames_of(data, 1) == Numbers{900, 300, 0, 1});
  CHECK(data->id(1) == "b");
  CHECK(data->group_names(whole(data).rows) == Texts{"a", "b"});
  CHECK(texts_of(data, "sex") == Texts{"f", "m"});
  CHECK_CONTAINS(error_of([&] { texts_of(data, "vowel"); }), "t.csv:4: column 'vowel' changes within the group");
  CHECK_FALSE(data->has_same_individuals(*parse_dataset(vowel_tokens, "t.csv")));
  options.normalise = {{"talker"}};
  CHECK(numbers_of(parse_dataset(vowel_tokens, "t.csv", options), "F1_iy") == Numbers{-1, -0.5});
}

TEST_CASE("Rows and groups that lack a feature are refused, or dropped and counted") {
  const std::string text = std::string(vowel_tokens) + "c,f,iy,200\n";
  DataOptions options = spread_vowels();
  CHECK_CONTAINS(error_of([&] { frames_of(parse_dataset(text, "t.csv", options), 2); }),
                 "t.csv:8: column 'F1_ae' has a missing value");
  CHECK_CONTAINS(error_of([&] { parse_dataset(text + "a,f,iy,NA\n", "t.csv", options); }), "t.csv:9:");
  options.drops_incomplete = true;
  const auto groups = parse_dataset(text + "a,f,iy,NA\n", "t.csv", options);
  CHECK(numbers_of(groups, "F1_iy") == Numbers{300, 300});
  REQUIRE(groups->notes().size() == 2);
  CHECK_CONTAINS(groups->notes()[0], "dropped 1 of 8 rows");
  CHECK_CONTAINS(groups->notes()[1], "dropped 1 of 3 groups");

  const auto rows = parse_dataset("x,y\n1,a\nNA,b\n3,\n", "t.csv", {.features = {{"x"}}, .drops_incomplete = true});
  CHECK(numbers_of(rows, "x") == Numbers{1, 3});
  CHECK(rows->id(1) == "3");
  CHECK(rows->line(1) == 4);
  CHECK(rows->find_row("3") == 1U);
  CHECK_FALSE(rows->find_row("2"));
}

TEST_CASE("A feature of text lines up with training") {
  const DataOptions options{.features = {{"colour"}, {"x"}}};
  const auto train = parse_dataset("x,colour\n1,red\n2,blue\n3,green\n", "a.csv", options);
  const auto test = parse_dataset("Colour,x\nred,1\nRed,5\n", "b.csv", options);
  CHECK(frames_of(train, 0) == Numbers{0, 0, 1, 1});
  const std::vector<Row> rows = whole(test).rows;
  test->require_frames(rows, {});
  const std::vector<Frames> frames = FeatureSchema::of(*train).frames(*test, rows, "it");
  CHECK(Numbers(frames[0].values.begin(), frames[0].values.end()) == Numbers{0, 0, 1, 1});
  CHECK(Numbers(frames[1].values.begin(), frames[1].values.end()) == Numbers{0, 0, 0, 5});
  CHECK_CONTAINS(test->notes().at(0), "'Red', which training did not");
  CHECK(fingerprint(test->frames(0)) == fingerprint(train->frames(0)));
  CHECK(fingerprint(test->frames(1)) != fingerprint(train->frames(0)));
  CHECK_CONTAINS(error_of([&] {
                   FeatureSchema{false, {"colour", "x"}}.frames(*test, rows, "it");
                 }),
                 "was learned from");
}

TEST_CASE("Spoilt numbers are no categories") {
  const auto error = [](const std::string& cells, const std::string& feature = "x") {
    return error_of([&] {
      const auto data = parse_dataset("id,x\n" + cells, "t.csv", {.features = {{feature}}});
      data->require_frames(whole(data).rows, {});
    });
  };
  for (const char* cells :
       {"a,1\nb,2\nc,three\n", "a,85%\nb,3%\n", "a,3 kg\nb,4 g\n", "a,700Hz\nb,65Hz\n", "a,$5\nb,$6\n"}) {
    CHECK_CONTAINS(error(cells), "is not a number");
  }
  CHECK(error("a,18-25\nb,26-35\nc,>35\n") == "no error");
  CHECK_CONTAINS(error("a,red\nb,blue\n", "x*"), "is not a number");
}

TEST_CASE("Arrays are read in each precision and order") {
  const auto values = [](const std::string& bytes) {
    const NpyMatrix matrix(bytes, "e.npy");
    Numbers all;
    for (std::size_t at = 0; at < matrix.rows() * matrix.columns(); ++at) {
      all.push_back(matrix.at(at / matrix.columns(), at % matrix.columns()));
    }
    return all;
  };
  const std::string singles = raw_bytes<float>({1, 2, 3, 4, 5, 6});
  CHECK(values(npy_bytes("<f4", "False", "(2, 3)", singles)) == Numbers{1, 2, 3, 4, 5, 6});
  CHECK(values(npy_bytes("<f4", "True", "(2, 3)", singles)) == Numbers{1, 3, 5, 2, 4, 6});
  CHECK(values(npy_bytes("<f8", "False", "(1,)", raw_bytes<double>({0.1}))) == Numbers{0.1});
  CHECK(values(npy_bytes("<f2", "False", "(5,)", raw_bytes<std::uint16_t>({0x3C00, 0xC000, 0x7BFF, 1, 0x7C00}))) ==
        Numbers{1, -2, 65504, 0x1p-24, HUGE_VAL});
  CHECK(values(npy_bytes(">f2", "False", "(1,)", "\x3C\x01")) == Numbers{1 + 0x1p-10});
  CHECK_CONTAINS(error_of([&] { values(npy_bytes("<f4", "False", "(2, 4)", singles)); }), "its header states 32");
  CHECK_CONTAINS(error_of([&] { values(npy_bytes("|O", "False", "(2, 3)", singles)); }), "the type '|O'");
  CHECK_CONTAINS(error_of([&] { values(npy_bytes("<f4", "False", "(1, 2, 3)", singles)); }), "3 dimensions");
  const std::string good = npy_bytes("<f4", "False", "(2, 3)", singles);
  for (std::size_t size = 0; size < good.size(); ++size) CHECK_THROWS_AS(values(good.substr(0, size)), InputError);
}

TEST_CASE("Vectors are the features of a table with as many rows") {
  const Scratch scratch;
  const std::string bytes = npy_bytes("<f4", "False", "(3, 2)", raw_bytes<float>({1, 2, NAN, 4, 5, 6}));
  DataOptions options{.vectors = {scratch.write("e.npy", bytes).string()}};
  const auto data = parse_dataset("k\na\nb\nc\n", "t.csv", options);
  CHECK(frames_of(data, 2) == Numbers{5, 6});
  CHECK_CONTAINS(error_of([&] { frames_of(data, 1); }), "t.csv:3: column 'vector_1' has a missing value");
  CHECK_CONTAINS(error_of([&] { parse_dataset("k\na\nb\n", "t.csv", options); }), "it has 3 rows, but 't.csv' has 2");
  options.drops_incomplete = true;
  CHECK(frames_of(parse_dataset("k\na\nb\nc\n", "t.csv", options), 1) == Numbers{5, 6});
}
