#pragma once

#include <boost/multiprecision/gmp.hpp>

namespace ceptor {

// Without expression templates, so that `auto` and generic code see plain values.
using Integer = boost::multiprecision::number<boost::multiprecision::gmp_int, boost::multiprecision::et_off>;
using Rational = boost::multiprecision::number<boost::multiprecision::gmp_rational, boost::multiprecision::et_off>;

}  // namespace ceptor
