#include "dataset/corpora/kaldi.hpp"

#include <fmt/format.h>

#include "dataset/readers/lines.hpp"
#include "support/decoding.hpp"

namespace ceptor {
namespace {

std::string take_field(std::string_view& rest) {
  const std::string_view field = rest.substr(0, rest.find_first_of(" \t"));
  rest = trim(rest.substr(field.size()));
  return std::string(field);
}

/// Lines of a key and a value.
struct KaldiList {
  struct Entry {
    std::string key, value;
    std::size_t line = 0;
  };

  std::vector<Entry> entries;
  std::map<std::string, std::size_t> positions;

  explicit KaldiList(const DecodedFile& file) {
    std::string_view rest = file.text();
    for (std::size_t line = 1; !rest.empty(); ++line) {
      std::string_view text = trim(take_line(rest));
      if (text.empty()) continue;
      const std::string key = take_field(text);
      if (const auto [first, is_new] = positions.emplace(key, entries.size()); !is_new) {
        throw InputError(file.path(), line,
                         fmt::format("{} is also on line {}", quote(key), entries[first->second].line));
      }
      entries.push_back({key, std::string(text), line});
    }
  }

  /// Empty if the key is not listed.
  std::string value(const std::string& key) const {
    const auto found = positions.find(key);
    return found == positions.end() ? "" : entries[found->second].value;
  }
};

Utterance kaldi_segment(const KaldiList::Entry& entry, const KaldiList& recordings, const std::filesystem::path& path) {
  std::string_view rest = entry.value;
  const std::string recording = take_field(rest), start = take_field(rest), end = take_field(rest);
  if (!cell_number(start) || !cell_number(end) || !rest.empty()) {
    throw InputError(path, entry.line, "a segment is an utterance, a recording, and a start and an end in seconds");
  }
  const std::string file = recordings.value(recording);
  if (file.empty()) throw InputError(path, entry.line, "wav.scp has no recording " + quote(recording));
  return {{{"utterance", entry.key}, {"recording", recording}, {"file", file}, {"start", start}, {"end", end}},
          entry.line};
}

}  // namespace

KaldiFolder read_kaldi(const std::filesystem::path& wav_scp, const Place& named_at, const Monitor& monitor) {
  KaldiFolder folder{{}, wav_scp, {wav_scp}};
  const KaldiList recordings(DecodedFile(wav_scp, named_at, monitor));
  for (const auto& [key, file, line] : recordings.entries) {
    if (file.empty()) throw InputError(wav_scp, line, quote(key) + " needs a sound file after it");
    if (file.ends_with('|') || file.starts_with('|') || file == "-") {
      throw InputError(wav_scp, line,
                       "this entry is a command or a pipe, which is never run; save its sound, and list that file");
    }
    folder.utterances.push_back({{{"utterance", key}, {"recording", key}, {"file", file}}, line});
  }
  const auto beside = [&](const char* name) -> std::optional<KaldiList> {
    const std::filesystem::path path = wav_scp.parent_path() / name;
    std::error_code is_absent;
    if (!std::filesystem::exists(std::filesystem::symlink_status(path, is_absent))) return std::nullopt;
    folder.files.push_back(path);
    return KaldiList(DecodedFile(path, named_at, monitor));
  };
  if (const std::optional<KaldiList> segments = beside("segments")) {
    folder.listed_in = folder.files.back();
    folder.utterances.clear();
    for (const KaldiList::Entry& entry : segments->entries) {
      folder.utterances.push_back(kaldi_segment(entry, recordings, folder.listed_in));
    }
  }
  const auto add_column = [&](const char* name, const char* key, const char* column) {
    const std::optional<KaldiList> list = beside(name);
    if (!list) return;
    for (Utterance& utterance : folder.utterances) {
      const auto own = utterance.cells.find(key);
      if (own != utterance.cells.end()) utterance.cells[column] = list->value(own->second);
    }
  };
  add_column("utt2spk", "utterance", "speaker");
  add_column("utt2lang", "utterance", "language");
  add_column("text", "utterance", "text");
  add_column("spk2gender", "speaker", "gender");
  return folder;
}

std::filesystem::path recipe_folder(const std::filesystem::path& wav_scp, const std::filesystem::path& entry) {
  for (const char* up : {"", "..", "../.."}) {
    std::filesystem::path folder = wav_scp.parent_path() / up;
    if (std::error_code is_absent; std::filesystem::exists(folder / entry, is_absent)) return folder;
  }
  return {};
}

}  // namespace ceptor
