// An inclusion's degree is the least over the components, and each component has its own variables. So the degrees
// lie in a box exactly when every component reaches all its lower ends, and for each atom some component also stays
// below the upper end. Each of those is a search by bisection in as many dimensions as there are variables.
#include <deque>

#include "logic/eval/open/reach.hpp"

namespace ceptor::eval {
namespace {

class InclusionReach final : public Reach {
 public:
  explicit InclusionReach(std::vector<WeightTerm> terms) : terms_(std::move(terms)) {}

  bool may_reach(const Box& degrees, Assignment& near, Effort& effort) const override {
    const Eigen::Index dimension = near.weights.cols();
    Box floors = degrees;
    for (Interval& degree : floors) degree.high = 1;
    for (Eigen::Index component = 0; component < dimension; ++component) {
      if (search(component, dimension == 1 ? degrees : floors, near, effort) == Search::None) return false;
    }
    // Each atom starts at the component after the last one used, so two atoms share a component only if they must.
    Eigen::Index next = 0;
    for (std::size_t atom = 0; atom < terms_.size() && dimension > 1; ++atom) {
      Search best = degrees[atom].high == 1 ? Search::Point : Search::None;
      for (Eigen::Index tried = 0; tried < dimension && best != Search::Point; ++tried, next = (next + 1) % dimension) {
        Box alone = floors;
        alone[atom] = degrees[atom];
        best = std::max(best, search(next, alone, near, effort));
      }
      if (best == Search::None) return false;
    }
    return true;
  }

 private:
  /// What a search found; a higher value is better.
  enum class Search : std::uint8_t { None = 0, Unknown = 1, Point = 2 };

  bool may_meet(Eigen::Index component, const Box& variables, const Box& wanted, Effort& effort) const {
    for (std::size_t atom = 0; atom < terms_.size(); ++atom) {
      effort -= 4 * static_cast<Effort>(terms_[atom].size());
      const Interval weight = terms_[atom].at(component, variables);
      if (weight.high < wanted[atom].low - 1e-12 || weight.low > wanted[atom].high + 1e-12) return false;
    }
    return true;
  }

  /// Looks for weights of the variables that put each term's weight in its interval, and stores them in `near`.
  Search search(Eigen::Index component, const Box& wanted, Assignment& near, Effort& effort) const {
    std::deque<Box> open{Box(near.weights.rows())};
    for (int visited = 0; !open.empty(); ++visited, open.pop_front()) {
      Box& box = open.front();
      if (!may_meet(component, box, wanted, effort)) continue;
      if (effort <= 0 || visited > 100'000 || widest(box) < 1e-6) return Search::Unknown;
      // Weights 0 and 1 are special to the operations, and no centre ever lands on them.
      const Eigen::VectorXd middle = centre(box);
      Eigen::VectorXd edge = middle;
      for (Eigen::Index v = 0; v < edge.size(); ++v) edge(v) = box[v].low == 0 ? 0 : box[v].high == 1 ? 1 : edge(v);
      for (const Eigen::VectorXd& point : {middle, edge}) {
        if (!may_meet(component, point_box(point), wanted, effort)) continue;
        near.weights.col(component) = point;
        return Search::Point;
      }
      open.push_back(split(box));
      open.push_back(box);
    }
    return Search::None;
  }

  std::vector<WeightTerm> terms_;
};

}  // namespace

std::unique_ptr<Reach> inclusion_reach(std::vector<WeightTerm> terms) {
  return std::make_unique<InclusionReach>(std::move(terms));
}

}  // namespace ceptor::eval
