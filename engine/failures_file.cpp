#include "engine/failures_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "ceptor/session.hpp"
#include "support/csv_cell.hpp"
#include "support/output.hpp"
#include "support/text.hpp"

namespace ceptor {

std::string engine::failures_column(const std::string& variable) {
  const std::string stem = variable.substr(0, variable.find_last_not_of('_') + 1);
  const bool is_taken =
      stem == "axiom" || stem == "degree" || stem == "place" || stem == "verdict" || stem == "fingerprint";
  return is_taken ? variable + '_' : variable;
}

std::string engine::failures_cell(std::string_view text) {
  const std::string_view rest = text.substr(std::min(text.find_first_not_of('\''), text.size()));
  return (starts_like_formula(rest) ? "'" : "") + std::string(text);
}

struct FailuresFile::State {
  OutputFile file;
  std::optional<std::vector<std::string>> variables = {};
};

FailuresFile::FailuresFile(const std::filesystem::path& path) : state_(new State{OutputFile(path)}) {}

FailuresFile::~FailuresFile() = default;

void FailuresFile::add(const Failures& failures) {
  std::string text;
  const auto add_cell = [&](std::string_view cell) { text += csv_cell(engine::failures_cell(cell)) + ','; };
  if (!state_->variables) {
    state_->variables.emplace();
    text = "axiom,";
    for (const Failures::Text& variable : failures.variables) add_cell(state_->variables->emplace_back(variable.name));
    text += "degree,place,verdict,fingerprint\n";
  }
  std::vector<const Failures::Text*> columns(state_->variables->size());
  for (const Failures::Text& variable : failures.variables) {
    const auto column = std::ranges::find(*state_->variables, variable.name);
    if (column == state_->variables->end()) {
      throw InputError(state_->file.path(), fmt::format("it has no column for the variable {}, which the first run "
                                                        "lacked; give each run a file of its own",
                                                        quote(variable.name)));
    }
    columns[column - state_->variables->begin()] = &variable;
  }
  for (std::size_t row = 0; row < failures.size(); ++row) {
    add_cell(failures.axiom[row]);
    for (const Failures::Text* column : columns) add_cell(column != nullptr ? (*column)[row] : "");
    fmt::format_to(std::back_inserter(text), "{:.12g},", failures.degrees[row]);
    for (const Failures::Text* column : {&failures.place, &failures.verdict, &failures.fingerprint})
      add_cell((*column)[row]);
    text.back() = '\n';
  }
  state_->file.write(text);
}

void FailuresFile::commit() {
  add({});
  state_->file.commit();
}

}  // namespace ceptor
