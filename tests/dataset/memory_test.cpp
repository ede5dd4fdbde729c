#include "dataset/readers/read.hpp"

#include <cmath>
#include <deque>

#include "dataset/readers/arrow_abi.hpp"
#include "tests/dataset/views.hpp"

using namespace ceptor;
using namespace ceptor::testing;

namespace {

using Wholes = std::vector<std::int64_t>;

Texts all_texts(const std::shared_ptr<const Dataset>& data, std::string_view name) {
  Texts texts;
  for (Row row = 0; row < data->size(); ++row) texts.emplace_back(data->column(name, {}).text(row));
  return texts;
}

/// Plays the library that exports Arrow arrays, and counts the structures that are not yet released.
struct Exporter {
  struct Field {
    const char *name, *format;
    std::vector<const void*> buffers;
    std::int64_t offset = 0;
    const Field* dictionary = nullptr;
  };

  template <class T>
  static void release(T* exported) {
    --static_cast<Exporter*>(exported->private_data)->live;
    exported->release = nullptr;
  }

  ArrowSchema* describe(const Field& field) {
    return &schemas.emplace_back(ArrowSchema{.format = field.format,
                                             .name = field.name,
                                             .dictionary = field.dictionary ? describe(*field.dictionary) : nullptr});
  }

  ArrowArray* expose(const Field& field) {
    return &arrays.emplace_back(ArrowArray{.null_count = -1,
                                           .offset = field.offset,
                                           .n_buffers = std::ssize(field.buffers),
                                           .buffers = const_cast<const void**>(field.buffers.data()),
                                           .dictionary = field.dictionary ? expose(*field.dictionary) : nullptr});
  }

  /// A stream whose batches are slices of the fields, from each cut to the next.
  ArrowArrayStream stream(std::vector<Field> all, std::deque<std::int64_t> batch_cuts) {
    fields = std::move(all);
    cuts = std::move(batch_cuts);
    for (const Field& field : fields) {
      child_schemas.push_back(describe(field));
      child_arrays.push_back(expose(field));
    }
    ++live;
    const auto get_schema = [](ArrowArrayStream* stream, ArrowSchema* out) {
      auto& self = *static_cast<Exporter*>(stream->private_data);
      ++self.live;
      *out = {.format = "+s",
              .n_children = std::ssize(self.fields),
              .children = self.child_schemas.data(),
              .release = release,
              .private_data = &self};
      return 0;
    };
    const auto get_next = [](ArrowArrayStream* stream, ArrowArray* out) {
      auto& self = *static_cast<Exporter*>(stream->private_data);
      *out = {};
      if (self.cuts.size() == 1) return 0;
      if (self.cuts[1] < 0) return EIO;
      ++self.live;
      *out = {.length = self.cuts[1] - self.cuts[0],
              .offset = self.cuts[0],
              .n_children = std::ssize(self.fields),
              .children = self.child_arrays.data(),
              .release = release,
              .private_data = &self};
      self.cuts.pop_front();
      return 0;
    };
    return {get_schema, get_next, [](ArrowArrayStream*) { return "the disk is gone"; }, release, this};
  }

  int live = 0;
  std::vector<Field> fields;
  std::deque<std::int64_t> cuts;
  std::deque<ArrowSchema> schemas;
  std::deque<ArrowArray> arrays;
  std::vector<ArrowSchema*> child_schemas;
  std::vector<ArrowArray*> child_arrays;
};

}  // namespace

TEST_CASE("Columns from memory read as the same table in a file does") {
  using namespace std::chrono_literals;
  const Table::Time day = std::chrono::sys_days(2024y / 2 / 29);
  Table table;
  table.add("take", Texts{"007", "7", "007"})
      .add("n", Wholes{72057594037927937, -3, 72057594037927937})
      .add("f1", std::vector<float>{0.5F, 2, -0.0F})
      .add("f2", Numbers{0.1, 100000, 3})
      .add("ok", std::vector<bool>{true, false, true})
      .add("at", std::vector<Table::Time>{day, Table::Time(-500ms), day});
  const std::string text =
      "take,n,f1,f2,ok,at\n007,72057594037927937,0.5,0.1,true,2024-02-29\n7,-3,2,100000,false,1969-12-31 23:59:59.5\n"
      "007,72057594037927937,0,3,true,2024-02-29\n";
  for (const DataOptions& options : {DataOptions{.features = {{"f*"}, {"ok"}}},
                                     DataOptions{.features = {{"f*"}}, .id = {"take"}, .sequence = {"take"}}}) {
    const auto bound = table_dataset(table, "d", options), read = parse_dataset(text, "d.csv", options);
    REQUIRE(bound->size() == read->size());
    for (const std::string& name : table.column_names()) CHECK(all_texts(bound, name) == all_texts(read, name));
    for (Row row = 0; row < read->size(); ++row) {
      CHECK(bound->id(row) == read->id(row));
      CHECK(frames_of(bound, row) == frames_of(read, row));
    }
    CHECK(bound->column("n", {}).wholes({})[0] == 72057594037927937);
    CHECK(bound->column("at", {}).times({})[1] == Time{-1, 500'000'000});
  }
}

TEST_CASE("A borrowed buffer is not copied, and its owner lives as long as the dataset") {
  auto owner = std::make_shared<Numbers>(Numbers{1, 2});
  const std::weak_ptr<Numbers> watched = owner;
  auto data = table_dataset(Table().borrow("x", *owner, owner), "d");
  CHECK(data->column("x", {}).numbers({}).data() == owner->data());
  owner.reset();
  CHECK_FALSE(watched.expired());
  data.reset();
  CHECK(watched.expired());
}

TEST_CASE("Errors in memory name the data and the row") {
  Table table;
  table.add("n", Wholes{1, 1, 3}, {false, false, true}).add("x", Numbers{1, NAN, 2}).add("y", Numbers{1, INFINITY, 2});
  const auto data = table_dataset(table, "scores");
  CHECK(error_of([&] { numbers_of(data, "n"); }) == "scores:3: column 'n' has a missing value ('NA')");
  CHECK(error_of([&] { texts_of(data, "x"); }) == "scores:2: column 'x' has a missing value ('NA')");
  CHECK_CONTAINS(error_of([&] { numbers_of(data, "y"); }), "scores:2: column 'y' has 'inf', which is not a number");
  CHECK(data->column("x", {}).numbers(std::vector<Row>{0, 2})[2] == 2);
  CHECK_CONTAINS(error_of([] {
                   table_dataset(Table().add("n", Wholes{1, 1}), "d", {.id = {"n"}});
                 }),
                 "d:2: the id '1' in column 'n' is also in row 1");
  CHECK(error_of([&] { table.add("z", Numbers{1}); }) == "the table has 3 rows, but column 'z' has 1");
  CHECK_CONTAINS(error_of([&] { table.add("z", Numbers{1, 2, 3}, {true}); }), "but 1 flag");
  CHECK(error_of([] { Table().add("z", Texts{"a", "\xE9"}); }) == "row 2 of column 'z' is not UTF-8 text");
  CHECK(error_of([] { table_dataset(Table(), "d"); }) == "d: the table has no rows");
}

TEST_CASE("Sequences from memory are whole frames") {
  const auto data = table_dataset(Table().add("label", Texts{"a", "b"}).set_sequences({{1, 2, 3, 4}, {5, 6}}, 2), "d");
  CHECK(data->has_sequences());
  CHECK(data->frames(0).length() == 2);
  CHECK(frames_of(data, 1) == Numbers{5, 6});
  CHECK(texts_of(data, "label") == Texts{"a", "b"});
  CHECK_CONTAINS(error_of([] {
                   table_dataset(Table().set_sequences({{1, 2}, {1, 2, 3}}, 2), "d");
                 }),
                 "d:2: this sequence has 3 values");
  CHECK_CONTAINS(error_of([] { table_dataset(Table().set_sequences({{NAN}}, 1), "d"); }),
                 "d:1: this sequence has values that");
}

TEST_CASE("Datasets hold the same individuals if they come from one table or one unchanged file") {
  Table table;
  table.add("a", Wholes{1, 1, 2}).add("b", Wholes{1, 2, 2});
  const auto first = table_dataset(table, "d");
  CHECK(first->has_same_individuals(*table_dataset(Table(table), "e", {.features = {{"a"}}})));
  CHECK_FALSE(first->has_same_individuals(*table_dataset(Table().add("a", Wholes{1, 1, 2}), "d")));
  CHECK_FALSE(table_dataset(table, "d", {.sequence = {"a"}})
                  ->has_same_individuals(*table_dataset(table, "d", {.sequence = {"b"}})));
  const Scratch scratch;
  const auto read = read_dataset(scratch.write("t.csv", "a\n1\n"));
  std::filesystem::create_symlink("t.csv", scratch.path("link.csv"));
  CHECK(read->has_same_individuals(*read_dataset(scratch.path("link.csv"))));
  CHECK_FALSE(read->has_same_individuals(*read_dataset(scratch.write("t.csv", "a\n22\n"))));
}

TEST_CASE("A relation from memory holds ids") {
  const Subset all = whole(parse_dataset("id\n10\n20\n", "t.csv", {.id = {"id"}}));
  const auto rows = [&](const Wholes& wholes) {
    return DataReader(Table().add("a", wholes).add("b", Numbers{10, 20}), "links", {}).relation({&all, &all}, {}).rows;
  };
  CHECK(rows({20, 10}) == std::vector<std::vector<Row>>{{0, 1}, {1, 0}});
  CHECK_CONTAINS(error_of([&] { rows({10, 30}); }), "links:2: 't.csv' has no id '30'");
}

TEST_CASE("An Arrow stream is read in any batches, borrowed, and released once") {
  const std::array<float, 4> singles{9, 0.5F, 1.5F, 2.5F};
  const std::array<std::int16_t, 3> shorts{-1, 0, 300};
  const std::array<std::int32_t, 4> days{0, 19782, -1}, offsets{0, 3, 6, 9};
  const std::array<std::int64_t, 3> nanoseconds{1, 0, 1'000'000'000'000'000'000};
  const std::array<std::uint64_t, 3> huge{0, 1, 18446744073709551615U};
  const std::array<std::int8_t, 3> indices{1, 99, 0};
  const std::uint8_t first_and_last = 0b101, shifted = 0b1010;
  // Text of 1 byte, of none, and of 13 at offset 2 of the first buffer.
  const std::array<std::int32_t, 12> views{1, 'a', 0, 0, 0, 0, 0, 0, 13, 0, 0, 2};
  const Exporter::Field words{"", "u", {nullptr, offsets.data(), "catdog007"}, 1};
  for (const std::deque<std::int64_t>& cuts : {std::deque<std::int64_t>{0, 3}, {0, 1, 1, 3}}) {
    Exporter exporter;
    ArrowArrayStream stream = exporter.stream({{"single", "f", {&shifted, singles.data()}, 1},
                                               {"short", "s", {nullptr, shorts.data()}},
                                               {"flag", "b", {nullptr, &shifted}, 1},
                                               {"day", "tdD", {nullptr, days.data()}},
                                               {"time", "tsn:UTC", {nullptr, nanoseconds.data()}},
                                               {"huge", "L", {nullptr, huge.data()}},
                                               {"text", "u", {nullptr, offsets.data(), "catdog007"}},
                                               {"view", "vu", {nullptr, views.data(), "..thirteen long"}},
                                               {"coded", "c", {&first_and_last, indices.data()}, 0, &words},
                                               {"list", "+l", {}}},
                                              cuts);
    auto data = table_dataset(Table::from_arrow(&stream), "d");
    CHECK(stream.release == nullptr);
    CHECK(all_texts(data, "single") == Texts{"0.5", "NA", "2.5"});
    CHECK(std::get<std::span<const float>>(data->column("single", {}).cells()->chunks()[0].values).data() ==
          &singles[1]);
    CHECK(numbers_of(data, "short") == Numbers{-1, 0, 300});
    CHECK(numbers_of(data, "flag") == Numbers{1, 0, 1});
    CHECK(texts_of(data, "day") == Texts{"1970-01-01", "2024-02-29", "1969-12-31"});
    CHECK(texts_of(data, "time") == Texts{"1970-01-01 00:00:00.000000001", "1970-01-01", "2001-09-09 01:46:40"});
    CHECK(texts_of(data, "huge") == Texts{"0", "1", "18446744073709551615"});
    CHECK(texts_of(data, "text") == Texts{"cat", "dog", "007"});
    CHECK(all_texts(data, "view") == Texts{"a", "", "thirteen long"});
    CHECK(all_texts(data, "coded") == Texts{"007", "NA", "dog"});
    CHECK(error_of([&] { numbers_of(data, "single"); }) == "d:2: column 'single' has a missing value ('NA')");
    CHECK_CONTAINS(error_of([&] { texts_of(data, "list"); }), "d: column 'list' has the Arrow format '+l'");
    CHECK(exporter.live > 0);
    data.reset();
    CHECK(exporter.live == 0);
  }
  Exporter failing;
  ArrowArrayStream stream = failing.stream({{"short", "s", {nullptr, shorts.data()}}}, {0, 1, -1});
  CHECK(error_of([&] { Table::from_arrow(&stream); }) == "the Arrow stream failed: the disk is gone");
  CHECK(failing.live == 0);
}
