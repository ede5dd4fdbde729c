// Outermost quantifiers over data. Those with the same instances share one program and one pass, on all cores.
#pragma once

#include <memory>

#include "logic/eval/quantifiers/tally.hpp"
#include "logic/eval/scan_options.hpp"

namespace ceptor::eval {

struct QuantifierRequest {
  const Expr* quantifier = nullptr;  ///< Must outlive the scans.
  Logic logic = Logic::Conceptor;
  std::string name;  ///< For progress.
  /// An instance fails if it misses this; without it, if it is classically false.
  std::optional<double> bound = {};
  std::size_t assertion = 0;  ///< For FailingInstance.
  /// Saves work, if the result will be merged with it.
  const Tally* earlier = nullptr;
};

struct QuantifierResult {
  Tally tally;  ///< That of a shard still lacks the skipped instances.
  Scope scope;
};

class SharedScans {
 public:
  explicit SharedScans(Context& context, ScanOptions options = {});
  ~SharedScans();

  /// Compiles the request. If that throws, nothing is added.
  void add(const QuantifierRequest& request);

  /// In the order of the requests.
  std::vector<QuantifierResult> run();

 private:
  class Scan;

  /// Equal for bindings with the same instances.
  struct Key {
    bool is_mirrored;
    std::vector<const Subset*> ranges;
    std::vector<std::string> names;  ///< Of the variables, if a guard refers to them.
    std::vector<ExprId> crisp;
    std::optional<std::pair<ExprId, Logic>> fuzzy;

    auto operator<=>(const Key&) const = default;  // NOLINT(modernize-use-nullptr)
  };

  Context& context_;
  ScanOptions options_;
  std::vector<std::unique_ptr<Scan>> scans_;
  std::map<Key, Scan*> open_scans_;  ///< Those that take more requests.
  std::vector<std::pair<Scan*, std::size_t>> requests_;
};

}  // namespace ceptor::eval
