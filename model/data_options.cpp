#include "model/data_options.hpp"

#include <fmt/format.h>

#include <array>

#include "logic/syntax/options.hpp"

namespace ceptor::model {
namespace {

constexpr std::array<OptionSpec, 7> data_option_specs{{
    {"features", OptionSpec::Kind::Words, "the columns that are measurements, by name or * pattern"},
    {"id", OptionSpec::Kind::Word, "the column that names each individual"},
    {"sequence", OptionSpec::Kind::Word, "the column whose value the rows of one sequence share"},
    {"audio", OptionSpec::Kind::Word, "the column of sound files"},
    {"group", OptionSpec::Kind::Words, "the columns whose values rows share that are not independent"},
    {"missing", OptionSpec::Kind::Atoms, "the texts that stand for a missing value"},
    {"band",
     OptionSpec::Kind::Number,
     "the highest frequency that is heard, in Hz",
     {},
     500,
     highest_sample_rate / 2.0},
}};

MissingMarks missing_marks(const std::vector<Expr>& marks) {
  std::vector<std::string> texts;
  for (const Expr& mark : marks) {
    const bool is_negative = mark.op == Op::Negate && mark.args[0].op == Op::Number;
    if (!is_negative && mark.op != Op::Number && mark.op != Op::Text && mark.op != Op::Name) {
      throw InputError(mark.place, "a mark for a missing value is a string or a number");
    }
    texts.push_back(is_negative ? '-' + mark.args[0].text : mark.text);
  }
  return MissingMarks(std::move(texts));
}

}  // namespace

DataOptions data_options(const Statement& statement) {
  const Options options(statement, data_option_specs);
  const auto column = [&](std::string_view name) {
    const Option* option = options.find(name);
    if (option == nullptr) return ColumnName();
    if (options.word(name).empty()) throw InputError(option->place, "a column's name can't be empty");
    return ColumnName{options.word(name), option->value.place};
  };
  DataOptions result{.id = column("id"), .sequence = column("sequence"), .audio = column("audio")};
  if (const Option* group = options.find("group")) {
    for (const std::string& name : options.words("group")) {
      if (name.empty()) throw InputError(group->place, "a column's name can't be empty");
      result.groups.push_back({name, group->value.place});
    }
  }
  if (const Option* features = options.find("features")) {
    for (const std::string& name : options.words("features")) result.features.push_back({name, features->value.place});
  }
  if (options.find("missing") != nullptr) result.missing = missing_marks(options.atoms("missing"));
  const bool is_sound = options.find("audio") != nullptr;
  for (const std::string_view name : {"features", "sequence"}) {
    const Option* option = options.find(name);
    if (option == nullptr || !is_sound) continue;
    throw InputError(option->place,
                     fmt::format("with `audio` each row is a sequence of sound, so leave `{}` out", name));
  }
  if (const Option* band = options.find("band")) {
    if (!is_sound) throw InputError(band->place, "`band` is for sound, and needs `audio`");
    result.band = options.number("band");
  }
  return result;
}

}  // namespace ceptor::model
