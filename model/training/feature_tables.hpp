// The features of individuals, each computed once for all the predicates and functions that read it.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "model/training/learned.hpp"

namespace ceptor::model::training {

class FeatureTables {
 public:
  explicit FeatureTables(const Learned& learned) : learned_(learned) {}

  /// A row for each individual of the dataset, valid for `rows` and for all that were asked for before. It never moves.
  /// Refuses data of another schema than the map was made from, and names `asked_at`.
  const Matrix& features(std::size_t map, const std::shared_ptr<const Dataset>& dataset, Rows rows,
                         const Place& asked_at);

 private:
  struct Table {
    Matrix features;
    std::vector<bool> is_known;
  };

  const Learned& learned_;
  std::map<std::pair<std::size_t, std::shared_ptr<const Dataset>>, Table> tables_;
};

/// Ascending.
std::vector<Row> distinct_rows(Rows rows);

/// The given rows of a table.
Matrix gather(const Matrix& table, Rows rows);

}  // namespace ceptor::model::training
