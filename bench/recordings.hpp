// More Japanese Vowels than there are: each recording several times over, each time with noise of its own.
#pragma once

#include <fmt/format.h>

#include <string>

#include "dataset/readers/read.hpp"
#include "support/random.hpp"
#include "tests/harness/scratch.hpp"

namespace ceptor::testing {

/// Writes JapaneseVowels_TRAIN.ts and JapaneseVowels_TEST.ts, with 270 and 370 recordings for each of the `copies`.
inline void write_vowels(const Scratch& scratch, int copies) {
  for (const std::string name : {"JapaneseVowels_TRAIN.ts", "JapaneseVowels_TEST.ts"}) {
    const Subset all = whole(read_dataset(source_path("examples/speakers/" + name)));
    all.dataset->require_frames(all.rows, {});
    Random random(1, name);
    std::ofstream file(scratch.path(name));
    file << "@classLabel true 1 2 3 4 5 6 7 8 9\n@data\n";
    for (std::size_t i = 0; i < copies * all.rows.size(); ++i) {
      const Row row = all.rows[i % all.rows.size()];
      const Frames frames = all.dataset->frames(row);
      const double noise = i < all.rows.size() ? 0 : 0.05;
      for (std::size_t channel = 0; channel < frames.channels; ++channel) {
        for (std::size_t step = 0; step < frames.length(); ++step) {
          file << fmt::format("{:.6f}{}", frames.values[step * frames.channels + channel] + noise * random.normal(),
                              step + 1 < frames.length() ? ',' : ':');
        }
      }
      file << all.dataset->column("label", {}).text(row) << '\n';
    }
  }
}

/// The example, which uses the slides' code, or the same under default settings.
inline std::string dialect_theory(bool has_slides_code) {
  std::string text = read_file(source_path("examples/speakers/dialects.cpt"));
  if (has_slides_code) return text;
  const std::size_t options = text.find(" with code:");
  return text.erase(options, text.find('\n', options) - options);
}

/// The quickest of some runs of `ceptor check`, which must reach verdicts.
inline Finished timed_check(const Scratch& scratch, const std::string& theory, int runs) {
  scratch.write("theory.cpt", theory);
  Finished best = scratch.ceptor({"check", "theory.cpt"});
  if (best.status == 2 || best.status > 3) throw std::runtime_error(best.err);
  for (int run = 1; run < runs; ++run) {
    Finished next = scratch.ceptor({"check", "theory.cpt"});
    if (next.seconds < best.seconds) best = std::move(next);
  }
  return best;
}

}  // namespace ceptor::testing
