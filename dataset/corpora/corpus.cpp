#include "dataset/corpora/corpus.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "dataset/corpora/kaldi.hpp"
#include "dataset/corpora/path_pattern.hpp"
#include "dataset/corpora/textgrid.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

bool is_textgrid(const std::filesystem::path& path) { return lower_case(path.extension().string()) == ".textgrid"; }
bool is_kaldi_list(const std::filesystem::path& path) { return path.filename() == "wav.scp"; }

/// The sound file with a TextGrid's name, in `folder`. If there is none, the WAV file that there should be.
std::filesystem::path annotated_sound(const std::filesystem::path& folder, std::filesystem::path name) {
  for (const char* extension : {".wav", ".WAV", ".flac", ".aiff", ".aif", ".ogg", ".opus", ".mp3", ".sph"}) {
    std::error_code is_absent;
    if (std::filesystem::exists(folder / name.replace_extension(extension), is_absent)) return name;
  }
  return name.replace_extension(".wav");
}

class CorpusRows {
 public:
  CorpusRows(Corpus& corpus, const Place& named_at, const Monitor& monitor)
      : corpus_(corpus), root_(pattern_root(corpus.path)), named_at_(named_at), monitor_(monitor) {}

  void add(const PathMatch& match) {
    const std::filesystem::path file = root_ / match.file;
    corpus_.files.push_back(file);
    const std::filesystem::path sounds = root_ / corpus_.options.folder;
    if (is_kaldi_list(corpus_.path)) {
      add_kaldi(match, file);
    } else if (is_textgrid(corpus_.path)) {
      const Tier tier = read_tier(DecodedFile(file, named_at_, monitor_), corpus_.options.tier.name);
      const std::filesystem::path sound = annotated_sound(sounds, match.file);
      corpus_.listed_in = file;
      for (const auto& [start, end, label, line] : tier.intervals) {
        add_row(match, {{{"file", sound.string()}, {"start", start}, {"end", end}, {"label", label}}, line},
                sounds / sound);
      }
    } else {
      add_row(match, {{{"file", match.file.string()}}}, sounds / match.file);
    }
  }

  void finish() && {
    for (auto& [name, cells] : columns_) {
      cells.resize(sounds_.size());
      corpus_.table.add(name, cells);
    }
    const std::set<std::filesystem::path> distinct(sounds_.begin(), sounds_.end());
    if (!corpus_.listed_in.empty()) corpus_.files.insert(corpus_.files.end(), distinct.begin(), distinct.end());
    corpus_.options.sounds = std::make_shared<const std::vector<std::filesystem::path>>(std::move(sounds_));
  }

 private:
  void add_kaldi(const PathMatch& match, const std::filesystem::path& list) {
    KaldiFolder kaldi = read_kaldi(list, named_at_, monitor_);
    corpus_.files.insert(corpus_.files.end(), kaldi.files.begin() + 1, kaldi.files.end());
    corpus_.listed_in = kaldi.listed_in;
    std::optional<std::filesystem::path> folder;
    if (!corpus_.options.folder.empty()) folder = list.parent_path() / corpus_.options.folder;
    for (Utterance& utterance : kaldi.utterances) {
      const std::filesystem::path entry = utterance.cells.at("file");
      if (!folder && entry.is_relative()) folder = recipe_folder(list, entry);
      add_row(match, std::move(utterance), folder.value_or("") / entry);
    }
  }

  void add_row(const PathMatch& match, Utterance row, std::filesystem::path sound) {
    for (const auto& [name, value] : match.values) {
      if (row.cells.emplace(name, value).second) continue;
      throw InputError(corpus_.path,
                       fmt::format("it has a column {} already; rename that part of the path", quote(name)));
    }
    for (auto& [name, cell] : row.cells) {
      columns_[name].resize(sounds_.size());
      columns_[name].push_back(std::move(cell));
    }
    corpus_.lines.push_back(row.line);
    sounds_.push_back(std::move(sound));
  }

  Corpus& corpus_;
  std::filesystem::path root_;
  const Place& named_at_;
  const Monitor& monitor_;
  std::map<std::string, std::vector<std::string>> columns_;
  std::vector<std::filesystem::path> sounds_;
};

/// Gives the options that a table of these rows would need.
void name_sound_columns(Corpus& corpus) {
  DataOptions& options = corpus.options;
  const bool is_listed = !corpus.listed_in.empty();
  if (options.vectors.name.empty() && options.features.empty()) options.audio.name = "file";
  if (is_listed && std::ranges::count(corpus.table.column_names(), "start") > 0) {
    if (options.start.name.empty()) options.start.name = "start";
    if (options.end.name.empty()) options.end.name = "end";
  }
  if (options.id.name.empty() && options.spread.name.empty() && !is_textgrid(corpus.path)) {
    options.id.name = is_listed ? "utterance" : "file";
  }
  // A speaker may be called NA, and ? is a phonetic sign.
  if (options.missing.texts() == MissingMarks().texts()) options.missing = MissingMarks(std::vector<std::string>{""});
}

}  // namespace

bool is_corpus(const std::filesystem::path& path) {
  return is_textgrid(path) || is_kaldi_list(path) || is_path_pattern(path);
}

std::shared_ptr<const Corpus> read_corpus(const std::filesystem::path& path, DataOptions options, const Place& named_at,
                                          const Monitor& monitor) {
  const auto refuse = [&](std::string_view fault) {
    return named_at.source ? InputError(named_at, fmt::format("'{}': {}", shorten(path.string(), 300), fault))
                           : InputError(path, fault);
  };
  if (!options.audio.name.empty() || !options.sequence.name.empty()) {
    throw refuse("it names its own sound files, so leave `audio` and `sequence` out");
  }
  if (!options.tier.name.empty() && !is_textgrid(path)) throw refuse("it is no TextGrid, so it has no `tier`");
  const std::vector<PathMatch> matches = matching_files(path, named_at, monitor);
  if (matches.empty()) throw refuse("no file fits it");
  if (std::set<std::string>{".csv", ".tsv", ".ts", ".gz", ".parquet"}.contains(lower_case(path.extension().string()))) {
    throw refuse("a pattern lists sound files, TextGrids or Kaldi folders; join tables into one file");
  }
  const auto corpus = std::make_shared<Corpus>();
  corpus->path = path;
  corpus->options = std::move(options);
  CorpusRows rows(*corpus, named_at, monitor);
  for (const PathMatch& match : matches) rows.add(match);
  if (corpus->lines.empty()) throw refuse(is_textgrid(path) ? "no interval has a label" : "it lists no sound");
  std::move(rows).finish();
  name_sound_columns(*corpus);
  if (matches.size() > 1) corpus->listed_in.clear();
  return corpus;
}

}  // namespace ceptor
