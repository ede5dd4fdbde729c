// The connectives of the four logics, for any ordered number type: doubles, rationals, dual numbers.
// Each is monotone in each argument, so bounds go through the same functions. On 0 and 1 all four are classical.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <string_view>

namespace ceptor {

enum class Logic : std::uint8_t { Conceptor, Lukasiewicz, Product, Goedel };

/// As the language spells them, in the order of `Logic`.
inline constexpr std::array<std::string_view, 4> logic_names{"conceptor", "lukasiewicz", "product", "goedel"};

template <class T>
T lesser(const T& a, const T& b) {
  return b < a ? b : a;
}

template <class T>
T greater(const T& a, const T& b) {
  return a < b ? b : a;
}

template <class T>
T negation(const T& a) {
  return T(1) - a;
}

/// The t-norm. The conceptors' is ab / (a + b - ab), and 0 at a = b = 0.
template <class T>
T conjunction(Logic logic, const T& a, const T& b) {
  switch (logic) {
    case Logic::Conceptor: {
      // Written so that a 1 on either side gives exactly the other side.
      const T low = lesser(a, b), high = greater(a, b);
      const T divisor = high + low * (T(1) - high);
      return low * high / (T(0) < divisor ? divisor : T(1));
    }
    case Logic::Lukasiewicz: return greater(T(0), T(lesser(a, b) - (T(1) - greater(a, b))));
    case Logic::Product: return a * b;
    case Logic::Goedel: break;
  }
  return lesser(a, b);
}

/// The t-norm's dual, 1 - conjunction(1 - a, 1 - b), in forms that lose no small degree.
template <class T>
T disjunction(Logic logic, const T& a, const T& b) {
  switch (logic) {
    case Logic::Conceptor: {
      const T one_only = a * (T(1) - b) + b * (T(1) - a);
      const T divisor = one_only + (T(1) - a) * (T(1) - b);
      const bool are_both_one = !(T(0) < divisor);
      return (are_both_one ? T(1) : one_only) / (are_both_one ? T(1) : divisor);
    }
    case Logic::Lukasiewicz: return lesser(T(1), T(a + b));
    case Logic::Product: return greater(a, b) + lesser(a, b) * (T(1) - greater(a, b));
    case Logic::Goedel: break;
  }
  return greater(a, b);
}

template <class T>
T implication(Logic logic, const T& a, const T& b) {
  return disjunction(logic, negation(a), b);
}

template <class T>
T equivalence(Logic logic, const T& a, const T& b) {
  return lesser(implication(logic, a, b), implication(logic, b, a));
}

/// The greatest t with conjunction(a, t) <= b.
template <class T>
T residuum(Logic logic, const T& a, const T& b) {
  if (!(b < a)) return T(1);
  switch (logic) {
    case Logic::Conceptor: return a * b / (a - b + a * b);
    case Logic::Lukasiewicz: return T(1) - a + b;
    case Logic::Product: return b / a;
    case Logic::Goedel: break;
  }
  return b;
}

/// The weight c at another aperture g, for 0 < g < inf: g²c / (g²c + 1 - c).
template <class T>
T adapt_aperture(const T& weight, const T& squared_aperture) {
  const T scaled = squared_aperture * weight;
  return scaled / (scaled + (T(1) - weight));
}

/// The same for 0 <= g <= inf. The weights 0 and 1 never move; all others go to 0 at g = 0, and to 1 at g = inf.
inline double adapted_weight(double weight, double squared_aperture) {
  if (weight == 0 || weight == 1) return weight;
  return std::isinf(squared_aperture) ? 1 : adapt_aperture(weight, squared_aperture);
}

}  // namespace ceptor
