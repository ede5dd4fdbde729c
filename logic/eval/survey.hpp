// Outermost quantifiers over data. Those with the same instances share one program and one pass, on all cores.
#pragma once

#include <memory>

#include "logic/eval/tally.hpp"

namespace ceptor::eval {

struct Question {
  const Expr* quantifier = nullptr;  ///< Must outlive the survey.
  Logic logic = Logic::Conceptor;
  std::string name;  ///< For progress.
  /// An instance fails if it misses this; without it, if it is classically false.
  std::optional<double> bound = {};
  std::size_t histogram_bins = 0;
};

struct Answer {
  Readings<double> degrees;
  Tally tally;
  Scope scope;
};

class Survey {
 public:
  explicit Survey(Context& context);
  ~Survey();

  /// Compiles the question. If that throws, the survey is as before.
  void add(const Question& question);

  /// In the order of the questions.
  std::vector<Answer> run();

 private:
  class Sweep;

  Context& context_;
  std::vector<std::unique_ptr<Sweep>> sweeps_;
  std::map<std::string, Sweep*> open_sweeps_;
  std::vector<std::pair<Sweep*, std::size_t>> questions_;
};

}  // namespace ceptor::eval
