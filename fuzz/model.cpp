// Random bytes would never pass a model's checksum. So the input is also read as edits to a small real model, which
// gets a new checksum and is then used. Each edit is three bytes of offset and the byte to put there.
#include <fmt/format.h>

#include <array>

#include "ceptor/session.hpp"
#include "fuzz/target.hpp"
#include "model/model_file.hpp"
#include "support/archive.hpp"
#include "support/hash.hpp"
#include "tests/harness/scratch.hpp"

namespace ceptor::fuzzing {
namespace {

constexpr std::string_view small_theory = R"(data rows = "rows.csv" with features: "f*"
data runs = "rows.csv" with features: "f*", sequence: run
space classes = evidence(rows by kind) with reservoir: 2
space shapes = evidence(runs by kind) with code: points, points: 2, reservoir: 2
space ranges = features(rows)
space states = states(runs) with reservoir: 2
conceptors Kind = learn(rows by kind) with space: classes
conceptor Shape = learn(runs) with space: shapes
conceptor Range = learn(rows) with space: ranges, shape: matrix
conceptor State = learn(runs) with space: states
predicate P = rwtn(x, y in rows: x.kind = y.kind) with reservoir: 2, hidden: 2
predicates Is = ntn(rows by kind) with slices: 1
training with steps: 1)";

constexpr std::array queries{"forall[mean] x in rows: x in Kind0 or x in Range or Is1(x) or P(x, x) or Kind0 <= Kind1",
                             "forall[mean] x in runs: x in Shape or x in State"};

struct SmallModel {
  testing::Scratch scratch;
  Inputs inputs{scratch.write("t.cpt", small_theory)};
  std::string bytes;

  SmallModel() {
    std::string table = "run,kind,f1,f2\n";
    for (int row = 0; row < 12; ++row) table += fmt::format("{},{},{},{}\n", row / 2, row / 6, row, row * row % 7);
    scratch.write("rows.csv", table);
    Session(inputs).learn(scratch.path("model"));
    inputs.model = scratch.path("model");
    bytes = read_file(inputs.model);
  }
};

std::string edited(std::string model, std::string_view edits) {
  constexpr std::size_t checksum_at = 32, content_at = 40;
  const auto byte = [&](std::size_t at) -> std::size_t { return static_cast<unsigned char>(edits[at]); };
  for (; edits.size() >= 4; edits.remove_prefix(4)) {
    model[content_at + (byte(0) | byte(1) << 8U | byte(2) << 16U) % (model.size() - content_at)] = edits[3];
  }
  ArchiveWriter checksum;
  checksum(hash_of(std::string_view(model).substr(content_at)));
  return model.replace(checksum_at, content_at - checksum_at, checksum.take());
}

void use_model(const SmallModel& small, const std::string& edits) {
  small.scratch.write("model", edited(small.bytes, edits));
  for (const char* query : queries) {
    const double degree = std::get<Degree>(Session(small.inputs).evaluate(query)).value;
    require(degree >= 0 && degree <= 1, "a degree lies in [0,1]");
  }
}

}  // namespace

void read_input(const std::string& bytes) {
  ignoring_refusal([&] { model::parse_model(bytes, "input"); });
  try {
    static const SmallModel small;
    use_model(small, bytes);
  } catch (const InputError& error) {
    require(!bytes.empty(), error.what());  // Without edits it must work, or nothing is being tested.
  }
}

}  // namespace ceptor::fuzzing
