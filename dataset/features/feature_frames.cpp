#include "dataset/features/feature_frames.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "dataset/names.hpp"
#include "support/lazy.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

/// As 3 kg, $5, <0.1 and 1.5s do. 18-25, 3rd and 2b are labels, and so is a sign alone.
bool resembles_number(std::string_view cell) {
  if (cell_number(cell) || cell_time(cell)) return true;
  const std::size_t first = cell.find_first_of("0123456789");
  const auto is_letter = [](char letter) { return (letter | 32) >= 'a' && (letter | 32) <= 'z'; };
  if (first == std::string_view::npos || std::ranges::any_of(cell.substr(0, first), is_letter)) return false;
  const std::string_view rest = cell.substr(std::min(cell.find_first_not_of("0123456789", first), cell.size()));
  return rest.empty() ? cell[0] != '<' && cell[0] != '>'
                      : std::string_view(".,% :/").find(rest[0]) != std::string_view::npos;
}

/// The values that are not missing, in natural order.
std::vector<std::string> categories_of(const Column& column) {
  std::set<std::string_view> distinct;
  for (Row row = 0; row < column.cells()->size(); ++row) {
    if (column.is_missing(row)) continue;
    distinct.insert(column.text(row));
    if (distinct.size() <= most_categories) continue;
    column.refuse(
        row, fmt::format("has more than {} different texts, too many for a feature", with_commas(most_categories)));
  }
  std::vector<std::string> values(distinct.begin(), distinct.end());
  std::ranges::sort(values, natural_less);
  return values;
}

class FeatureFrames : public FrameSource {
 public:
  /// For each feature, its values that have a channel. None for one of numbers.
  using Categories = std::vector<std::vector<std::string>>;

  FeatureFrames(const Column* columns, std::vector<Feature> features, std::shared_ptr<const RowRuns> runs,
                std::shared_ptr<const Origin> origin)
      : columns_(columns), features_(std::move(features)), runs_(std::move(runs)), origin_(std::move(origin)) {}

  std::vector<std::string> channel_names() const override {
    std::vector<std::string> names;
    for (std::size_t at = 0; at < features_.size(); ++at) {
      if (categories()[at].empty()) names.push_back(column(at).name());
      for (const std::string& value : categories()[at]) names.push_back(column(at).name() + '=' + value);
    }
    return names;
  }

  void load(Rows used) override {
    std::vector<Row> rows;
    for (const Row individual : used)
      rows.insert(rows.end(), runs_->of(individual).begin(), runs_->of(individual).end());
    // The columns lie in one array, so this refuses the leftmost one with a fault.
    std::map<const Column*, bool> is_text;
    for (std::size_t at = 0; at < features_.size(); ++at) is_text[&column(at)] = !categories()[at].empty();
    for (const auto& [feature, has_words] : is_text) require_feature(*feature, has_words, rows);
    if (values_.empty()) fill();
  }

  Frames frames(Row row) const override {
    return {.values = std::span(values_).subspan(runs_->starts[row] * width_, runs_->of(row).size() * width_),
            .channels = width_,
            .sample_hash = hashes_.empty() ? 0 : hashes_[row]};
  }

  const FrameSource* lined_up(const std::vector<std::string>& channels) override {
    if (const auto known = lined_up_.find(channels); known != lined_up_.end()) return known->second.get();
    Categories wanted(features_.size());
    auto channel = channels.begin();
    for (std::size_t at = 0; at < features_.size(); ++at) {
      const std::string name = lower_case(column(at).name());
      if (categories()[at].empty()) {
        if (channel == channels.end() || lower_case(*channel++) != name) return nullptr;
        continue;
      }
      for (; channel != channels.end() && lower_case(*channel).starts_with(name + '='); ++channel) {
        wanted[at].push_back(channel->substr(channel->find('=', name.rfind('=') + 1) + 1));
      }
      if (wanted[at].empty()) return nullptr;
    }
    if (channel != channels.end()) return nullptr;
    if (wanted == categories()) return this;
    note_unknown(wanted);
    auto other = std::make_unique<FeatureFrames>(columns_, features_, runs_, origin_);
    other->categories_.get([&] { return wanted; });
    other->fill();
    return (lined_up_[channels] = std::move(other)).get();
  }

  std::vector<std::string> notes() const override { return notes_; }

 private:
  const Column& column(std::size_t feature) const { return columns_[features_[feature].column]; }

  const Categories& categories() const {
    return categories_.get([&] {
      Categories all(features_.size());
      for (std::size_t at = 0; at < all.size(); ++at) {
        if (features_[at].is_named && holds_categories(column(at))) all[at] = categories_of(column(at));
      }
      return all;
    });
  }

  void note_unknown(const Categories& wanted) {
    for (std::size_t at = 0; at < wanted.size(); ++at) {
      std::vector<std::string> unknown;
      for (const std::string& value : categories()[at]) {
        if (std::ranges::count(wanted[at], value) == 0) unknown.push_back(quote(value));
      }
      if (unknown.empty()) continue;
      notes_.push_back(fmt::format("{}: column {} has {}, which training did not; that counts as none of its values",
                                   origin_->path.string(), quote(column(at).name()), listed(unknown)));
    }
  }

  void fill() {
    const std::size_t width = channel_names().size();
    std::vector<std::span<const double>> numbers(features_.size());
    std::vector<std::map<std::string_view, std::size_t>> offsets(features_.size());
    for (std::size_t at = 0; at < features_.size(); ++at) {
      if (categories()[at].empty()) numbers[at] = column(at).numbers({});
      for (const std::string& value : categories()[at]) offsets[at].emplace(value, offsets[at].size());
    }
    values_.resize(runs_->rows.size() * width);
    double* next = values_.data();
    for (const Row row : runs_->rows) {
      for (std::size_t at = 0; at < features_.size(); ++at) {
        if (offsets[at].empty()) {
          *next++ = numbers[at][row];
          continue;
        }
        if (const auto own = offsets[at].find(column(at).text(row)); own != offsets[at].end()) next[own->second] = 1;
        next += offsets[at].size();
      }
    }
    width_ = width;
    if (std::ranges::any_of(offsets, [](const auto& some) { return !some.empty(); })) hash_individuals(numbers);
  }

  /// The channels of a text depend on the file's other rows, so a copy in another file is known by the text itself.
  void hash_individuals(const std::vector<std::span<const double>>& numbers) {
    hashes_.resize(runs_->size());
    for (std::size_t run = 0; run < hashes_.size(); ++run) {
      for (const Row row : runs_->of(run)) {
        for (std::size_t at = 0; at < numbers.size(); ++at) {
          const std::string_view bytes =
              numbers[at].empty() ? column(at).text(row) : Frames{numbers[at].subspan(row, 1), 1}.bytes();
          hashes_[run] = hash_of(bytes, hashes_[run]);
        }
      }
    }
  }

  const Column* columns_;
  std::vector<Feature> features_;
  std::shared_ptr<const RowRuns> runs_;
  std::shared_ptr<const Origin> origin_;
  mutable Lazy<Categories> categories_;
  std::size_t width_ = 0;
  std::vector<double> values_;
  std::vector<std::uint64_t> hashes_;
  std::map<std::vector<std::string>, std::unique_ptr<FeatureFrames>> lined_up_;
  std::vector<std::string> notes_;
};

}  // namespace

bool holds_categories(const Column& column) {
  // One unit after every number, as in 700Hz and 650Hz, makes no labels either.
  std::optional<std::string_view> unit;
  bool are_labels = false;
  for (Row row = 0; row < column.cells()->size(); ++row) {
    if (column.is_missing(row)) continue;
    const std::string_view cell = column.text(row);
    if (resembles_number(cell)) return false;
    const std::size_t digits = std::min(cell.find_first_not_of("0123456789"), cell.size());
    are_labels = are_labels || digits == 0 || cell.find_first_of("0123456789", digits) != std::string_view::npos ||
                 (unit && unit != cell.substr(digits));
    unit = cell.substr(digits);
  }
  return are_labels;
}

void require_feature(const Column& column, bool is_text, Rows used) {
  try {
    is_text ? column.require_text(used) : column.require_numbers(used);
  } catch (const InputError& error) {
    if (error.message.find("has a missing value") == std::string::npos) throw;
    throw InputError(error.file, error.line, error.message + "; the option `incomplete: drop` leaves such rows out");
  }
}

std::unique_ptr<FrameSource> feature_frames(const Dataset::Parts& parts, std::vector<Feature> features,
                                            std::shared_ptr<const RowRuns> runs) {
  return std::make_unique<FeatureFrames>(parts.columns.data(), std::move(features), std::move(runs), parts.origin);
}

}  // namespace ceptor
