#include "neural/codes/encoder.hpp"

#include <algorithm>
#include <string>

#include "support/parallel.hpp"

namespace ceptor::neural {

Encoder::Encoder(const std::vector<CodeRecipe>& recipes, std::span<const Frames> training, std::uint64_t seed)
    : codes_(recipes.size()) {
  for_each_index(recipes.size(), [&](std::size_t code) {
    Random random(seed, "code " + std::to_string(code));
    codes_[code] = Code(recipes[code], training, random);
  });
}

std::size_t Encoder::plain_code_count() const {
  return std::ranges::find_if(codes_, &CodeRecipe::is_standardised, &Code::recipe) - codes_.begin();
}

Eigen::Index Encoder::start(std::size_t code) const {
  Eigen::Index rows = 0;
  for (std::size_t earlier = 0; earlier < code; ++earlier) rows += codes_[earlier].dimension();
  return rows;
}

Eigen::VectorXf Encoder::encode(const Frames& frames) const {
  Eigen::VectorXf all(dimension());
  for (std::size_t code = 0; code < codes_.size(); ++code) {
    all.segment(start(code), codes_[code].dimension()) = codes_[code].encode(frames);
  }
  return all;
}

Eigen::MatrixXf Encoder::encode(std::span<const Frames> individuals, const Monitor& monitor) const {
  Eigen::MatrixXf columns(dimension(), individuals.size());
  for_each_index(individuals.size(), monitor, "coding individuals",
                 [&](std::size_t i) { columns.col(i) = encode(individuals[i]); });
  return columns;
}

Eigen::MatrixXd Encoder::part(const Eigen::MatrixXf& columns, std::size_t code) const {
  return columns.middleRows(start(code), codes_[code].dimension()).cast<double>();
}

bool Encoder::is_consistent() const {
  return plain_code_count() > 0 &&
         std::ranges::all_of(codes_, [&](const Code& code) { return code.channels() == channels(); });
}

}  // namespace ceptor::neural
