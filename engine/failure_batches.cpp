#include "engine/failure_batches.hpp"

#include <fmt/format.h>

#include "engine/failures_file.hpp"
#include "engine/rowwise.hpp"

namespace ceptor::engine {

FailureBatches::FailureBatches(const std::vector<const Statement*>& assertions,
                               std::function<void(const Failures&)> sink)
    : sink_(std::move(sink)) {
  for (const Statement* assertion : assertions) {
    const Expr* quantifier = counted_quantifier(*assertion);
    if (quantifier == nullptr) continue;
    for (const Variable& variable : quantifier->variables) {
      if (column_of_.try_emplace(variable.name, column_of_.size()).second)
        empty_.variables.push_back({failures_column(variable.name)});
    }
  }
  batch_ = empty_;
}

void FailureBatches::add(const Subject& subject, const FailingInstance& instance, std::uint64_t rows_before) {
  const bool is_renumbered = rows_before > 0 && !subject.fingerprint.empty();
  std::string place;
  for (const FailingInstance::Individual& one : instance.binding) {
    const std::string id = one.dataset->id(one.row);
    batch_.variables[column_of_.at(std::string(one.variable))].push_back(
        is_renumbered ? std::to_string(std::stoull(id) + rows_before) : id);
    fmt::format_to(std::back_inserter(place), "{}{}:{}", place.empty() ? "" : ", ", one.dataset->path().native(),
                   one.dataset->line(one.row) + rows_before);
  }
  end_row(subject, instance.degree, place);
}

void FailureBatches::add(const Finding& finding, const std::string& fingerprint) {
  end_row({finding.name, std::string(name_of(finding.verdict)), fingerprint}, finding.degree.value_or(0),
          fmt::format("{}:{}", finding.file, finding.line));
}

void FailureBatches::end_row(const Subject& subject, double degree, std::string_view place) {
  batch_.axiom.push_back(subject.axiom);
  batch_.degrees.push_back(degree);
  batch_.place.push_back(place);
  batch_.verdict.push_back(subject.verdict);
  batch_.fingerprint.push_back(subject.fingerprint);
  for (Failures::Text& variable : batch_.variables) {
    if (variable.offsets.size() <= batch_.size()) variable.push_back("");
  }
  constexpr std::size_t batch_rows = 16'384;
  if (batch_.size() == batch_rows) finish();
}

void FailureBatches::finish() { sink_(std::exchange(batch_, empty_)); }

}  // namespace ceptor::engine
