// Axioms of one variable: 1,000 rules on a million rows of 50 scores in memory, in each logic, and rows from a pipe.
//
//     rows [STREAMED_ROWS]     100,000,000 unless given
#include <fmt/format.h>

#include <cmath>
#include <ctime>

#include "ceptor/session.hpp"
#include "logic/algebra/connectives.hpp"
#include "support/random.hpp"
#include "tests/harness/scratch.hpp"

namespace {

using namespace ceptor;

/// Of four digits. About one in seven is above 1/2, as a classifier's scores for many classes are.
int draw_score(Random& random) {
  const double root = random.uniform() * random.uniform();
  return static_cast<int>(root * std::sqrt(random.uniform()) * 15000) % 10000;
}

std::string rules(std::string_view logic, int count, std::size_t columns) {
  Random random(1, "rules");
  std::string text = fmt::format("data d\npredicates = columns(d, \"s_*\")\nlogic {}\n", logic);
  for (int i = 0; i < count; ++i) {
    const std::size_t a = random.index(columns), step = 1 + random.index(columns - 2);
    const std::size_t b = (a + step) % columns, c = (b + 1 + random.index(columns - 1 - step)) % columns;
    text += fmt::format("axiom a{}: forall x in d: c{}(x) and c{}(x) -> c{}(x)\n", i, a, b, c);
  }
  return text;
}

void from_memory() {
  constexpr std::size_t rows = 1'000'000, columns = 50;
  Random random(1, "scores");
  Table table;
  for (std::size_t column = 0; column < columns; ++column) {
    std::vector<float> scores(rows);
    for (float& score : scores) score = static_cast<float>(draw_score(random)) / 10000;
    table.add(fmt::format("s_c{}", column), std::move(scores));
  }
  for (const std::string_view logic : logic_names) {
    const Inputs inputs{.data = {{"d", table}}, .text = rules(logic, 1000, columns)};
    double seconds = HUGE_VAL, processor_seconds = HUGE_VAL;
    for (int round = 0; round < 3; ++round) {
      const auto start = std::chrono::steady_clock::now();
      const std::clock_t processor = std::clock();
      Session(inputs).check();
      seconds = std::min(seconds, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
      processor_seconds = std::min(processor_seconds, static_cast<double>(std::clock() - processor) / CLOCKS_PER_SEC);
    }
    fmt::print("1,000 rules on 1,000,000 rows in memory, logic {:<11} {:.3f} s, {:.3f} s of CPU\n", logic, seconds,
               processor_seconds);
  }
}

constexpr std::size_t streamed_columns = 4;

void emit(std::uint64_t rows) {
  Random random(1, "stream");
  std::vector<std::string> lines(100'003);
  for (std::string& line : lines) {
    for (std::size_t column = 0; column < streamed_columns; ++column)
      line += fmt::format("0.{:04}{}", draw_score(random), column + 1 < streamed_columns ? ',' : '\n');
  }
  std::fputs("s_c0,s_c1,s_c2,s_c3\n", stdout);
  for (std::uint64_t row = 0; row < rows; ++row) std::fputs(lines[row % lines.size()].c_str(), stdout);
}

void from_pipe(const std::filesystem::path& self, const std::string& rows) {
  const testing::Scratch scratch;
  scratch.write("t.cpt", rules("goedel", 10, streamed_columns));
  const testing::Finished done = scratch.run(
      {"sh", "-c", R"("$0" emit "$1" | "$2" check t.cpt --data d=- --format json)", self, rows, CEPTOR_PROGRAM});
  if (done.status != 1 || done.out.find(rows) == std::string::npos) throw std::runtime_error(done.err + done.out);
  fmt::print("10 rules on {} rows from a pipe: {:.1f} s, {:.0f} MB\n", rows, done.seconds, done.megabytes);
}

}  // namespace

int main(int count, char** arguments) try {
  if (count == 3) {
    emit(std::stoull(arguments[2]));
    return 0;
  }
  // A child's peak memory starts from this process's own, so the pipe comes first.
  const std::string rows = count > 1 ? arguments[1] : "100000000";
  if (rows != "0") from_pipe(std::filesystem::canonical("/proc/self/exe"), rows);
  from_memory();
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
