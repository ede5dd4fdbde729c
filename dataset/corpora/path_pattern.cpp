#include "dataset/corpora/path_pattern.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "dataset/names.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

/// A `*` or a `{name}`, and the text up to the next one.
struct Wildcard {
  std::string name, after;
};

/// The pattern for one folder's or file's name.
struct NamePattern {
  std::string before;
  std::vector<Wildcard> wildcards;

  /// A name that has a value already stands for that value.
  explicit NamePattern(std::string_view text, const std::map<std::string, std::string>& known = {}) {
    while (!text.empty()) {
      const std::size_t close = text[0] == '{' ? text.find('}') : 0;
      const bool is_named = close > 1 && close != std::string_view::npos;
      const std::string name(is_named ? text.substr(1, close - 1) : "");
      std::string& literal = wildcards.empty() ? before : wildcards.back().after;
      if (is_named && known.contains(name)) {
        literal += known.at(name);
      } else if (is_named || text[0] == '*') {
        wildcards.push_back({name, ""});
      } else {
        literal += text[0];
      }
      text.remove_prefix(is_named ? close + 1 : 1);
    }
  }

  /// Each wildcard takes as little as it can, from the left. A `{name}` takes at least one byte.
  bool match(std::string_view name, std::map<std::string, std::string>& values) const {
    if (!name.starts_with(before) || (name.starts_with('.') && before.empty())) return false;
    name.remove_prefix(before.size());
    for (const Wildcard& wildcard : wildcards) {
      const std::size_t least = wildcard.name.empty() ? 0 : 1;
      const bool is_last = &wildcard == &wildcards.back();
      if (is_last && !name.ends_with(wildcard.after)) return false;
      const std::size_t size = is_last ? name.size() - wildcard.after.size() : name.find(wildcard.after, least);
      if (size < least || size == std::string_view::npos) return false;
      const std::string_view value = name.substr(0, size);
      if (least > 0 && values.emplace(wildcard.name, value).first->second != value) return false;
      name.remove_prefix(size + wildcard.after.size());
    }
    return true;
  }
};

/// The root, and the names after it.
std::pair<std::filesystem::path, std::vector<std::string>> split_pattern(const std::filesystem::path& pattern) {
  std::error_code is_absent;
  if (std::filesystem::exists(pattern, is_absent)) return {pattern, {}};
  std::filesystem::path root;
  std::vector<std::string> steps;
  for (const std::filesystem::path& step : pattern) {
    if (steps.empty() &&
        (NamePattern(step.string()).wildcards.empty() || std::filesystem::is_directory(root / step, is_absent))) {
      root /= step;
    } else {
      steps.push_back(step.string());
    }
  }
  return {root, steps};
}

struct FileSearch {
  std::filesystem::path root;
  const Monitor& monitor;
  std::vector<PathMatch> found = {};

  void walk(const PathMatch& here, std::span<const std::string> steps) {
    monitor.check();
    const std::filesystem::path path = std::filesystem::path(".") / root / here.file;
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(path, error);
    if (steps.empty()) {
      // A broken link is listed, so that it is refused where it is used and not passed over.
      const bool is_broken = !std::filesystem::exists(status) && std::filesystem::is_symlink(path, error);
      if (std::filesystem::is_regular_file(status) || is_broken) found.push_back(here);
      return;
    }
    if (!std::filesystem::is_directory(status)) return;
    const NamePattern pattern(steps[0], here.values);
    if (pattern.wildcards.empty()) return walk({here.file / pattern.before, here.values}, steps.subspan(1));
    const bool is_deep = steps[0] == "**" && steps.size() > 1;
    if (is_deep) walk(here, steps.subspan(1));
    for (std::filesystem::directory_iterator entry(path, error), end; !error && entry != end; entry.increment(error)) {
      PathMatch next{here.file / entry->path().filename(), here.values};
      if (std::error_code ignored; is_deep && entry->is_symlink(ignored)) continue;  // It could lead in a circle.
      if (pattern.match(next.file.filename().string(), next.values)) walk(next, steps.subspan(is_deep ? 0 : 1));
    }
    if (error) throw InputError(root / here.file, "this folder can't be listed: " + error.message());
  }
};

}  // namespace

bool is_path_pattern(const std::filesystem::path& path) { return !split_pattern(path).second.empty(); }

std::filesystem::path pattern_root(const std::filesystem::path& pattern) {
  const auto [root, steps] = split_pattern(pattern);
  return steps.empty() ? pattern.parent_path() : root;
}

std::vector<PathMatch> matching_files(const std::filesystem::path& pattern, const Place& named_at,
                                      const Monitor& monitor) {
  const auto [root, steps] = split_pattern(pattern);
  if (steps.empty()) return {{pattern.filename(), {}}};
  const auto refuse = [&](const std::string& message) {
    return named_at.source ? InputError(named_at, message) : InputError(pattern, message);
  };
  if (std::ranges::count(steps, "**") > 1) throw refuse("a path may have one `**`");
  for (const std::string& step : steps) {
    const std::vector<Wildcard> wildcards = NamePattern(step).wildcards;
    for (std::size_t at = 1; at < wildcards.size(); ++at) {
      if (!wildcards[at - 1].after.empty() || (wildcards[at - 1].name + wildcards[at].name).empty()) continue;
      throw refuse(fmt::format("in {}, nothing shows where one part ends and the next begins", quote(step)));
    }
  }
  FileSearch search{root, monitor};
  search.walk({}, steps);
  std::ranges::sort(search.found, [](const PathMatch& a, const PathMatch& b) {
    return natural_less(a.file.native(), b.file.native());
  });
  return std::move(search.found);
}

}  // namespace ceptor
