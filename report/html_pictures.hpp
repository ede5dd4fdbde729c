// The pictures of the HTML report, as inline SVG and tables. All of the users' text in them is escaped.
#pragma once

#include <string>

#include "ceptor/report.hpp"

namespace ceptor::report {

/// Broader concepts stand to the right. Each edge leads to the anchor `anchor_prefix` + its finding's index.
/// Of a large ontology it shows the axioms that do not hold, and their neighbours.
std::string ontology_graph(const CheckResult& result, const std::string& anchor_prefix);

std::string inclusion_heat_map(const InclusionTable& table);

/// Of many classes, it shows the most confused.
std::string confusion_matrix(const Recognition& recognition);

/// On a logarithmic scale, so that a few failing instances show beside millions.
std::string degree_histogram(const Finding& finding);

}  // namespace ceptor::report
