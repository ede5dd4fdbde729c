// A Kaldi data folder: wav.scp, and the files beside it.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "support/error.hpp"
#include "support/monitor.hpp"

namespace ceptor {

/// A stretch of sound, and the text of its columns.
struct Utterance {
  std::map<std::string, std::string> cells;
  std::size_t line = 0;
};

struct KaldiFolder {
  std::vector<Utterance> utterances;
  std::filesystem::path listed_in;           ///< The file that their lines are of.
  std::vector<std::filesystem::path> files;  ///< The lists that were read.
};

/// Refuses an entry that is a command. Nothing is ever run.
KaldiFolder read_kaldi(const std::filesystem::path& wav_scp, const Place& named_at, const Monitor& monitor);

/// The folder that a relative entry of wav.scp starts from. Kaldi runs in a recipe's folder, which holds data/train, so
/// it is the nearest one that has the entry, up to two above the list's own. Otherwise it is the working directory.
std::filesystem::path recipe_folder(const std::filesystem::path& wav_scp, const std::filesystem::path& entry);

}  // namespace ceptor
