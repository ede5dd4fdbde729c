#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ceptor {

/// The texts that stand for a missing value in some data. A mark that is a number, like -999, also fits -999.0.
class MissingMarks {
 public:
  /// An empty cell, and the customary marks such as NA, NaN and #N/A.
  MissingMarks();
  explicit MissingMarks(std::vector<std::string> texts);

  const std::vector<std::string>& texts() const { return texts_; }
  bool has(std::string_view cell) const;
  bool has_number(double number) const;
  /// Whether a cell that reads as a number may be missing.
  bool hides_numbers() const { return hides_numbers_; }
  /// How to show a cell from memory that is flagged as missing.
  std::string_view null_text() const;

 private:
  std::vector<std::string> texts_;
  std::vector<double> numbers_;
  bool hides_numbers_ = false;
};

}  // namespace ceptor
