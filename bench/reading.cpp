// Time and memory of the readers as files grow: tables of 50 scores, in parts and whole, and one-second recordings.
#include <fmt/format.h>

#include <cstdio>
#include <ctime>

#include "dataset/readers/read.hpp"
#include "support/random.hpp"
#include "tests/harness/scratch.hpp"

namespace {

using namespace ceptor;

constexpr int score_columns = 50;

void write_scores(const std::filesystem::path& path, int rows) {
  std::ofstream file(path);
  Random random(1, "scores");
  std::string line = "id";
  for (int column = 0; column < score_columns; ++column) line += fmt::format(",score_{}", column);
  for (int row = 0; row < rows; ++row) {
    file << line << '\n';
    line = fmt::format("image{}", row);
    for (int column = 0; column < score_columns; ++column) {
      fmt::format_to(std::back_inserter(line), ",0.{:04}", random.index(10000));
    }
  }
  file << line << '\n';
}

/// A second of noise at 16 kHz, in the simplest format that libsndfile reads: Sun's, with 16 bits.
std::string noise_clip() {
  using namespace std::string_literals;
  std::string bytes = ".snd\0\0\0\x18\xFF\xFF\xFF\xFF\0\0\0\x03\0\0\x3E\x80\0\0\0\x01"s;
  Random random(1, "noise");
  for (int at = 0; at < 32000; ++at) bytes += static_cast<char>(random.index(256));
  return bytes;
}

template <class Read>
void measure(const std::string& name, const Read& read) {
  const auto start = std::chrono::steady_clock::now();
  const std::clock_t processor = std::clock();
  read();
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  fmt::print("{:<44} {:6.2f} s {:6.2f} s of CPU {:6} MB at most so far\n", name, elapsed.count(),
             static_cast<double>(std::clock() - processor) / CLOCKS_PER_SEC, usage.ru_maxrss / 1024);
}

}  // namespace

int main() try {
  const testing::Scratch scratch;
  scratch.write("clip.au", noise_clip());
  for (const int count : {1'000, 10'000}) {
    std::string table = "file\n";
    for (int row = 0; row < count; ++row) table += "clip.au\n";
    measure(fmt::format("{} recordings", count), [&] {
      const Subset clips = whole(read_dataset(scratch.write("clips.csv", table), {.audio = {"file"}}));
      clips.dataset->require_frames(clips.rows, {});
    });
  }
  const auto path_of = [&](int rows) { return scratch.path(fmt::format("scores-{}.csv", rows)); };
  // Parts come first, as the figure for memory never falls.
  for (const int rows : {100'000, 1'000'000}) {
    write_scores(path_of(rows), rows);
    const auto stream = [&](const DataOptions& options) {
      DataReader(open_data_file(path_of(rows)), options).for_each_part(usual_part_bytes, {}, [](const auto&) {});
    };
    measure(fmt::format("{} rows in parts: one score", rows), [&] { stream({.expected = {"score_3"}}); });
    measure(fmt::format("{} rows in parts: all scores", rows), [&] { stream({.expected = {"score_*"}}); });
    measure(fmt::format("{} rows in parts: all scores, and ids", rows),
            [&] { stream({.id = {"id"}, .expected = {"score_*"}}); });
  }
  for (const int rows : {100'000, 1'000'000}) {
    const std::filesystem::path path = path_of(rows);
    Subset scores;
    measure(fmt::format("{} rows, {} MB: reading", rows, std::filesystem::file_size(path) >> 20U),
            [&] { scores = whole(read_dataset(path, {.id = {"id"}, .expected = {"score_*"}})); });
    measure(fmt::format("{} rows: all scores as numbers", rows), [&] {
      for (int column = 0; column < score_columns; ++column) {
        scores.dataset->column(fmt::format("score_{}", column), {}).numbers(scores.rows);
      }
    });
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
