// Small numbers that stand for trees in the keys of caches.
#pragma once

#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "logic/syntax/expr.hpp"

namespace ceptor {

enum class ExprId : std::uint32_t {};

/// Gives two trees the same id exactly if they are equal. A node is kept once, with the ids of its arguments
/// (hash-consing), so ids for all the parts of a tree take no more memory than the tree.
class ExprIds {
 public:
  ExprId operator()(const Expr& expr) {
    std::vector<ExprId> args;
    args.reserve(expr.args.size());
    for (const Expr& arg : expr.args) args.push_back((*this)(arg));
    const Expr head{expr.op, expr.text, {}, expr.comparison, expr.variables, expr.aggregator};
    const auto [entry, is_new] = ids_[head].try_emplace(std::move(args), ExprId{count_});
    if (is_new) ++count_;
    return entry->second;
  }

 private:
  std::unordered_map<Expr, std::map<std::vector<ExprId>, ExprId>> ids_;
  std::uint32_t count_ = 0;
};

}  // namespace ceptor
