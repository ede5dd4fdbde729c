#include "model/model_file.hpp"

#include <fmt/format.h>

#include "support/archive.hpp"
#include "support/hash.hpp"

namespace ceptor::model {
namespace {

constexpr std::string_view model_signature = "ceptor model\r\n\x1a\n";
constexpr std::size_t model_header_size = model_signature.size() + 3 * sizeof(std::uint64_t);

}  // namespace

std::string model_bytes(const SavedModel& model) {
  ArchiveWriter content, header;
  content(model);
  const std::string bytes = content.take();
  header(model_format, bytes.size(), hash_of(bytes));
  return std::string(model_signature) + header.take() + bytes;
}

SavedModel parse_model(std::string_view bytes, const std::filesystem::path& file) {
  if (!bytes.starts_with(model_signature) || bytes.size() < model_header_size) {
    throw InputError(file, "this is no model; `ceptor learn THEORY -o MODEL` writes one");
  }
  std::uint64_t format = 0, size = 0, checksum = 0;
  ArchiveReader(bytes.substr(model_signature.size()), file)(format, size, checksum);
  if (format < 1 || format > model_format) {
    throw InputError(
        file, fmt::format("the model has format {}, and this ceptor reads formats 1 to {}", format, model_format));
  }
  const std::string_view content = bytes.substr(model_header_size);
  if (content.size() != size) {
    throw InputError(file, fmt::format("the model is damaged: it holds {} bytes instead of {}", content.size(), size));
  }
  if ((format == 1 ? format1_hash(content) : hash_of(content)) != checksum)
    throw InputError(file, "the model is damaged: its checksum is wrong");

  SavedModel model{.file = file, .format = format};
  ArchiveReader archive(content, file, format);
  archive(model);
  archive.require(archive.is_finished());
  return model;
}

}  // namespace ceptor::model
