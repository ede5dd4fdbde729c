// A number with its derivatives by two operands. Passing these through a connective gives its value and both slopes,
// so no connective is differentiated by hand. At a kink the slopes are those of the branch that was taken.
#pragma once

namespace ceptor {

struct Dual {
  double value = 0;
  double by_left = 0, by_right = 0;

  Dual() = default;
  explicit Dual(double value, double by_left = 0, double by_right = 0)
      : value(value), by_left(by_left), by_right(by_right) {}

  friend Dual operator+(const Dual& a, const Dual& b) {
    return Dual(a.value + b.value, a.by_left + b.by_left, a.by_right + b.by_right);
  }
  friend Dual operator-(const Dual& a, const Dual& b) {
    return Dual(a.value - b.value, a.by_left - b.by_left, a.by_right - b.by_right);
  }
  friend Dual operator*(const Dual& a, const Dual& b) {
    return Dual(a.value * b.value, a.by_left * b.value + a.value * b.by_left,
                a.by_right * b.value + a.value * b.by_right);
  }
  friend Dual operator/(const Dual& a, const Dual& b) {
    const double quotient = a.value / b.value;
    return Dual(quotient, (a.by_left - quotient * b.by_left) / b.value, (a.by_right - quotient * b.by_right) / b.value);
  }
  friend bool operator<(const Dual& a, const Dual& b) { return a.value < b.value; }
};

}  // namespace ceptor
