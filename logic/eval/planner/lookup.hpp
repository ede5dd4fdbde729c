// Finds a variable's candidates in an index: the records with a key, and among them those within limits. A limit is
// found by bisection with the compiled condition itself, so an index and a scan can't disagree about rounding.
#pragma once

#include <memory>

#include "logic/eval/planner/binding.hpp"

namespace ceptor::eval {

/// A compiled condition.
struct CompiledTest {
  std::shared_ptr<const Program> program;
  Slot passes;           ///< Where a degree has bounds: whether it may be above 1/2.
  bool is_exact = true;  ///< Whether it has none.
};

CompiledTest compile_test(Context& context, const Binding& binding, const Expr& condition);

struct Lookup {
  /// One number of an index's key: an earlier operand's row, or the code of one of its cells.
  struct KeyPart {
    Operand operand;
    const std::uint32_t* codes = nullptr;

    bool operator==(const KeyPart&) const = default;
  };
  /// Among the records with one key, a lower limit's test fails and then passes, and an upper one's does the reverse.
  struct Limit {
    CompiledTest test;
    bool is_lower;
  };

  const Index* index = nullptr;
  const SortedRows* sorted = nullptr;  ///< What the index belongs to; null for a relation.
  const Column* order = nullptr;       ///< What sorts the records with one key, if not their rows.
  std::vector<KeyPart> key = {};
  std::vector<Limit> limits = {};
  /// An earlier operand of the same data. The limits are looked for near its row first.
  std::optional<Operand> anchor = {};

  Span keyed(const Batch& batch, std::size_t instance, std::vector<std::uint32_t>& scratch) const;
};

/// A lookup with no key yet, in a range that is grouped by some columns. A null column stands for the row.
Lookup lookup_in(Context& context, const Subset& range, const std::vector<const Column*>& groups, const Column* order);

/// Runs a lookup, which must outlive it, on batches of instances.
class Seeker {
 public:
  /// It seeks `variable`, one of `width`. The instances have values for the `earlier` ones.
  Seeker(const Lookup& lookup, int variable, std::vector<int> earlier, int width);

  /// For each instance. Valid until the next call.
  std::span<const Span> seek(const Batch& parents);

 private:
  /// The boundary lies within `open` or at its end.
  struct Search {
    std::uint32_t instance;
    Span open;
    std::uint32_t probe;
    std::uint64_t stride;
  };

  void apply_limit(std::size_t limit, const Batch& parents);

  const Lookup& lookup_;
  int variable_;
  std::vector<int> earlier_;
  std::vector<Machine> machines_;
  Batch probes_;
  std::vector<Span> spans_;
  std::vector<Search> searches_;
  std::vector<std::uint32_t> key_;
};

}  // namespace ceptor::eval
