// The table of error rates in docs/verdicts.md:  verdicts FOLDER [SPLITS [SEED]]
// The folder holds the public sets at the paths below. Those that are missing are passed over.
#include <fmt/format.h>

#include <filesystem>

#include "dataset/readers/read.hpp"
#include "tests/harness/verdict_trials.hpp"

namespace {

using namespace ceptor;
using namespace ceptor::testing;

struct PublicSet {
  std::string name;
  std::vector<std::string> files;
  std::string label = "label";
  std::vector<ColumnName> features = {};
  std::string group = {};
};

PublicSet series(const std::string& name, const std::string& stem) {
  return {name, {stem + "_TRAIN.ts", stem + "_TEST.ts"}};
}

std::vector<PublicSet> public_sets() {
  return {series("Vowels", "vowels/JapaneseVowels"),
          series("Motions", "series/BasicMotions"),
          series("Rackets", "series/RacketSports"),
          {"Olive oils", {"olive/olive.csv"}, "area", {{"acid_*"}}},
          {"Frog calls", {"frogs/Frogs_MFCCs.csv"}, "Species", {{"MFCC*"}}},
          {"Formants, by talker", {"peterson_barney/pb52.csv"}, "vowel", {{"f0"}, {"f1"}, {"f2"}, {"f3"}}, "speaker"},
          {"Cohorts, by talker", {"onze/vowels.csv"}, "cohort", {{"F1*"}, {"F2*"}}, "speaker"},
          {"Frogs, by animal", {"frogs/Frogs_MFCCs.csv"}, "Species", {{"MFCC*"}}, "RecordID"},
          {"Dialects, by talker", {"nsp/wide.csv"}, "dialect", {{"F1*"}, {"F2*"}}, "talker"},
          {"Mice, by animal", {"mice/proteins.csv"}, "class", {{"*_N"}}, "mouse"}};
}

Population load(const PublicSet& set, const std::filesystem::path& folder) {
  Population population;
  std::map<std::string, int> labels;
  for (const std::string& file : set.files) {
    const Subset all = whole(read_dataset(folder / file, {.features = set.features}));
    const Dataset& data = *all.dataset;
    data.require_frames(all.rows, {});
    for (const Row row : all.rows) {
      const Frames frames = data.frames(row);
      const auto text = [&](const std::string& column) { return std::string(data.column(column, {}).text(row)); };
      population.items.push_back({labels.try_emplace(text(set.label), labels.size()).first->second,
                                  set.group.empty() ? "" : text(set.group),
                                  {frames.values.begin(), frames.values.end()}});
      population.channels = data.has_sequences() ? frames.channels : 0;
    }
  }
  return population;
}

void print_row(const std::string& name, const TrialCounts& counts) {
  const auto wrong = [](const Outcomes& some) { return 100 * static_cast<double>(some.wrong) / some.total(); };
  const auto right = [](const Outcomes& some) { return 100 * static_cast<double>(some.right) / some.total(); };
  fmt::print("| {} | {:.2f}% | {:.0f}% | {:.1f}% | {:.1f}% | {:.1f}% | {:.0f}% |\n", name, wrong(counts.plain),
             right(counts.plain) + wrong(counts.plain), wrong(counts.minority), wrong(counts.strangers),
             wrong(counts.covered), right(counts.covered));
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2) throw InputError("usage: verdicts FOLDER [SPLITS [SEED]]");
  const int splits = argc > 2 ? std::stoi(argv[2]) : 20;
  const std::uint64_t seed = argc > 3 ? std::stoull(argv[3]) : 1;
  std::vector<std::pair<std::string, Population>> populations{
      {"Overlapping clouds", overlapping_clouds(3, 2, 400, 1, seed)}};
  for (const PublicSet& set : public_sets()) {
    if (std::filesystem::exists(std::filesystem::path(argv[1]) / set.files[0]))
      populations.emplace_back(set.name, load(set, argv[1]));
  }
  fmt::print(
      "| Data | Wrong | Decided | A 5% class passes | A stranger passes | False alarm | Shown covered "
      "|\n|---|---|---|---|---|---|---|\n");
  TrialCounts all;
  for (const auto& [name, population] : populations) {
    VerdictTrials trials(population, seed);
    const int classes = 1 + std::ranges::max(population.items, {}, &Item::label).label;
    for (int split = 0; split < splits; ++split) {
      trials.run_closed();
      trials.run_open(split % classes);
    }
    print_row(name, trials.counts);
    for (const auto kind :
         {&TrialCounts::plain, &TrialCounts::minority, &TrialCounts::covered, &TrialCounts::strangers}) {
      (all.*kind).add(trials.counts.*kind);
    }
  }
  print_row("All", all);
  fmt::print("\n{} plain verdicts, {} minorities, {} on strangers\n", all.plain.total(), all.minority.total(),
             all.strangers.total());
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
