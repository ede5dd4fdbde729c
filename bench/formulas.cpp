// The time that each kind of formula takes on 10^4 and 10^6 frames in memory. With no cliff, the time for each frame
// stays about the same. `formulas TEXT` runs the kinds whose names hold the text.
#include <fmt/format.h>

#include <array>
#include <chrono>
#include <cstdio>
#include <ctime>

#include "ceptor/session.hpp"
#include "support/random.hpp"

namespace {

using namespace ceptor;

const std::string signature = R"(
  data d with id: id
  relation r(d, d)
  predicates = columns(d, "s_*")
  predicate Same(x, y) = x.g = y.g
  predicate Inverse(x, y) = r(y, x)
  axiom a: forall )";

const std::vector<std::pair<std::string, std::string>> kinds{
    {"one variable", "x in d: P(x) -> Q(x)"},
    {"equal columns", "x, y in d where x.g = y.g: P(x) -> P(y)"},
    {"offset", "x, y in d where y.t = x.t + 1: P(x) -> P(y)"},
    {"offset, shuffled", "x, y in d where y.u = x.u + 1: P(x) -> P(y)"},
    {"offset in tenths", "x, y in d where y.seconds = x.seconds + 0.1: P(x) -> P(y)"},
    {"band", "x, y in d where abs(x.t - y.t) <= 2: P(x) -> P(y)"},
    {"band in a group", "x, y in d where x.clip = y.clip and abs(x.t - y.t) <= 2: P(x) -> P(y)"},
    {"two inequalities", "x, y in d: x.t < y.t -> x.seconds <= y.seconds"},
    {"definition", "x, y in d where Same(x, y): P(x) -> P(y)"},
    {"union", "x, y in d where x.g = y.g or x.h = y.h: P(x) -> P(y)"},
    {"key", "x, y in d: x != y -> x.t != y.t"},
    {"curried", "x, y in d: P(x) -> (r(x, y) -> P(y))"},
    {"inverse", "x, y in d: Inverse(x, y) -> P(y)"},
    {"symmetry", "x, y in d: r(x, y) <-> r(y, x)"},
    {"either direction", "x, y in d: r(x, y) or r(y, x) -> P(y)"},
    {"graded exclusion", "x, y in d: P(x) and Q(y) -> x.g != y.g"},
    {"next", "x in d: P(x) -> next x by t within clip: P(x)"},
    {"eventually", "x in d: eventually x by t: not P(x)"},
    {"eventually, for 3", "x in d: eventually x by t within clip for 3: not P(x)"},
    {"always, for 1,000", "x in d: P(x) -> always x by t for 1000: Q(x)"},
    {"until", "x in d: always x by t within clip: Q(x) until P(x)"},
    {"never falls", "x in d: forall y in d where y.t > x.t: y.seconds >= x.seconds"},
    {"sliding mean", "x in d: forall[mean] y in d where abs(y.t - x.t) <= 1000: P(y)"},
};

/// Clips of 5,000 frames, groups of four that are near (g) and far (h), and two links for each frame.
std::map<std::string, DataSource> frames(std::int64_t count) {
  Random random(1, "frames");
  const auto column = [&](const auto& cell) {
    std::vector<decltype(cell(count))> cells(count);
    for (std::int64_t i = 0; i < count; ++i) cells[i] = cell(i);
    return cells;
  };
  const auto number = [](std::int64_t i) { return i; };
  const auto score = [&](std::int64_t) { return random.uniform(0, 1); };
  Table table, links;
  table.add("id", column(number)).add("t", column(number)).add("s_P", column(score)).add("s_Q", column(score));
  table.add("u", column([&](std::int64_t i) { return i * 7919 % count; }));
  table.add("seconds", column([](std::int64_t i) { return static_cast<double>(i) / 10; }));
  table.add("clip", column([](std::int64_t i) { return i / 5000; }));
  table.add("g", column([](std::int64_t i) { return i / 4; }));
  table.add("h", column([&](std::int64_t i) { return i % (count / 4); }));
  std::vector<std::int64_t> from(2 * count), to(2 * count);
  for (std::int64_t i = 0; i < 2 * count; ++i) {
    from[i] = i / 2;
    to[i] = static_cast<std::int64_t>(random.index(count));
  }
  links.add("from", std::move(from)).add("to", std::move(to));
  return {{"d", table}, {"r", links}};
}

}  // namespace

int main(int argc, char** argv) try {
  const std::array tables{frames(10'000), frames(1'000'000)};
  fmt::print("{:<20} {:>12} {:>12} {:>12} {:>14}\n", "", "10^4 rows", "10^6 rows", "of CPU", "failing");
  for (const auto& [name, formula] : kinds) {
    if (argc > 1 && name.find(argv[1]) == std::string::npos) continue;
    fmt::print("{:<20}", name);
    std::clock_t processor = 0;
    std::uint64_t failing = 0;
    for (const auto& data : tables) {
      const auto start = std::chrono::steady_clock::now();
      processor = std::clock();
      failing = Session({.data = data, .text = signature + formula}).check().findings.at(0).counts.value().failing;
      fmt::print(" {:10.3f} s", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    fmt::print(" {:10.3f} s {:14}\n", static_cast<double>(std::clock() - processor) / CLOCKS_PER_SEC, failing);
    std::fflush(stdout);
  }
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
