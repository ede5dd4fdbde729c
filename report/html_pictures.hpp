// The pictures of the HTML report, as inline SVG and tables. All of the users' text in them is escaped.
#pragma once

#include <functional>
#include <string>

#include "ceptor/report.hpp"

namespace ceptor::report {

struct Shade {
  double strength;  ///< From 0 to 1.
  int hue;
  std::string text, title;
  bool is_grey = false;
};

/// A square table with a row and a column for each name.
std::string shaded_table(const std::vector<std::string>& names, const std::string& caption,
                         const std::function<Shade(std::size_t, std::size_t)>& cell);

/// Broader concepts stand to the right. Each edge leads to the anchor `anchor_prefix` + its finding's index.
/// Of a large ontology it shows the axioms that do not hold, and their neighbours.
std::string ontology_graph(const CheckResult& result, const std::string& anchor_prefix);

std::string inclusion_heat_map(const InclusionTable& table);

/// Of many classes, it shows the most confused.
std::string confusion_matrix(const Recognition& recognition);

/// On a logarithmic scale, so that a few failing instances show beside millions.
std::string degree_histogram(const Finding& finding);

}  // namespace ceptor::report
