// "At least n of these" has the n-th greatest of their degrees, just as `exists` has the greatest. That is above 1/2
// exactly when n of them are. It is found by minima and maxima alone, so bounds and gradients pass through.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "logic/syntax/expr.hpp"
#include "logic/syntax/numbers.hpp"

namespace ceptor {
namespace counting {

/// Batcher's odd-even merge of two sorted lists. `order` returns two items as a sorted pair.
template <class T, class Order>
std::vector<T> merged(const std::vector<T>& a, const std::vector<T>& b, const Order& order) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  if (a.size() == 1 && b.size() == 1) {
    const auto [first, second] = order(a[0], b[0]);
    return {first, second};
  }
  const auto alternate = [](const std::vector<T>& all, std::size_t start) {
    std::vector<T> half;
    for (std::size_t i = start; i < all.size(); i += 2) half.push_back(all[i]);
    return half;
  };
  const std::vector<T> even = merged(alternate(a, 0), alternate(b, 0), order);
  const std::vector<T> odd = merged(alternate(a, 1), alternate(b, 1), order);
  std::vector<T> all{even[0]};
  for (std::size_t i = 0; all.size() < a.size() + b.size(); ++i) {
    if (i < odd.size() && i + 1 < even.size()) {
      const auto [first, second] = order(odd[i], even[i + 1]);
      all.insert(all.end(), {first, second});
    } else {
      all.push_back(i < odd.size() ? odd[i] : even[i + 1]);
    }
  }
  return all;
}

/// The first n of m items once they are sorted, in O(m log² n) steps.
template <class T, class Order>
std::vector<T> leading(std::span<const T> items, std::size_t n, const Order& order) {
  if (items.size() <= 1) return {items.begin(), items.end()};
  const std::vector<T> left = leading(items.first(items.size() / 2), n, order);
  std::vector<T> all = merged(left, leading(items.subspan(items.size() / 2), n, order), order);
  if (all.size() > n) all.erase(all.begin() + static_cast<std::ptrdiff_t>(n), all.end());
  return all;
}

}  // namespace counting

/// The degree of a Count atom from those of its operands. `connect` takes And for the lesser of two, and Or for the
/// greater; `truth` gives the degree 1.
template <class T, class Connect, class Negate, class Truth>
T count_degree(const Expr& atom, const std::vector<T>& operands, const Connect& connect, const Negate& negate,
               const Truth& truth) {
  const std::size_t size = operands.size();
  const auto wanted =
      static_cast<std::size_t>(std::min(rounded_number(atom.args[0].text), static_cast<double>(size + 1)));
  const bool is_from_top = 2 * wanted <= size;  // Otherwise fewer steps reach it from the least degree.
  const auto order = [&](const T& a, const T& b) {
    const T first = connect(is_from_top ? Op::Or : Op::And, a, b);
    return std::pair(first, connect(is_from_top ? Op::And : Op::Or, a, b));
  };
  const std::vector<T> sorted =
      counting::leading(std::span<const T>(operands), is_from_top ? wanted + 1 : size + 2 - wanted, order);
  const auto at_least = [&](std::size_t n) -> T {
    if (n == 0 || n > size) return n == 0 ? truth() : negate(truth());
    return sorted[is_from_top ? n - 1 : size - n];
  };
  if (atom.comparison == Comparison::GreaterEqual) return at_least(wanted);
  const T at_most = negate(at_least(wanted + 1));
  return atom.comparison == Comparison::LessEqual ? at_most : connect(Op::And, at_least(wanted), at_most);
}

}  // namespace ceptor
