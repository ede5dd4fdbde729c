// Arrow record batches to a Table. Each batch is a chunk of each column. Arrays whose layout is a chunk's are borrowed,
// and the others are converted when their column is first used.
#include <fmt/format.h>

#include <cstring>
#include <map>

#include "dataset/readers/arrow_abi.hpp"
#include "dataset/table_content.hpp"
#include "dataset/written_cells.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

/// Moves the structure, as the interface prescribes, to where it is released with its last user.
template <class T>
std::shared_ptr<T> take_over(T* source) {
  if (source == nullptr || source->release == nullptr) return nullptr;
  std::shared_ptr<T> own(new T(*source), [](T* moved) {
    moved->release(moved);
    delete moved;
  });
  source->release = nullptr;
  return own;
}

/// Element `at` of a buffer, which need not be aligned.
template <class T>
T element(const void* buffer, std::size_t at) {
  T value;
  std::memcpy(&value, static_cast<const char*>(buffer) + at * sizeof(T), sizeof(T));
  return value;
}

const std::uint8_t* validity_of(const ArrowArray& array) {
  return array.null_count == 0 || array.n_buffers == 0 ? nullptr : static_cast<const std::uint8_t*>(array.buffers[0]);
}

bool is_integer_format(std::string_view format) {
  return format.size() == 1 && std::string_view("cCsSiIlL").find(format[0]) != std::string_view::npos;
}

std::int64_t integer_at(char format, const void* buffer, std::size_t at) {
  switch (format) {
    case 'c': return element<std::int8_t>(buffer, at);
    case 'C': return element<std::uint8_t>(buffer, at);
    case 's': return element<std::int16_t>(buffer, at);
    case 'S': return element<std::uint16_t>(buffer, at);
    case 'i': return element<std::int32_t>(buffer, at);
    case 'I': return element<std::uint32_t>(buffer, at);
    default: return element<std::int64_t>(buffer, at);
  }
}

/// Strings, and what is read through its text: dictionaries, nulls, and unsigned integers that may exceed 2^63.
bool is_read_as_text(const ArrowSchema& schema) {
  const std::string_view format = schema.format;
  if (schema.dictionary != nullptr)
    return is_read_as_text(*schema.dictionary) || is_integer_format(schema.dictionary->format);
  return format == "u" || format == "U" || format == "vu" || format == "n" || format == "L";
}

/// `at` counts from the start of the buffers.
std::optional<std::string> text_at(const ArrowSchema& schema, const ArrowArray& array, std::size_t at) {
  const char format = schema.format[0];
  const std::uint8_t* const validity = validity_of(array);
  if (format == 'n' || (validity != nullptr && !Chunk::bit_at(validity, at))) return std::nullopt;
  const void* const values = array.buffers[1];
  if (schema.dictionary != nullptr) {
    return text_at(*schema.dictionary, *array.dictionary, array.dictionary->offset + integer_at(format, values, at));
  }
  if (format == 'L') return std::to_string(element<std::uint64_t>(values, at));
  if (is_integer_format(schema.format)) return std::to_string(integer_at(format, values, at));
  if (format == 'v') {
    // A view is four int32: a length, then up to 12 bytes of text, or else a prefix, a buffer and an offset.
    const auto field = [&](std::size_t k) -> std::size_t { return element<std::int32_t>(values, 4 * at + k); };
    if (field(0) <= 12) return std::string(static_cast<const char*>(values) + 16 * at + 4, field(0));
    return std::string(static_cast<const char*>(array.buffers[2 + field(2)]) + field(3), field(0));
  }
  const auto offset = [&](std::size_t k) { return integer_at(format == 'u' ? 'i' : 'l', values, k); };
  const char* const bytes = static_cast<const char*>(array.buffers[2]);
  return std::string(bytes + offset(at), bytes + offset(at + 1));
}

using Batches = std::vector<std::shared_ptr<const ArrowArray>>;

std::shared_ptr<const Cells> text_cells(const ArrowSchema& field, const Batches& batches, std::size_t column) {
  const auto cells = std::make_shared<WrittenCells>();
  for (const auto& batch : batches) {
    const ArrowArray& array = *batch->children[column];
    for (std::int64_t at = 0; at < batch->length; ++at)
      cells->add(text_at(field, array, batch->offset + array.offset + at));
  }
  return cells;
}

/// The values of one batch. They are borrowed if they are aligned and have a chunk's type.
Chunk chunk_of(std::string_view format, const std::shared_ptr<const ArrowArray>& batch, std::size_t column) {
  const ArrowArray& array = *batch->children[column];
  const std::size_t first = batch->offset + array.offset, count = batch->length;
  const void* const buffer = array.buffers[1];
  const auto convert = [&](const auto& read) {
    std::vector<decltype(read(0))> values(count);
    for (std::size_t at = 0; at < count; ++at) values[at] = read(first + at);
    return owned_chunk(std::move(values));
  };
  const auto borrow = [&]<class T>(T) {
    const bool is_aligned = reinterpret_cast<std::uintptr_t>(buffer) % alignof(T) == 0;
    if (is_aligned) return Chunk{std::span(static_cast<const T*>(buffer) + first, count)};
    return convert([&](std::size_t at) { return element<T>(buffer, at); });
  };
  const auto values = [&] {
    if (format == "f") return borrow(float{});
    if (format == "g") return borrow(double{});
    if (format == "b") {
      return convert(
          [&](std::size_t at) -> std::uint8_t { return Chunk::bit_at(static_cast<const std::uint8_t*>(buffer), at); });
    }
    if (format == "tdD") return convert([&](std::size_t at) { return 86400 * integer_at('i', buffer, at); });
    if (format == "l" || format[0] == 't') return borrow(std::int64_t{});
    return convert([&](std::size_t at) { return integer_at(format[0], buffer, at); });
  }();
  return {values.values, std::make_shared<std::pair<Table::Owner, Table::Owner>>(values.owner, batch),
          validity_of(array), first};
}

ColumnContent arrow_column(const std::shared_ptr<const ArrowSchema>& schema,
                           const std::shared_ptr<const Batches>& batches, std::size_t column) {
  struct Type {
    CellType type;
    std::int64_t ticks_per_second = 1;
  };
  // By the start of the format. A timestamp's goes on with its zone, but its value is in UTC whatever that is.
  static const std::map<std::string_view, Type> types{{"l", {CellType::Whole}},
                                                      {"f", {CellType::Single}},
                                                      {"g", {CellType::Double}},
                                                      {"b", {CellType::Truth}},
                                                      {"tdD", {CellType::Time}},
                                                      {"tdm", {CellType::Time, 1000}},
                                                      {"tss", {CellType::Time}},
                                                      {"tsm", {CellType::Time, 1000}},
                                                      {"tsu", {CellType::Time, 1'000'000}},
                                                      {"tsn", {CellType::Time, 1'000'000'000}}};
  const ArrowSchema& field = *schema->children[column];
  const std::string format = field.format;
  ColumnContent content{field.name == nullptr ? "" : field.name};
  const auto known = types.find(is_integer_format(format) ? "l" : format.substr(0, 3));
  if (is_read_as_text(field)) {
    content.cells = [=] { return text_cells(*schema->children[column], *batches, column); };
  } else if (known != types.end() && field.dictionary == nullptr) {
    content.cells = [=] {
      std::vector<Chunk> chunks;
      for (const auto& batch : *batches) chunks.push_back(chunk_of(format, batch, column));
      return array_cells(known->second.type, std::move(chunks), known->second.ticks_per_second);
    };
  } else {
    content.refusal =
        fmt::format("has the Arrow format {}; cast it to integers, float32, float64, booleans, times or text",
                    quote(field.dictionary == nullptr ? format : field.dictionary->format));
  }
  return content;
}

Table arrow_table(const std::shared_ptr<const ArrowSchema>& schema, Batches batches) {
  if (!schema || std::string_view(schema->format) != "+s") {
    throw InputError("an Arrow table must consist of record batches (struct arrays) that are not yet released");
  }
  std::size_t rows = 0;
  for (const auto& batch : batches) {
    if (!batch || batch->n_children != schema->n_children) throw InputError("an Arrow batch does not fit its schema");
    const std::uint8_t* const validity = validity_of(*batch);
    for (std::int64_t at = 0; validity != nullptr && at < batch->length; ++at) {
      if (Chunk::bit_at(validity, batch->offset + at)) continue;
      throw InputError(fmt::format("row {} of the Arrow table is null as a whole", rows + at + 1));
    }
    rows += batch->length;
  }
  std::erase_if(batches, [](const auto& batch) { return batch->length == 0; });
  const auto shared = std::make_shared<const Batches>(std::move(batches));
  Table table;
  std::vector<ColumnContent>& columns = Table::Content::change(table, rows, "").columns;
  for (std::int64_t at = 0; at < schema->n_children; ++at) columns.push_back(arrow_column(schema, shared, at));
  return table;
}

}  // namespace

Table Table::from_arrow(ArrowSchema* schema, ArrowArray* batch) {
  return arrow_table(take_over(schema), {take_over(batch)});
}

Table Table::from_arrow(ArrowArrayStream* stream) {
  const std::shared_ptr<ArrowArrayStream> source = take_over(stream);
  if (!source) throw InputError("the Arrow stream has been released");
  const auto fetch = [&]<class T>(int (*get)(ArrowArrayStream*, T*)) {
    T fetched{};
    const int code = get(source.get(), &fetched);
    if (code == 0) return take_over(&fetched);
    const char* const reason = source->get_last_error(source.get());
    throw InputError(
        fmt::format("the Arrow stream failed: {}", printable(reason != nullptr ? reason : std::strerror(code))));
  };
  const std::shared_ptr<const ArrowSchema> schema = fetch(source->get_schema);
  Batches batches;
  while (auto batch = fetch(source->get_next)) batches.push_back(std::move(batch));
  return arrow_table(schema, std::move(batches));
}

}  // namespace ceptor
