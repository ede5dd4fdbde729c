#include "logic/eval/planner/two_orders.hpp"

#include <algorithm>

#include "logic/eval/planner/peaks.hpp"

namespace ceptor::eval {
namespace {

/// The rows of a span whose heights reach `least`. False if they are so many that testing the whole span is quicker.
bool find_peaks(const Peaks& heights, Rows rows, Span span, double least, std::vector<Span>& open,
                std::vector<Row>& found) {
  constexpr std::size_t tests_per_search = 64;
  found.clear();
  open.assign(1, span);
  while (!open.empty()) {
    const Span part = open.back();
    open.pop_back();
    if (part.empty()) continue;
    const std::uint32_t peak = heights.highest(part);
    if (heights[peak] < least) continue;
    if (found.size() > span.size() / tests_per_search) return false;
    found.push_back(rows[peak]);
    open.insert(open.end(), {{part.first, peak}, {peak + 1, part.last}});
  }
  std::sort(found.begin(), found.end());
  return true;
}

}  // namespace

std::function<Shortlist()> within_both(const Lookup& first, Lookup second, int variable, std::vector<int> earlier,
                                       int width) {
  const Rows rows = first.index->rows();
  // A row's height is its position in the second order, negated if that has an upper limit.
  const double sign = second.limits.front().is_lower ? 1 : -1;
  std::vector<double> positions(rows.size());
  std::transform(rows.begin(), rows.end(), positions.begin(),
                 [&](Row row) { return sign * second.sorted->positions[row]; });
  return [=, heights = std::make_shared<const Peaks>(std::move(positions)),
          lookup = std::make_shared<const Lookup>(std::move(second)), earlier = std::move(earlier)]() -> Shortlist {
    return [rows, sign, heights, lookup, seeker = std::make_shared<Seeker>(*lookup, variable, earlier, width)](
               const Batch& parents, std::span<const Span> in_first, const CandidateSink& sink) {
      const std::span<const Span> in_second = seeker->seek(parents);
      std::vector<Span> open;
      std::vector<Row> found;
      for (std::size_t parent = 0; parent < parents.size; ++parent) {
        const Span span = in_first[parent], other = in_second[parent];
        if (other.empty()) continue;
        const double least = sign * (sign > 0 ? other.first : other.last - 1);
        const bool are_few = find_peaks(*heights, rows, span, least, open, found);
        sink(parent, are_few ? Rows(found) : rows.subspan(span.first, span.size()));
      }
    };
  };
}

}  // namespace ceptor::eval
