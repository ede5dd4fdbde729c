#include "neural/codes/filter_bank.hpp"

#include <algorithm>

namespace ceptor::neural {

FilterBank::FilterBank(Eigen::Index count, const std::function<Eigen::MatrixXf()>& draw_signal, Random& random)
    : filters_(count) {
  for (Filter& filter : filters_) filter = Filter::drawn(draw_signal(), random);
}

bool FilterBank::fits(Eigen::Index channels) const {
  return std::ranges::all_of(filters_, [channels](const Filter& filter) { return filter.fits(channels); });
}

Eigen::VectorXf FilterBank::respond(const Eigen::MatrixXf& signal) const {
  const PaddedSignal padded(signal, std::ranges::max_element(filters_, {}, &Filter::dilation)->dilation);
  Eigen::VectorXf shares(dimension());
  Eigen::Index next = 0;
  for (const Filter& filter : filters_) shares(next++) = filter.share_above(filter.output(padded));
  return shares;
}

}  // namespace ceptor::neural
