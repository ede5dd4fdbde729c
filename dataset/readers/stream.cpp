// Reading a table in parts. What a part can't know of the whole is settled here: the types of columns, and repeated
// ids.
#include <array>
#include <cstring>
#include <map>
#include <mutex>

#include "dataset/names.hpp"
#include "dataset/readers/readers.hpp"
#include "support/parallel.hpp"
#include "support/spool.hpp"

namespace ceptor {
namespace {

/// The types of whole columns. The first question takes a pass over the table, which answers for all expected columns.
class WholeTypes {
 public:
  WholeTypes(std::shared_ptr<const TableSource> source, const DataOptions& options, std::size_t part_bytes,
             Monitor monitor)
      : source_(std::move(source)),
        expected_(options.named_columns()),
        marks_(options.missing),
        part_bytes_(part_bytes),
        monitor_(std::move(monitor)) {}

  CellType of(std::size_t column, const Cells& part) {
    // One word makes a column text, and an array of reals or times shows its schema.
    const std::optional<CellType> own = part.type(marks_);
    if (own == CellType::Text || (own && own != CellType::Whole && !part.chunks().empty())) return *own;
    const std::scoped_lock lock(mutex_);
    if (!types_.contains(column)) run_isolated([&] { survey(column); });
    return types_.at(column).value_or(CellType::Text);
  }

 private:
  void survey(std::size_t asked) {
    std::map<std::size_t, std::optional<CellType>> found;
    source_->for_each_part(part_bytes_, monitor_, [&](const RawTable& part) {
      for (std::size_t at = 0; at < part.columns.size(); ++at) {
        const ColumnContent& column = part.columns[at];
        if (!column.refusal.empty() || (at != asked && !expected_.passes(column.name))) continue;
        found[at] = common_type(found[at], column.cells()->type(marks_));
      }
    });
    types_.merge(found);
  }

  std::shared_ptr<const TableSource> source_;
  NameFilter expected_;
  MissingMarks marks_;
  std::size_t part_bytes_;
  Monitor monitor_;
  std::mutex mutex_;
  std::map<std::size_t, std::optional<CellType>> types_;
};

/// Finds a repeated id among more than fit in memory. Equal ids fall into the same bucket, and each is searched alone.
class IdBuckets {
 public:
  void add(const Dataset& part) {
    for (Row row = 0; row < part.size(); ++row) {
      const std::string id = part.id(row);
      const Entry entry{part.line(row), id.size()};
      // The high bits, since a dictionary uses the low ones.
      Spool& bucket = buckets_[std::hash<std::string>()(id) >> 57U].spool;
      bucket.append({reinterpret_cast<const char*>(&entry), sizeof entry});
      bucket.append(id);
    }
  }

  /// Refuses the earliest repetition.
  void require_distinct(const Origin& origin, std::string_view column, const Monitor& monitor) && {
    std::optional<InputError> earliest;
    for (Bucket& bucket : buckets_) {
      monitor.check();
      const Bytes bytes = std::move(bucket.spool).finish();
      Dictionary ids;
      std::vector<std::uint32_t> lines;
      for (std::string_view rest = bytes.view(); !rest.empty();) {
        Entry entry{};
        std::memcpy(&entry, rest.data(), sizeof entry);
        const std::string_view id = rest.substr(sizeof entry, entry.size);
        rest.remove_prefix(sizeof entry + id.size());
        if (const Dictionary::Code code = ids.add(id); code < lines.size()) {
          if (!earliest || entry.line < earliest->line)
            earliest = repeated_id(origin, column, id, lines[code], entry.line);
          break;
        }
        lines.push_back(entry.line);
      }
    }
    if (earliest) throw InputError(*earliest);
  }

 private:
  struct Entry {
    std::size_t line : 32, size : 32;
  };
  struct Bucket {
    Spool spool{std::size_t{1} << 18U};
  };

  std::array<Bucket, 128> buckets_;
};

}  // namespace

std::vector<std::string> DataReader::for_each_part(
    std::size_t part_bytes, const Monitor& monitor,
    const std::function<void(std::shared_ptr<const Dataset>)>& use) const {
  const auto types = std::make_shared<WholeTypes>(source_, options_, part_bytes, monitor);
  IdBuckets ids;
  std::string id_column;
  // Reading whole would meet these in this order, after any fault in the table's form.
  std::exception_ptr reading_error, use_error;
  bool has_rows = false;
  const auto take = [&](RawTable table) {
    has_rows = true;
    for (std::size_t at = 0; at < table.columns.size(); ++at) {
      table.columns[at].whole_type = [types, at](const Cells& cells) { return types->of(at, cells); };
    }
    std::shared_ptr<const Dataset> part;
    try {
      if (!reading_error) part = finish(table_individuals(std::move(table), options_, monitor));
      if (part && part->has_ids()) {
        id_column = part->column(options_.id.name, {}).name();
        ids.add(*part);
      }
      if (part && !use_error) use(part);
    } catch (const InputError&) {
      (part ? use_error : reading_error) = std::current_exception();
    }
  };
  std::vector<std::string> notes = source_->for_each_part(part_bytes, monitor, take);
  if (!has_rows) return whole(monitor)->notes();
  if (reading_error) std::rethrow_exception(reading_error);
  std::move(ids).require_distinct({path_, {}, file_.has_value()}, id_column, monitor);
  if (use_error) std::rethrow_exception(use_error);
  return notes;
}

}  // namespace ceptor
