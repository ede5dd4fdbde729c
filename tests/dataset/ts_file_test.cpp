#include "tests/dataset/views.hpp"

using namespace ceptor;
using namespace ceptor::testing;

namespace {

std::shared_ptr<const Dataset> series(const std::string& header, const std::string& lines) {
  return parse_dataset(header + "\n@data\n" + lines, "t.ts");
}

}  // namespace

TEST_CASE("The Japanese Vowels load unpadded, with their published sizes") {
  const auto train = read_dataset(source_path("examples/speakers/JapaneseVowels_TRAIN.ts"));
  const auto test = read_dataset(source_path("examples/speakers/JapaneseVowels_TEST.ts"));
  CHECK(train->size() == 270);
  CHECK(test->size() == 370);
  CHECK(train->frames(0).channels == 12);
  CHECK(train->column("label", {}).values(whole(train).rows).size() == 9);
  std::vector<std::size_t> lengths(test->size());
  for (Row row = 0; row < test->size(); ++row) lengths[row] = test->frames(row).length();
  CHECK(*std::min_element(lengths.begin(), lengths.end()) == 7);
  CHECK(*std::max_element(lengths.begin(), lengths.end()) == 29);
}

TEST_CASE("A .ts header may have any case, either comment sign and any line end") {
  const auto data = parse_dataset(
      "% one\r\n# two\r@PROBLEMNAME t\n@ClassLabel\tTRUE Up down\n\n@DATA \n1, 2 : 3,4 : Up\n% three\n5:6:down",
      "t.TS");
  CHECK(frames_of(data, 0) == Numbers{1, 3, 2, 4});
  CHECK(frames_of(data, 1) == Numbers{5, 6});
  CHECK(texts_of(data, "label") == Texts{"Up", "down"});
  CHECK(data->line(1) == 9);
  CHECK(data->notes() == Texts{"t.TS: skipped 1 comment among the series"});
}

TEST_CASE("A regression target is the label, and series need none") {
  CHECK(numbers_of(series("@targetLabel true", "1,2:0.5\n3,4:-2"), "label") == Numbers{0.5, -2});
  const auto unlabelled = series("@classLabel false", "1,2:3,4");
  CHECK(frames_of(unlabelled, 0) == Numbers{1, 3, 2, 4});
  CHECK_CONTAINS(error_of([&] { texts_of(unlabelled, "label"); }), "has no column 'label'");
}

TEST_CASE("Missing values are interpolated and counted") {
  const auto data = series("@missing true", "?,1,?,?,4,NaN\n1,2");
  CHECK(frames_of(data, 0) == Numbers{1, 1, 2, 3, 4, 4});
  CHECK(data->notes() == Texts{"t.ts: 4 missing values were interpolated, in 1 series"});
}

TEST_CASE("Time stamps order and align the channels") {
  const std::string header = "@timeStamps true\n@classLabel true a";
  CHECK(frames_of(series(header, "(2007-01-31 23:59:00,0),(2007-02-01 00:00:00,?),(2007-02-01T00:03:00,4):a"), 0) ==
        Numbers{0, 1, 4});
  CHECK(frames_of(series(header, "(2,20),(0,0):(0,5),(1,6),(2,7):a"), 0) == Numbers{0, 5, 10, 6, 20, 7});
  CHECK(frames_of(series(header, "(Mon,1),(Tue,2):(Mon,3),(Tue,4):a"), 0) == Numbers{1, 3, 2, 4});
}

TEST_CASE("A series that disagrees with its header or itself is named") {
  const auto error = [](const std::string& header, const std::string& lines) {
    return error_of([&] { series(header, lines); });
  };
  CHECK(error("", "1,2,3,4,5,6,7:1,2,3,4,5,6") == "t.ts:3: channel 2 has 6 values, but channel 1 has 7");
  CHECK(error("@dimensions 1", "1:2") == "t.ts:3: this series has 2 channels, but @dimensions says 1");
  CHECK(error("@univariate true", "1:2") == "t.ts:3: this series has 2 channels, but @univariate true says 1");
  CHECK(error("", "1:2\n3") == "t.ts:4: this series has 1 channel, but the first has 2");
  CHECK_CONTAINS(error("@equalLength true", "1,2\n3"), "t.ts:4: this series has 1 time step, but the first has 2");
  CHECK_CONTAINS(error("@seriesLength 3", "1,2"), "@seriesLength says 3");
  CHECK_CONTAINS(error("@classLabel true a b", "1,2:c"), "t.ts:3: the label 'c' is not among");
  CHECK_CONTAINS(error("@classLabel true", "1,2:3,4"), "ends in values");
  CHECK_CONTAINS(error("@classLabel true", "1,2"), "no colon");
  CHECK_CONTAINS(error("@classLabel yes", "1"), "t.ts:1: @classLabel must be true or false");
  CHECK_CONTAINS(error("", "1,x"), "'x' is not a number");
  CHECK_CONTAINS(error("", "1,inf"), "'inf' is not a number");
  CHECK_CONTAINS(error("", "1,,2"), "write ? for a missing one");
  CHECK_CONTAINS(error("", "1,2:?,?"), "channel 2 has no value");
  CHECK_CONTAINS(error("@timeStamps true", "(1,2),(3"), "no (time,value) pair");
  CHECK_CONTAINS(error("@attribute a numeric", "1"), "ARFF");
  CHECK_CONTAINS(error("", ""), "no series follows @data");
  CHECK_CONTAINS(error_of([] { parse_dataset("", "t.ts"); }), "t.ts:1: the file has no line @data");
  CHECK_CONTAINS(error_of([] { parse_dataset("@data\n1", "t.ts", {{{"f*"}}}); }), "this option is for tables");
}
