#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace ceptor {

/// How well an evidence space tells its classes apart.
struct Recognition {
  std::string space;
  std::vector<std::string> classes;
  /// confusion[a][b] counts the individuals of class a that were taken for class b.
  std::vector<std::vector<std::size_t>> confusion;

  std::size_t total() const;
  std::size_t errors() const;
};

}  // namespace ceptor
