#include "dataset/corpora/textgrid.hpp"

#include "dataset/cell.hpp"
#include "fuzz/target.hpp"

void ceptor::fuzzing::read_input(const std::string& bytes) {
  for (const LabelledInterval& interval : read_tier(DecodedFile("input.TextGrid", bytes), "").intervals) {
    const std::optional<double> start = cell_number(interval.start), end = cell_number(interval.end);
    require(start && end && *start <= *end, "an interval does not end before it starts");
    require(!interval.label.empty(), "an interval has a label");
  }
}
