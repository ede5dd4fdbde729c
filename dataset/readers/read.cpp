#include "dataset/readers/read.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "dataset/readers/readers.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

class StoredFrames : public FrameSource {
 public:
  StoredFrames(std::vector<std::vector<double>> sequences, std::size_t channels)
      : sequences_(std::move(sequences)), channels_(channels) {}

  std::vector<std::string> channel_names() const override {
    std::vector<std::string> names(channels_);
    for (std::size_t at = 0; at < channels_; ++at) names[at] = fmt::format("channel {}", at + 1);
    return names;
  }
  void load(Rows /*used*/) override {}
  Frames frames(Row row) const override { return {sequences_[row], channels_}; }

 private:
  std::vector<std::vector<double>> sequences_;
  std::size_t channels_;
};

std::string extension_of(const std::filesystem::path& path) { return lower_case(path.extension().string()); }

std::vector<std::string> expected_columns(const DataOptions& options) {
  std::vector<std::string> names = options.expected;
  for (const ColumnName& feature : options.features) names.push_back(feature.name);
  for (const ColumnName& group : options.groups) names.push_back(group.name);
  for (const ColumnName* option : {&options.id, &options.sequence, &options.audio, &options.group}) {
    if (!option->name.empty()) names.push_back(option->name);
  }
  return names;
}

void refuse_table_options(const DataOptions& options, const std::filesystem::path& path) {
  for (const ColumnName& option :
       {options.features.empty() ? ColumnName() : options.features[0], options.sequence, options.audio}) {
    if (option.name.empty()) continue;
    throw InputError(option.place, fmt::format("this option is for tables; '{}' holds its own sequences",
                                               shorten(path.string(), 300)));
  }
}

}  // namespace

std::unique_ptr<FrameSource> stored_frames(std::vector<std::vector<double>> sequences, std::size_t channels) {
  return std::make_unique<StoredFrames>(std::move(sequences), channels);
}

std::string read_data_text(const std::filesystem::path& path, const Place& named_at) {
  const std::string extension = extension_of(path);
  if (extension == ".xlsx" || extension == ".xls" || extension == ".ods" || extension == ".numbers") {
    throw InputError(path, 1, "a workbook can't be read; save its sheet as CSV in UTF-8");
  }
  return read_text(path, named_at);
}

std::shared_ptr<const Dataset> read_dataset(const std::filesystem::path& path, const DataOptions& options,
                                            const Place& named_at, const Monitor& monitor) {
  return parse_dataset(read_data_text(path, named_at), path, options, monitor);
}

std::shared_ptr<const Dataset> parse_dataset(std::string text, const std::filesystem::path& path,
                                             const DataOptions& options, const Monitor& monitor) {
  if (text.find('\0') != std::string::npos) throw InputError(path, "this is not text: it holds a NUL");
  Dataset::Parts parts;
  if (extension_of(path) == ".ts") {
    refuse_table_options(options, path);
    parts = series_individuals(std::move(text), path, monitor);
  } else {
    parts = table_individuals(parse_table(std::move(text), path, expected_columns(options), monitor), options, monitor);
  }
  parts.id = options.id;
  parts.groups = options.groups;
  if (!options.group.name.empty()) parts.groups.push_back(options.group);
  parts.identity = path.lexically_normal().string() + '\n' + lower_case(options.sequence.name);
  return std::make_shared<const Dataset>(std::move(parts));
}

std::shared_ptr<const Dataset> make_sequences(std::vector<std::vector<double>> sequences, std::size_t channels,
                                              const std::vector<std::string>& labels,
                                              const std::filesystem::path& path) {
  const auto is_whole = [&](const std::vector<double>& values) {
    return !values.empty() && values.size() % channels == 0 &&
           std::all_of(values.begin(), values.end(), [](double value) { return std::isfinite(value); });
  };
  if (channels == 0 || labels.size() != sequences.size() ||
      !std::all_of(sequences.begin(), sequences.end(), is_whole)) {
    throw InputError(path, "each sequence needs a label, and one or more whole frames of finite values");
  }
  const auto origin = std::make_shared<Origin>(Origin{path, std::vector<std::uint32_t>(sequences.size())});
  std::iota(origin->lines.begin(), origin->lines.end(), 1U);
  ColumnContent label{"label", {CellBlock()}};
  for (const std::string& text : labels) label.blocks[0].add(printable(text));
  Dataset::Parts parts{origin, {}, stored_frames(std::move(sequences), channels), true};
  parts.columns.emplace_back(std::move(label), origin);
  return std::make_shared<const Dataset>(std::move(parts));
}

}  // namespace ceptor
