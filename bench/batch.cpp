// The evaluator at scale: learned pairs, many axioms over many rows, and transitivity.
#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <Eigen/Core>
#include <chrono>

#include "engine/session_state.hpp"
#include "support/random.hpp"
#include "tests/eval/naive.hpp"
#include "tests/harness/scratch.hpp"

namespace {

using ceptor::testing::Finished;
using ceptor::testing::Scratch;

const std::string asymmetry = "forall[mean] x, y in d: P(x, y) -> not P(y, x)";

template <class Work>
double seconds_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Finished run(const Scratch& scratch, std::vector<std::string> arguments) {
  Finished finished = scratch.ceptor(std::move(arguments));
  if (finished.status == 2 || finished.status > 3) throw std::runtime_error(finished.err);
  return finished;
}

void write_table(const Scratch& scratch, int rows, int columns) {
  ceptor::Random random(1, "table");
  std::ofstream file(scratch.path("d.csv"));
  file << "n,kind";
  for (int column = 0; column < columns; ++column) file << ",f_c" << column;
  for (int row = 0; row < rows; ++row) {
    file << '\n' << row << ',' << row % 2;
    for (int column = 0; column < columns; ++column) file << fmt::format(",{:.4f}", random.uniform());
  }
}

/// Saves a theory with a predicate of pairs, and its model.
void prepare_pairs(const Scratch& scratch, int rows, const std::string& axiom) {
  write_table(scratch, rows, 64);
  scratch.write("t.cpt", R"(data d = "d.csv" with features: "f_*"
    data few = d where n < 40
    training with steps: 3
    predicate P = rwtn(x, y in few: x.kind = y.kind)
    logic product
    axiom a: )" + axiom);
  run(scratch, {"learn", "t.cpt", "-o", "model"});
}

/// What the factored form would reach at the rate of Eigen's single-precision matrix product.
double limit_in_pairs() {
  constexpr int n = 1024;
  constexpr double flops_per_pair = 2 * 200 * 64 + 2 * 200 * 20;
  const Eigen::MatrixXf a = Eigen::MatrixXf::Random(n, n);
  Eigen::MatrixXf product(n, n);
  double best = 1e9;
  for (int round = 0; round < 20; ++round) best = std::min(best, seconds_of([&] { product.noalias() = a * a; }));
  return 2.0 * n * n * n / best / flops_per_pair;
}

double naive_pairs_a_second(const Scratch& scratch) {
  constexpr int rows = 60;
  prepare_pairs(scratch, rows, asymmetry);
  ceptor::engine::SessionState session({.theory = scratch.path("t.cpt"), .model = scratch.path("model")});
  const ceptor::Expr& formula = session.theory().statements.back().as<ceptor::Assertion>()->formula;
  ceptor::testing::NaiveEvaluator naive(session.model(), ceptor::Logic::Product);
  naive.read(formula);
  return rows * rows / seconds_of([&] { tbb::task_arena(1).execute([&] { naive.read(formula); }); });
}

void pairs(const Scratch& scratch) {
  fmt::print("{}, with 64 features\n", asymmetry);
  for (const int rows : {1000, 2000, 4000, 8000}) {
    prepare_pairs(scratch, rows, asymmetry);
    for (const char* threads : {"1", "2"}) {
      const Finished done = run(scratch, {"check", "t.cpt", "--model", "model", "--threads", threads});
      fmt::print("  {:5} individuals, {} thread(s): {:6.2f} s, {:5.2f} M pairs/s, {:4.0f} MB\n", rows, threads,
                 done.seconds, 1e-6 * rows * rows / done.seconds, done.megabytes);
    }
  }
}

void scores(const Scratch& scratch) {
  constexpr int rows = 1'000'000, columns = 50, axioms = 1000;
  write_table(scratch, rows, columns);
  std::string theory = "data d = \"d.csv\"\npredicates = columns(d, \"f_*\")\n";
  for (int i = 0; i < axioms; ++i) {
    theory += fmt::format("axiom a{}: forall x in d: c{}(x) -> c{}(x)\n", i, i % columns,
                          (i % columns + 1 + i / columns) % columns);
  }
  const Finished done = run(scratch, {"check", scratch.write("t.cpt", theory)});
  fmt::print("{} axioms over {} rows of {} scores: {:.2f} s, {:.0f} MB\n", axioms, rows, columns, done.seconds,
             done.megabytes);
}

void transitivity(const Scratch& scratch) {
  prepare_pairs(scratch, 2000, "forall x, y, z in d: P(x, y) and P(y, z) -> P(x, z)");
  const Finished done = run(scratch, {"check", "t.cpt", "--model", "model"});
  fmt::print("Transitivity over 2000 individuals: {:.1f} s, {:.0f} MB. It began with\n  {}", done.seconds,
             done.megabytes, done.err);
}

}  // namespace

int main() try {
  const Scratch scratch;
  // A child's peak memory starts from this process's own, so the work that is done in this one comes last.
  scores(scratch);
  transitivity(scratch);
  pairs(scratch);
  fmt::print("  The naive evaluator, one thread: {:.4f} M pairs/s\n", 1e-6 * naive_pairs_a_second(scratch));
  fmt::print("  The matrix-product limit, one thread: {:.2f} M pairs/s\n", 1e-6 * limit_in_pairs());
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
