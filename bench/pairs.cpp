// The kernel that checks pairs, beside the matrix products of OpenBLAS and Eigen. All run on one thread.
// Eigen's has the instructions of the build, so compare with it in a native one.
#include <cblas.h>
#include <fmt/format.h>

#include <ctime>
#include <numeric>

#include "neural/tensor/pair_form.hpp"

namespace {

using namespace ceptor::tensor;

/// In billions a second of processor time, at the best of several tries.
template <class Work>
double rate_of(double count, const Work& work) {
  double best = 1e9;
  for (int round = 0; round < 15; ++round) {
    const std::clock_t start = std::clock();
    work();
    best = std::min(best, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return count / best / 1e9;
}

/// An RWTN of the paper's size on 64 features. Only the flops of its two products count, and not its 220 tanh.
double pair_kernel_rate() {
  constexpr Index features = 64, units = 200, hidden = 20, firsts = 64, seconds = 2000;
  const TensorEncoder encoder(2 * features, {units, 0.6, 0.25, 0.5, 0.1}, 1, "pairs");
  const Decoder decoder{Block(Block::Matrix::Random(units, hidden) / 10), Eigen::VectorXf::Random(hidden)};
  const PairForm form(encoder, decoder,
                      {Block::Matrix::Random(firsts, features), Block::Matrix::Random(seconds, features)});
  PairEvaluator evaluator(form);
  std::vector<std::uint32_t> first(seconds), second(seconds);
  std::iota(second.begin(), second.end(), 0);
  std::vector<double> degrees(seconds);
  return rate_of(2.0 * units * (features + hidden) * firsts * seconds, [&] {
    for (std::uint32_t held = 0; held < firsts; ++held) {
      std::ranges::fill(first, held);
      evaluator.evaluate({first, second}, {}, degrees);
    }
  });
}

}  // namespace

int main() try {
  constexpr int n = 1024;
  const Eigen::MatrixXf a = Eigen::MatrixXf::Random(n, n);
  Eigen::MatrixXf out(n, n);
  openblas_set_num_threads(1);
  const double eigen = rate_of(2.0 * n * n * n, [&] { out.noalias() = a * a; });
  const double openblas = rate_of(2.0 * n * n * n, [&] {
    cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, n, n, n, 1, a.data(), n, a.data(), n, 0, out.data(), n);
  });
  const double pairs = pair_kernel_rate();
  fmt::print("GFLOP/s: Eigen {:.1f}, OpenBLAS ({}) {:.1f}, pairs {:.1f}, which is {:.0f}% of the faster\n", eigen,
             openblas_get_corename(), openblas, pairs, 100 * pairs / std::max(eigen, openblas));
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
