// OWL 2's data values, and which data ranges hold them. Everything here throws Unsupported for what it does not know.
#pragma once

#include <string>
#include <vector>

#include "logic/owl/ontology.hpp"
#include "support/rational.hpp"

namespace ceptor::reasoner {

struct DataValue {
  /// Value spaces are disjoint: "owl:real", "xsd:float", "xsd:string", "rdf:langString", "xsd:anyURI" and so on.
  std::string space;
  /// Tells it from every other value of its space.
  std::string identity;
  /// A real number, or the length of a text.
  Rational position = 0;
  /// A sample of a dense space lies just below (-1) or just above (1) its position.
  int side = 0;
  /// The narrowest subspace that holds it: integers, decimals, rationals, reals; or times with a zone, and without.
  int layer = 0;
  double floating = 0;
};

DataValue value_of(const owl::Term& literal);

bool is_in_range(const DataValue& value, const owl::Term& range);

/// The values that the ranges name, and enough others: every class of values that the ranges can't tell apart is
/// represented by all its members, or by at least `count`.
std::vector<DataValue> representative_values(const std::vector<const owl::Term*>& ranges, std::size_t count);

/// Refuses a range that the functions above would refuse for some value.
void require_supported(const owl::Term& range);

}  // namespace ceptor::reasoner
