// Numbers stay in the tree as they were written. These functions read them; the parser has checked their form.
#pragma once

#include <string>
#include <string_view>

#include "support/rational.hpp"

namespace ceptor {

inline bool is_truth_word(std::string_view text) { return text == "true" || text == "false"; }

/// "2", "-0.3", "1e-5", "2/3" or "95%". "true" is 1, and "false" is 0.
Rational exact_number(std::string_view text);

/// The nearest double.
double rounded_number(std::string_view text);

/// An aperture, kept exact as its square.
struct Aperture {
  Rational squared = 1;
  bool is_infinite = false;

  bool is_zero() const { return !is_infinite && squared == 0; }
  bool operator==(const Aperture&) const = default;
};

/// The text of a Phi node: "2", "0.3", "1/2", "sqrt(1/2)", "0" or "inf".
Aperture read_aperture(std::string_view text);

/// The text for a Phi node, without a root where the square has a rational one.
std::string aperture_text(const Aperture& aperture);

}  // namespace ceptor
