// Files as other programs write them, and lines that are no rows.
#include <fmt/format.h>

#define ZLIB_CONST
#include <zlib.h>

#include "tests/dataset/views.hpp"

using namespace ceptor;
using namespace ceptor::testing;

namespace {

std::shared_ptr<const Dataset> exported(const std::string& bytes, const Texts& expected = {}) {
  return parse_dataset(bytes, "t.txt", {.expected = expected});
}

std::string refusal_of(const std::string& bytes) {
  return error_of([&] { exported(bytes); });
}

std::string gzipped(const std::string& text) {
  z_stream stream{};
  REQUIRE(deflateInit2(&stream, 6, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY) == Z_OK);
  std::string bytes(deflateBound(&stream, text.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(text.data());
  stream.avail_in = text.size();
  stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_out = bytes.size();
  REQUIRE(deflate(&stream, Z_FINISH) == Z_STREAM_END);
  bytes.resize(stream.total_out);
  deflateEnd(&stream);
  return bytes;
}

/// ASCII text in UTF-16 or UTF-32, with its mark.
std::string widened(const std::string& text, std::size_t width, bool is_big_endian) {
  std::string bytes;
  std::u32string units(text.begin(), text.end());
  for (const char32_t unit : U"\uFEFF" + units) {
    for (std::size_t at = 0; at < width; ++at)
      bytes += static_cast<char>(unit >> 8 * (is_big_endian ? width - 1 - at : at));
  }
  return bytes;
}

}  // namespace

TEST_CASE("What NumPy, R and Praat write is the clean table, also joined and packed") {
  const std::string first = "a,b\n0.5,1\n", second = "a,b\n2,-3\n", clean = "a,b\n0.5,1\n2,-3\n";
  const Texts forms{
      "# a,b\n5.000000000000000000e-01,1\n2,-3\n",
      "#a,b\n0.5,1\n2,-3\n# the end\n",
      "# a b\n0.5 1\n2 -3\n",
      "# a b\n   0.500    1.000\n   2.000   -3.000\n",
      "# made today, by me\n# a,b\n0.5,1\n2,-3\n",
      "# a, b\n" + clean,
      "# a,b\n0.5,1\n# a,b\n2,-3\n",
      "\"a\"\t\"b\"\n\"1\"\t0.5\t1\n\"2\"\t2\t-3\n",
      "\"a\" \"b\"\n\"x y\" 0.5 1\n\"z\" 2 -3\n",
      "\"a\",\"b\"\n\"1\",0.5,1\n\"2\",2,-3\n",
      "\"a\";\"b\"\n\"1\";0,5;1\n\"2\";2;-3\n",
      "\"a\"\t\"b\"\n\"1\"\t0.5\t1\n\"a\"\t\"b\"\n\"1\"\t2\t-3\n",
      "a\tb\ngene1\t0.5\t1\ngene2\t2\t-3\n",
      "a,b\n0,0.5,1\n1,2,-3\n",
      "a,b\n0.5,1,\n2,-3,\n",
      "\uFEFF" + first + "\uFEFF" + second,
      "\uFEFF\"a\",\"b\"\n0.5,1\n\uFEFF\"a\",\"b\"\n2,-3\n",
      first + "\uFEFF2,-3\n",
      widened(clean, 2, true),
      widened(first, 2, false) + widened(second, 2, false),
      widened(clean, 4, false),
      gzipped(clean),
      gzipped(first) + gzipped(second),
      gzipped(widened(clean, 2, false)),
  };
  for (const std::string& form : forms) {
    for (const Texts& expected : {Texts{}, Texts{"a"}, Texts{"a", "b"}}) {
      INFO(form << expected.size());
      CHECK(numbers_of(exported(form, expected), "a") == Numbers{0.5, 2});
      CHECK(numbers_of(exported(form, expected), "b") == Numbers{1, -3});
    }
  }
  CHECK(numbers_of(exported("a b\n0.5 1\n", {"a"}), "a") == Numbers{0.5});
  CHECK(numbers_of(exported("\"a\"\t\n1\t\n"), "a") == Numbers{1});
  CHECK(numbers_of(exported("\"a\"\n\"1\" 5\n"), "a") == Numbers{5});
  CHECK(texts_of(exported("full name\nAnn Lee\nBo Chan\n"), "full name") == Texts{"Ann Lee", "Bo Chan"});
  CHECK(numbers_of(exported("# of birds,n\n3,4\n", {"# of birds"}), "# of birds") == Numbers{3});
  CHECK(exported("0,1\n0,1\n1,0\n", {"0"})->size() == 2);
  CHECK_CONTAINS(error_of([] { exported("a,b\n1,2,3\n", {"a"}); }), "t.txt:2: this row has 3 cells");
  CHECK_CONTAINS(refusal_of("a,b\n1,5,2\n7,5,3\n"), "t.txt:2: this row has 3 cells");
  CHECK_CONTAINS(refusal_of("a,b\nx,y\nb,a\nz,w\n"), "t.txt:3: this row repeats the header in another order");
}

TEST_CASE("Between tabs, quotes are text if a row shows it") {
  CHECK(texts_of(exported("s\tn\n\"Hi\"\t1\n\"Go,\" he said.\t2\n"), "s") == Texts{"\"Hi\"", "\"Go,\" he said."});
  CHECK(texts_of(exported("s\tn\n\"bEt\t1\nplain\t2\nend\"\t3\n"), "s") == Texts{"\"bEt", "plain", "end\""});
  CHECK(texts_of(exported("n\ts\n1\t\"open\n2\tx\n"), "s") == Texts{"\"open", "x"});
  CHECK(texts_of(exported("n\ts\n1\t\"a \"\"b\"\"\"\n2\t\"if:\n\tpass\"\n"), "s") == Texts{"a \"b\"", "if:\n\tpass"});
  CHECK(exported("s\tn\nx\t1\n\"y\t2\n")->notes() == Texts{"t.txt: quotes are read as text, as line 3 needs"});
}

TEST_CASE("An empty row among numbers is refused, and every other skipped line is counted") {
  for (const char* text : {"a,b\n1,2\n,\n3,4\n", "a\n1\n\"\"\n3\n", "a\n1\n\n3\n", "a\tb\r\n1\tNA\r\n\t\r\n3\t4",
                           "a;b\n1,5;2\n;\n;\n3;4\n"}) {
    CHECK_CONTAINS(refusal_of(text), "t.txt:3: this row is empty");
  }
  CHECK(exported("a\r\r\n1\r\r\n2\r\r\n")->notes().empty());
  CHECK(exported("a,b\n,\n1,2\n\n3,4\n,\n")->notes() == Texts{"t.txt: skipped 3 empty rows (from line 2)"});
  CHECK(exported("Title\na,b\n\"x\ny\",1\n,\n# note\na,b\nz,2\n")->notes() ==
        Texts{"t.txt: skipped 1 line above the header, 1 empty row (line 5), 1 comment (line 6) and 1 repeated header "
              "(line 7)",
              "t.txt: quotes join 1 line (line 4) to the row above"});
}

TEST_CASE("What is no text is refused by its name, and no encoding is guessed") {
  using namespace std::string_literals;
  const std::string packed = gzipped("a,b\n1,2\n");
  CHECK_CONTAINS(refusal_of("PAR1\x15\x04\0"s), "this is Parquet, not text; the Python package");
  CHECK_CONTAINS(refusal_of("\x93NUMPY\x01\0"s), "NumPy");
  CHECK_CONTAINS(refusal_of(gzipped("X\n\0\0\0\x03"s)), ".rds");
  CHECK_CONTAINS(refusal_of("PAR1,b\ncaf\xE9,1\n"), "t.txt:2: this is not UTF-8");
  CHECK_CONTAINS(refusal_of(widened("a\n1\n", 2, false).substr(2)), "not UTF-8");
  CHECK_CONTAINS(refusal_of(widened("a\n1\n", 2, false) + "2"), "t.txt:3: this UTF-16 text is damaged");
  CHECK_CONTAINS(refusal_of(packed.substr(0, packed.size() - 1)), "cut short");
  CHECK_CONTAINS(refusal_of(packed + "3,4\n"), "damaged");
  const std::string member = gzipped(std::string(std::size_t{1} << 20U, '0'));
  std::string huge;
  for (int at = 0; at < 1000; ++at) huge += member;
  CHECK_CONTAINS(refusal_of(huge), "expands more than 200 times");
}

TEST_CASE("Series are known by their content, also joined and packed") {
  const std::string text = "# two\n@classLabel true null walk\n@data\n1,2,3:null\n3,-9,1:walk\n";
  CHECK(texts_of(exported(gzipped(widened(text, 2, true))), "label") == Texts{"null", "walk"});
  const auto joined = exported(text + "\uFEFF@classLabel true run\n@data\n4,5,6:run\n");
  CHECK(texts_of(joined, "label") == Texts{"null", "walk", "run"});
  CHECK(joined->notes() == Texts{"t.txt: skipped 1 further header among the series"});
  CHECK_CONTAINS(refusal_of(text + "@data\n4,5,6\n"), "some have labels");
  CHECK(frames_of(parse_dataset(text, "t.ts", {.missing = MissingMarks({"-9"})}), 1) == Numbers{3, 2, 1});
  CHECK(texts_of(exported("@id,@data\nx,y\n"), "@id") == Texts{"x"});
}

TEST_CASE("A column that was not expected is read when it is asked for, from the same file") {
  const Scratch scratch;
  const auto read = [&] { return read_dataset(scratch.write("t.csv", "a;b;c\n1;2,5;x\n"), {.expected = {"A"}}); };
  CHECK(numbers_of(read(), "b") == Numbers{2.5});
  const auto data = read();
  std::ofstream(scratch.path("t.csv")) << "a\n";
  CHECK(numbers_of(data, "a") == Numbers{1});
  CHECK_CONTAINS(error_of([&] { numbers_of(data, "b"); }), "it has changed");
}
