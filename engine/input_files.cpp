#include "engine/input_files.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

#include "support/text.hpp"

namespace ceptor::engine {

std::filesystem::path file_named_by(const Statement& statement) {
  std::string path;
  if (const auto* data = statement.as<DataFile>()) path = data->path;
  if (const auto* relation = statement.as<RelationFile>()) path = relation->path;
  if (const auto* ontology = statement.as<Import>()) path = ontology->path;
  return path.empty() ? std::filesystem::path() : statement.place.locate(path);
}

std::string column_option(const Statement& data, std::string_view option) {
  const auto found = std::ranges::find(data.options, option, &Option::name);
  return data.as<DataFile>() == nullptr || found == data.options.end() ? "" : found->value.text;
}

std::vector<std::filesystem::path> sound_files(const Statement& data, model::Catalog& catalog) {
  const std::string name = column_option(data, "audio");
  if (name.empty() || !catalog.is_at_hand(data.name)) return {};
  const Dataset& table = *catalog.data({data.name}).dataset;
  const auto is_audio = [&](const std::string& column) { return lower_case(column) == lower_case(name); };
  if (std::ranges::none_of(table.column_names(), is_audio)) return {};  // Its recordings are in memory.
  const Column& column = table.column(name, data.place);
  std::vector<std::filesystem::path> files;
  files.reserve(table.size());
  for (Row row = 0; row < table.size(); ++row) {
    std::string file(column.text(row));
    std::ranges::replace(file, '\\', '/');  // As the sound's reader takes it.
    files.push_back(table.path().parent_path() / file);
  }
  return files;
}

std::uint64_t fingerprint_of_bytes(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace ceptor::engine
