#include "model/recognition.hpp"

#include <numeric>

namespace ceptor {

std::size_t Recognition::total() const {
  std::size_t count = 0;
  for (const auto& row : confusion) count = std::accumulate(row.begin(), row.end(), count);
  return count;
}

std::size_t Recognition::errors() const {
  std::size_t count = total();
  for (std::size_t k = 0; k < confusion.size(); ++k) count -= confusion[k][k];
  return count;
}

}  // namespace ceptor
