// Memberships are linear in an individual's squared coordinates, so the degrees that they can have together form a
// convex set, whose extreme point in any direction is found one component at a time. Wolfe's minimum-norm-point method
// needs no more than that to find a point of the set in a box, or a plane that separates the two.
#include <algorithm>
#include <cmath>

#include "logic/eval/open/reach.hpp"
#include "neural/linear_algebra.hpp"

namespace ceptor::eval {
namespace {

class MembershipReach final : public Reach {
 public:
  /// Conceptor variables are cut into cells, and each component may take any one of them.
  MembershipReach(const std::vector<WeightTerm>& terms, const Assignment& start, Eigen::Index individual, bool is_unit)
      : individual_(individual), dimension_(start.squares.rows()), is_unit_(is_unit) {
    const bool has_variables = std::any_of(terms.begin(), terms.end(), std::mem_fn(&WeightTerm::has_variables));
    cells_.emplace_back(start.weights.rows(), Interval{});
    while (has_variables && cells_.size() < 256) {
      for (std::size_t cell = cells_.size(); cell-- > 0;) cells_.push_back(split(cells_[cell]));
    }
    middle_.resize(static_cast<Eigen::Index>(terms.size()), dimension_ * cell_count());
    radius_.resizeLike(middle_);
    for (Eigen::Index option = 0; option < middle_.cols(); ++option) {
      for (Eigen::Index atom = 0; atom < middle_.rows(); ++atom) {
        const Interval weight = terms[atom].at(option / cell_count(), cells_[option % cell_count()]);
        middle_(atom, option) = weight.middle() * full_square();
        radius_(atom, option) = weight.width() / 2 * full_square();
      }
    }
  }

  bool may_reach(const Box& degrees, Assignment& near, Effort& effort) const override {
    std::vector<Vertex> corral{extreme(-centre(degrees), degrees)};
    Eigen::VectorXd shares = Eigen::VectorXd::Ones(1);
    for (int round = 0; round < 50; ++round) {
      effort -= 200 + middle_.size();
      const Eigen::VectorXd gap = gaps(corral) * shares;
      if (gap.norm() < 1e-9) break;
      Vertex next = extreme(gap, degrees);
      if (next.gap.dot(gap) > 1e-9 * gap.norm()) return false;
      corral.push_back(std::move(next));
      shares.conservativeResizeLike(Eigen::VectorXd::Zero(shares.size() + 1));
      move_towards_zero(corral, shares);
    }
    assign(corral, shares, near);
    return true;
  }

 private:
  static constexpr Eigen::Index off = -1;

  /// A vertex of the Minkowski difference of the set and the box, which holds 0 exactly if the two meet.
  struct Vertex {
    Eigen::VectorXd gap;
    std::vector<Eigen::Index> cells;  ///< For each component its cell, or `off` where the coordinate is 0.
  };

  Eigen::Index cell_count() const { return static_cast<Eigen::Index>(cells_.size()); }
  double full_square() const { return is_unit_ ? 1 : 1 / static_cast<double>(dimension_); }

  /// The vertex with the least product with `direction`.
  Vertex extreme(const Eigen::VectorXd& direction, const Box& degrees) const {
    const Eigen::VectorXd costs = middle_.transpose() * direction - radius_.transpose() * direction.cwiseAbs();
    Eigen::Index cheapest = 0;
    costs.minCoeff(&cheapest);
    Vertex vertex{Eigen::VectorXd(direction.size()), std::vector(dimension_, off)};
    for (Eigen::Index atom = 0; atom < direction.size(); ++atom) {
      vertex.gap(atom) = -(direction(atom) > 0 ? degrees[atom].high : degrees[atom].low);
    }
    for (Eigen::Index component = 0; component < dimension_; ++component) {
      Eigen::Index cell = 0;
      const double cost = costs.segment(component * cell_count(), cell_count()).minCoeff(&cell);
      if (is_unit_ ? component != cheapest / cell_count() : cost >= 0) continue;
      vertex.cells[component] = cell;
      const Eigen::Index option = component * cell_count() + cell;
      vertex.gap += middle_.col(option) - radius_.col(option).cwiseProduct(direction.cwiseSign());
    }
    return vertex;
  }

  static Eigen::MatrixXd gaps(const std::vector<Vertex>& corral) {
    Eigen::MatrixXd columns(corral.front().gap.size(), corral.size());
    for (Eigen::Index i = 0; i < columns.cols(); ++i) columns.col(i) = corral[i].gap;
    return columns;
  }

  /// Wolfe's minor cycle: moves `shares` to the point of least norm in the hull of the corral, his name for the active
  /// vertices, and drops those that it no longer needs.
  static void move_towards_zero(std::vector<Vertex>& corral, Eigen::VectorXd& shares) {
    while (true) {
      const Eigen::MatrixXd columns = gaps(corral);
      Eigen::MatrixXd gram = (columns.transpose() * columns).array() + 1;
      gram.diagonal().array() += 1e-13;
      Eigen::VectorXd target = neural::solve_positive(gram, Eigen::VectorXd::Ones(shares.size()));
      target /= target.sum();
      if (!target.allFinite()) return;
      double step = 1;
      Eigen::Index blocking = off;
      for (Eigen::Index i = 0; i < shares.size(); ++i) {
        if (target(i) >= 0 || shares(i) / (shares(i) - target(i)) >= step) continue;
        step = shares(i) / (shares(i) - target(i));
        blocking = i;
      }
      shares = (shares + step * (target - shares)).cwiseMax(0);
      if (blocking == off) return;
      std::swap(corral[blocking], corral.back());
      corral.pop_back();
      shares(blocking) = shares(shares.size() - 1);
      shares.conservativeResize(shares.size() - 1);
    }
  }

  void assign(const std::vector<Vertex>& corral, const Eigen::VectorXd& shares, Assignment& near) const {
    for (Eigen::Index component = 0; component < dimension_; ++component) {
      double square = 0;
      Eigen::VectorXd weights = Eigen::VectorXd::Zero(near.weights.rows());
      for (Eigen::Index i = 0; i < shares.size(); ++i) {
        if (corral[i].cells[component] == off) continue;
        square += shares(i);
        weights += shares(i) * centre(cells_[corral[i].cells[component]]);
      }
      near.squares(component, individual_) = square / shares.sum() * full_square();
      if (square > 0 && cell_count() > 1) near.weights.col(component) = weights / square;
    }
  }

  Eigen::Index individual_, dimension_;
  bool is_unit_;
  std::vector<Box> cells_;
  /// A column for each component and cell: the middle and the radius of what it adds to each membership when that
  /// coordinate is as large as it can be.
  Eigen::MatrixXd middle_, radius_;
};

}  // namespace

std::unique_ptr<Reach> membership_reach(const std::vector<WeightTerm>& terms, const Assignment& start,
                                        Eigen::Index individual, bool is_unit) {
  return std::make_unique<MembershipReach>(terms, start, individual, is_unit);
}

}  // namespace ceptor::eval
