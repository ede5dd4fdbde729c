#include "dataset/readers/read.hpp"

#include <fmt/format.h>

#include "dataset/readers/readers.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

class StoredFrames : public FrameSource {
 public:
  explicit StoredFrames(std::shared_ptr<const Sequences> sequences) : sequences_(std::move(sequences)) {}

  std::vector<std::string> channel_names() const override {
    std::vector<std::string> names(sequences_->channels);
    for (std::size_t at = 0; at < names.size(); ++at) names[at] = fmt::format("channel {}", at + 1);
    return names;
  }
  void load(Rows /*used*/) override {}
  Frames frames(Row row) const override { return {sequences_->values[row], sequences_->channels}; }

 private:
  std::shared_ptr<const Sequences> sequences_;
};

std::string extension_of(const std::filesystem::path& path) { return lower_case(path.extension().string()); }

std::vector<std::string> expected_columns(const DataOptions& options) {
  std::vector<std::string> names = options.expected;
  for (const ColumnName& feature : options.features) names.push_back(feature.name);
  for (const ColumnName& group : options.groups) names.push_back(group.name);
  for (const ColumnName* option : {&options.id, &options.sequence, &options.audio}) {
    if (!option->name.empty()) names.push_back(option->name);
  }
  return names;
}

std::shared_ptr<const Dataset> file_dataset(const TextFile& file, const DataOptions& options, const Monitor& monitor) {
  const bool is_series = extension_of(file.path()) == ".ts";
  if (is_series) refuse_table_options(options, file.path());
  return finish_dataset(
      is_series ? series_individuals(file, monitor)
                : table_individuals(parse_table(file, expected_columns(options), monitor), options, monitor),
      options, file.identity());
}

}  // namespace

void refuse_table_options(const DataOptions& options, const std::filesystem::path& path) {
  for (const ColumnName& option :
       {options.features.empty() ? ColumnName() : options.features[0], options.sequence, options.audio}) {
    if (option.name.empty()) continue;
    throw InputError(option.place, fmt::format("this option is for tables; '{}' holds its own sequences",
                                               shorten(path.string(), 300)));
  }
}

std::unique_ptr<FrameSource> stored_frames(std::shared_ptr<const Sequences> sequences) {
  return std::make_unique<StoredFrames>(std::move(sequences));
}

std::shared_ptr<const Dataset> finish_dataset(Dataset::Parts parts, const DataOptions& options,
                                              const std::string& source) {
  parts.id = options.id;
  parts.groups = options.groups;
  parts.identity += '\n' + source;
  return std::make_shared<const Dataset>(std::move(parts));
}

TextFile open_data_file(const std::filesystem::path& path, const Place& named_at, const Monitor& monitor) {
  const std::string extension = extension_of(path);
  if (extension == ".xlsx" || extension == ".xls" || extension == ".ods" || extension == ".numbers") {
    throw InputError(path, 1, "a workbook can't be read; save its sheet as CSV in UTF-8");
  }
  return {path, named_at, monitor};
}

std::shared_ptr<const Dataset> read_dataset(const std::filesystem::path& path, const DataOptions& options,
                                            const Place& named_at, const Monitor& monitor) {
  return file_dataset(open_data_file(path, named_at, monitor), options, monitor);
}

std::shared_ptr<const Dataset> parse_dataset(std::string text, const std::filesystem::path& path,
                                             const DataOptions& options, const Monitor& monitor) {
  return file_dataset(TextFile(path, std::move(text)), options, monitor);
}

}  // namespace ceptor
