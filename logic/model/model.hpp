// A theory grounded in its data. Nothing is opened or learned until it is asked for.
#pragma once

#include <string>
#include <vector>

#include "logic/eval/grounding.hpp"
#include "logic/model/recognition.hpp"

namespace ceptor {

class Model final : public Grounding {
 public:
  const Theory& theory() const override;
  const Subset& data(const DataRef& reference) override;
  const Relation& relation(const std::string& name) override;
  const Space& space(const std::string& name) override;
  const GroundConceptor& conceptor(const std::string& name) override;
  LearnedAtom learned_atom(const Expr& atom, std::span<const Subset* const> ranges) override;

  /// For each evidence space used so far: its training individuals, each recognised as if it had been left out.
  std::vector<Recognition> recognition() const;
  /// What a report should say about the data read and the things learned so far.
  std::vector<std::string> notes() const;
};

}  // namespace ceptor
