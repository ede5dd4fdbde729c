// The time of `compare` on many sets:  comparing [SETS [GROUPS]]
#include <fmt/format.h>

#include <chrono>

#include "ceptor/session.hpp"
#include "support/random.hpp"

int main(int argc, char** argv) try {
  constexpr int features = 20, rows_per_group = 4;
  const std::int64_t sets = argc > 1 ? std::stoi(argv[1]) : 100, groups = argc > 2 ? std::stoi(argv[2]) : 50;
  ceptor::Random random(1, "sets");
  std::vector<std::int64_t> kinds, talkers;
  for (std::int64_t row = 0; row < sets * groups * rows_per_group; ++row) {
    talkers.push_back(row / rows_per_group);
    kinds.push_back(talkers.back() / groups);
  }
  ceptor::Table table;
  for (int feature = 0; feature < features; ++feature) {
    std::vector<double> values;
    double of_set = 0, of_talker = 0;
    for (std::size_t row = 0; row < kinds.size(); ++row) {
      if (row % (groups * rows_per_group) == 0) of_set = 0.3 * random.normal();
      if (row % rows_per_group == 0) of_talker = random.normal();
      values.push_back(of_set + of_talker + random.normal());
    }
    table.add(fmt::format("f{}", feature), std::move(values));
  }
  table.add("kind", kinds).add("talker", talkers);
  const auto start = std::chrono::steady_clock::now();
  const ceptor::SetComparison result =
      ceptor::Session({.data = {{"d", table}}, .text = "data d with features: \"f*\", group: talker"})
          .compare("d by kind");
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  fmt::print("{} sets of {} groups: {} of {} pairs are distinct, in {:.2f} s\n", sets, groups,
             std::ranges::count_if(result.pairs, &ceptor::SetComparison::Pair::is_distinct), result.pairs.size(),
             seconds.count());
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
