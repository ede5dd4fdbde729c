#include "dataset/corpora/textgrid.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "dataset/cell.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

/// Both forms are one series of numbers, "strings" and <flags>. The long one has words between them, such as `xmin =`.
class PraatValues {
 public:
  explicit PraatValues(const DecodedFile& file) : path_(file.path()), rest_(file.text()) {}

  /// Of the last value.
  std::size_t line() const { return line_; }
  [[noreturn]] void refuse(std::string_view message) const { throw InputError(path_, line_, message); }

  bool has_more() {
    while (!rest_.empty()) {
      if (std::string_view("\"<+-.0123456789").find(rest_[0]) != std::string_view::npos) return true;
      const std::size_t end = rest_.find_first_of(rest_[0] == '!' ? "\r\n" : rest_[0] == '[' ? "]\r\n" : word_ends);
      take(std::max<std::size_t>(end, 1));
    }
    return false;
  }

  std::string word(std::string_view what) {
    if (!has_more()) refuse(fmt::format("the file ends where {} should be", what));
    return std::string(take(std::max<std::size_t>(rest_.find_first_of(word_ends), 1)));
  }

  std::string time() {
    std::string text = word("a time");
    if (!cell_number(text)) refuse_value(text, "a time");
    return text;
  }

  std::int64_t count() {
    const std::string text = word("a count");
    const std::int64_t count = cell_whole(text).value_or(-1);
    if (count < 0) refuse_value(text, "a count");
    return count;
  }

  /// Two quotes within it stand for one.
  std::string text() {
    if (!has_more() || rest_[0] != '"') refuse_value(word("a text in quotes"), "a text in quotes");
    std::string text;
    while (true) {
      const std::size_t close = rest_.find('"', 1);
      if (close == std::string_view::npos) refuse("this quote is never closed");
      text += take(close + 1).substr(1, close - 1);
      if (!rest_.starts_with('"')) return text;
      text += '"';
    }
  }

 private:
  static constexpr const char* word_ends = " \t\r\n=";

  [[noreturn]] void refuse_value(std::string_view found, std::string_view what) const {
    refuse(fmt::format("{} stands where {} should", quote(found), what));
  }

  std::string_view take(std::size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    for (std::size_t at = 0; at < taken.size(); ++at) {
      if (taken[at] == '\n' || (taken[at] == '\r' && rest_.substr(at + 1, 1) != "\n")) ++line_;
    }
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::filesystem::path path_;
  std::string_view rest_;
  std::size_t line_ = 1;
};

void read_interval(PraatValues& values, Tier& tier) {
  LabelledInterval interval{.start = values.time()};
  interval.line = values.line();
  interval.end = values.time();
  if (cell_number(interval.end) < cell_number(interval.start)) values.refuse("this interval ends before it starts");
  const std::string label = values.text();
  if (label.find_first_not_of(" \t\r\n") == std::string::npos) return;
  interval.label = trim(label);
  tier.intervals.push_back(std::move(interval));
}

std::vector<Tier> interval_tiers(const DecodedFile& file) {
  PraatValues values(file);
  if (file.text().substr(0, 100).find("\"ooTextFile") == std::string_view::npos ||
      !values.text().starts_with("ooTextFile") || values.text() != "TextGrid") {
    values.refuse("this is no TextGrid; in Praat, choose \"Save as text file\"");
  }
  values.time();
  values.time();
  std::vector<Tier> tiers;
  for (std::int64_t left = values.word("<exists>") == "<absent>" ? 0 : values.count(); left > 0; --left) {
    const std::string kind = values.text();
    if (kind != "IntervalTier" && kind != "TextTier") values.refuse(quote(kind) + " is no class of tier");
    Tier tier{values.text()};
    values.time();
    values.time();
    for (std::int64_t count = values.count(); count > 0; --count) {
      if (kind == "IntervalTier") {
        read_interval(values, tier);
      } else {
        values.time();
        values.text();
      }
    }
    if (kind == "IntervalTier") tiers.push_back(std::move(tier));
  }
  if (values.has_more()) values.refuse("the file goes on after the tiers and intervals that it counts");
  return tiers;
}

}  // namespace

Tier read_tier(const DecodedFile& file, const std::string& name) {
  std::vector<Tier> tiers = interval_tiers(file);
  const bool is_exact = std::ranges::count(tiers, name, &Tier::name) > 0;
  std::vector<std::string> names;
  std::vector<Tier*> found;
  for (Tier& tier : tiers) {
    names.push_back(quote(tier.name));
    if (name.empty() || (is_exact ? tier.name == name : lower_case(tier.name) == lower_case(name))) {
      found.push_back(&tier);
    }
  }
  if (found.size() == 1) return std::move(*found[0]);
  if (tiers.empty()) throw InputError(file.path(), "it has no tier of intervals");
  if (name.empty()) throw InputError(file.path(), "choose a tier with the option `tier`; it has " + listed(names));
  if (!found.empty()) throw InputError(file.path(), fmt::format("it has two tiers named {}; rename one", quote(name)));
  throw InputError(file.path(),
                   fmt::format("it has no tier of intervals named {}, only {}", quote(name), listed(names)));
}

}  // namespace ceptor
