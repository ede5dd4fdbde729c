// Accuracy and time under default settings, for each NAME_TRAIN.ts with a NAME_TEST.ts in a folder.
#include <fmt/format.h>

#include <chrono>
#include <set>

#include "ceptor/session.hpp"
#include "logic/syntax/printer.hpp"
#include "tests/harness/scratch.hpp"

namespace {

using namespace ceptor;

/// Each without its ending _TRAIN.ts.
std::set<std::string> series_in(const std::filesystem::path& folder) {
  constexpr std::string_view ending = "_TRAIN.ts";
  std::set<std::string> found;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(std::filesystem::absolute(folder))) {
    const std::string path = entry.path().string(), stem = path.substr(0, path.rfind(ending));
    if (path.ends_with(ending) && std::filesystem::exists(stem + "_TEST.ts")) found.insert(stem);
  }
  return found;
}

/// Prints a row, and returns the mean accuracy.
double measure_series(const std::string& stem, int seeds) {
  const testing::Scratch scratch;
  const auto theory =
      scratch.write("t.cpt", fmt::format("data train = {}\ndata test = {}\nspace s = evidence(train by label)",
                                         print_text(stem + "_TRAIN.ts"), print_text(stem + "_TEST.ts")));
  const auto start = std::chrono::steady_clock::now();
  std::multiset<double> accuracies;
  double mean = 0;
  for (int seed = 1; seed <= seeds; ++seed) {
    const ClassifyReport result =
        Session({.theory = theory, .seed = static_cast<std::uint64_t>(seed)}).classify("test");
    mean += *accuracies.insert(1 - static_cast<double>(result.errors.calibrated) / result.labelled) / seeds;
  }
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  fmt::print("{:28} {:8.3f} {:6.3f} {:6.3f} {:8.2f}\n", std::filesystem::path(stem).filename().string(), mean,
             *accuracies.begin(), *accuracies.rbegin(), elapsed.count() / seeds);
  return mean;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 2) {
    fmt::print(stderr, "usage: series FOLDER [SEEDS]\n");
    return 2;
  }
  try {
    const int seeds = argc > 2 ? std::max(1, std::stoi(argv[2])) : 10;
    const std::set<std::string> sets = series_in(argv[1]);
    fmt::print("{:28} {:>8} {:>6} {:>6} {:>8}\n", "set", "accuracy", "least", "most", "seconds");
    double sum = 0;
    for (const std::string& stem : sets) sum += measure_series(stem, seeds);
    fmt::print("{:28} {:8.4f}\n", "mean", sum / static_cast<double>(sets.size()));
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}
