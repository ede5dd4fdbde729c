// The columns that a theory names for each of its data, read off its statements before their names are resolved.
// A table's header is the row that holds them.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "logic/syntax/statement.hpp"

namespace ceptor::model {

struct NamedColumns {
  using Names = std::set<std::string>;

  std::map<std::string, Names> of_data;  ///< Names and patterns; a subset's are under its own name.
  Names labels;                          ///< All that follow `by`.
  Names undeclared_predicates;           ///< Applied, but declared by no statement of their own.
};

NamedColumns named_columns(const std::vector<Statement>& statements);

}  // namespace ceptor::model
