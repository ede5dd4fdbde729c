#include "dataset/missing_marks.hpp"

#include <algorithm>
#include <cmath>

#include "dataset/cell.hpp"

namespace ceptor {
namespace {

/// Codes such as 007, and whole numbers that a double may round, are matched by their text alone.
double value_of_mark(std::string_view text) {
  const double number = is_numeric(cell_type(text)) ? cell_number(text).value_or(no_number) : no_number;
  return cell_whole(text) && std::abs(number) >= 0x1p53 ? no_number : number;
}

}  // namespace

MissingMarks::MissingMarks()
    : texts_{"",    "NA",   "N/A",  "n/a",  "#N/A", "<NA>", "NaN",          "NaT",
             "nan", "-nan", "NULL", "null", "\\N",  "?",    "--undefined--"} {}

MissingMarks::MissingMarks(std::vector<std::string> texts) : texts_(std::move(texts)) {
  for (const std::string& text : texts_) {
    hides_numbers_ = hides_numbers_ || cell_number(text);
    if (const double number = value_of_mark(text); !std::isnan(number)) numbers_.push_back(number);
  }
}

bool MissingMarks::has(std::string_view cell) const {
  return std::ranges::find(texts_, cell) != texts_.end() || (!numbers_.empty() && has_number(value_of_mark(cell)));
}

bool MissingMarks::has_number(double number) const { return std::ranges::find(numbers_, number) != numbers_.end(); }

std::string_view MissingMarks::null_text() const {
  if (has(missing_mark)) return missing_mark;
  return texts_.empty() ? std::string_view() : texts_[0];
}

}  // namespace ceptor
