#include <sndfile.h>

#include <cmath>

#include "dataset/corpora/corpus.hpp"
#include "dataset/corpora/path_pattern.hpp"
#include "tests/dataset/views.hpp"

using namespace ceptor;
using namespace ceptor::testing;

namespace {

/// Samples `first` to `last` of a rising tone at 8 kHz.
void save_glide(const Scratch& scratch, const std::string& name, int first = 0, int last = 1600) {
  std::vector<float> samples;
  for (int at = first; at < last; ++at) samples.push_back(static_cast<float>(0.5 * std::sin(at * (0.2 + at * 2e-4))));
  SF_INFO info{.samplerate = 8000, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
  SNDFILE* file = sf_open(scratch.write(name, "").c_str(), SFM_WRITE, &info);
  REQUIRE(file != nullptr);
  sf_write_float(file, samples.data(), std::ssize(samples));
  sf_close(file);
}

/// The frames of its second tenth of a second, from a file of that alone.
Numbers second_tenth() {
  const Scratch scratch;
  save_glide(scratch, "clip.wav", 800);
  return frames_of(read_dataset(scratch.path("*.wav")), 0);
}

constexpr std::string_view grid_head = "File type = \"ooTextFile\"\nObject class = \"TextGrid\"\n\n";
constexpr std::string_view short_grid =
    "0\n0.2\n<exists>\n2\n\"TextTier\"\n\"tones\"\n0\n0.2\n1\n0.1\n\"H*\"\n"
    "\"IntervalTier\"\n\"words\"\n0\n0.2\n3\n0\n0.05\n\"?\"\n0.05\n0.1\n\" \"\n0.1\n0.2\n\"say \"\"2\"\"\"\n";
constexpr std::string_view long_grid = R"(xmin = 0
xmax = 0.2
tiers? <exists>
size = 1
item []:
    item [1]:
        class = "IntervalTier"
        name = "words"
        xmin = 0
        xmax = 0.2
        intervals: size = 2 ! 3 before
        intervals [1]:
            xmin = 0
            xmax = 0.05
            text = "?"
        intervals [2]:
            xmin = 0.1
            xmax = 0.2
            text = "say ""2"""
)";

}  // namespace

TEST_CASE("A pattern is a table of files") {
  const Scratch scratch;
  for (const char* name :
       {"{a}/n/p10_1.wav", "{a}/n/p2_1_b.wav", "{a}/NA/p3_.wav", "{a}/n/._p2_1.wav", "{a}/n/x.wav"}) {
    scratch.write(name, "");
  }
  const auto data = read_dataset(scratch.path("{a}/{dialect}/{speaker}_*.wav"));
  CHECK(texts_of(data, "speaker") == Texts{"p2", "p10", "p3"});
  CHECK(texts_of(data, "dialect") == Texts{"n", "n", "NA"});
  CHECK(data->id(0) == "n/p2_1_b.wav");
  CHECK(matching_files(scratch.path("**/*.wav")).size() == 4);
  scratch.write("s/s_1.wav", "");
  scratch.write("s/t_1.wav", "");
  CHECK(matching_files(scratch.path("{x}/{x}_*.wav")).size() == 1);
  CHECK(numbers_of(read_dataset(scratch.write("{b}*.csv", "x\n1\n")), "x") == Numbers{1});
  CHECK_CONTAINS(error_of([&] { read_dataset(scratch.path("*.flac")); }), "no file fits");
  CHECK_CONTAINS(error_of([&] { read_dataset(scratch.path("*.csv")); }), "join tables");
  CHECK_CONTAINS(error_of([&] { read_dataset(scratch.path("s/{x}{y}.wav")); }), "where one part ends");
  CHECK_CONTAINS(error_of([&] { read_dataset(scratch.path("s/{file}.wav")); }), "rename that part");
}

TEST_CASE("A long recording is cut, and decoded once") {
  const Scratch scratch;
  save_glide(scratch, "wav/long.wav");
  const std::string table =
      "f,a,b\nlong.wav,0,0.1\nlong.wav,0.1,0.21\nlong.wav,100,200\nlong.wav,0.1,0.1\nlong.wav,NA,1\n";
  const auto data =
      read_dataset(scratch.write("t.csv", table), {.audio = {"f"}, .start = {"a"}, .end = {"b"}, .folder = "wav"});
  CHECK(frames_of(data, 0) != second_tenth());
  CHECK(data->sound_files() == std::vector{scratch.path("wav/long.wav")});
  std::filesystem::remove(scratch.path("wav/long.wav"));
  CHECK(frames_of(data, 1) == second_tenth());
  save_glide(scratch, "wav/long.wav");
  CHECK_CONTAINS(error_of([&] { frames_of(data, 2); }),
                 "from 100 s to 200 s goes past the recording's end, at 0.200 s");
  CHECK_CONTAINS(error_of([&] { frames_of(data, 3); }), "does not end after it starts");
  CHECK_CONTAINS(error_of([&] { frames_of(data, 4); }), "t.csv:6: column 'a' has a missing value");
}

TEST_CASE("A TextGrid gives the same intervals in each form") {
  const Scratch scratch;
  save_glide(scratch, "a.wav");
  const std::string head(grid_head);
  std::string wide = "\xFE\xFF";
  for (const char letter : head + std::string(long_grid)) wide += {'\0', letter};
  for (const std::string& text : {head + std::string(short_grid), head + std::string(long_grid), wide}) {
    const auto data = read_dataset(scratch.write("a.TextGrid", text));
    CHECK(texts_of(data, "label") == Texts{"?", "say \"2\""});
    CHECK(frames_of(data, 1) == second_tenth());
  }
  CHECK(read_dataset(scratch.path("a.TextGrid"))->line(1) == 20);
  CHECK(read_corpus(scratch.path("{who}.TextGrid"), {})->files ==
        std::vector{scratch.path("a.TextGrid"), scratch.path("a.wav")});
  const auto error = [&](std::string_view body, const std::string& tier = "") {
    return error_of([&] { read_dataset(scratch.write("a.TextGrid", head + std::string(body)), {.tier = {tier}}); });
  };
  CHECK_CONTAINS(error(short_grid, "phones"), "named 'phones', only 'words'");
  CHECK_CONTAINS(error("0\n0,2\n"), "a.TextGrid:5: '0,2' stands where a time should");
  CHECK_CONTAINS(error(std::string(short_grid) + "0.2\n"), "goes on after");
  for (std::size_t size = 0; size + 4 < short_grid.size(); size += 3) {
    if (size < short_grid.find("say")) CHECK_CONTAINS(error(short_grid.substr(0, size)), "a.TextGrid:");
  }
}

TEST_CASE("A Kaldi folder brings its lists, and runs nothing") {
  const Scratch scratch;
  save_glide(scratch, "wav/my long.wav");
  const std::filesystem::path list = scratch.write("data/train/wav.scp", "r1\twav/my long.wav\r\n");
  CHECK(read_dataset(list)->id(0) == "r1");
  scratch.write("data/train/segments", "u1 r1 0 0.1\n\nu2 r1 0.1 -1\n");
  scratch.write("data/train/utt2spk", "u2 bo\nu1 al\n");
  const auto data = read_dataset(list);
  CHECK(texts_of(data, "speaker") == Texts{"al", "bo"});
  CHECK(frames_of(data, data->row_of("u2", {})) == second_tenth());
  CHECK(read_corpus(list, {})->files.size() == 4);
  CHECK(texts_of(read_dataset(scratch.path("data/{split}/wav.scp")), "split") == Texts{"train", "train"});
  scratch.write("data/train/segments", "u1 r2 0 0.1\n");
  CHECK_CONTAINS(error_of([&] { read_dataset(list); }), "segments:1: wav.scp has no recording 'r2'");
  scratch.write("data/train/wav.scp", "r1 a.wav\nr2 touch " + scratch.path("ran").string() + " | \n");
  CHECK_CONTAINS(error_of([&] { read_dataset(list); }), "wav.scp:2: this entry is a command");
  CHECK_FALSE(std::filesystem::exists(scratch.path("ran")));
}

TEST_CASE("Common Voice's clips are found in their folder") {
  const Scratch scratch;
  save_glide(scratch, "clips/a.wav", 800);
  const auto data = read_dataset(scratch.write("validated.tsv", "client_id\tpath\nx\ta.wav\n"), {.audio = {"path"}});
  CHECK(frames_of(data, 0) == second_tenth());
}
