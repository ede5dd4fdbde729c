// A type is all that is true of one element: a solution of the rules' clauses. Each is found once, and shared.
#pragma once

#include <deque>
#include <map>
#include <optional>

#include "reasoner/rules.hpp"

namespace ceptor::reasoner {

using TypeId = std::uint32_t;

struct Type {
  std::vector<Literal> atoms;  ///< The true ones, in order.
  std::vector<Literal> nominals;
  bool is_refuted = false;

  bool holds(Literal literal) const { return has_sorted(atoms, literal & ~1U) != is_negative(literal); }
  bool holds(const std::vector<Literal>& literals) const {
    return std::all_of(literals.begin(), literals.end(), [&](Literal literal) { return holds(literal); });
  }
};

class Types {
 public:
  /// `guesses` are further clauses.
  Types(const Rules& rules, const std::vector<Clause>& guesses);

  struct Found {
    std::optional<TypeId> type;
    std::vector<Literal> core;  ///< Without a type: needs that can't be met together.
  };
  /// Where the type is an individual's, it is the same one each time if the needs allow.
  Found meeting(std::vector<Literal> needs, const Deadline& deadline);

  /// `causes` are true of the type, and of no element of any model.
  void refute(TypeId type, const std::vector<Literal>& causes);

  std::vector<Literal> evident_from(Literal literal) { return solver_.evident_from(literal); }
  /// The reference stays valid.
  const Type& operator[](TypeId type) const { return types_[type]; }
  std::size_t size() const { return types_.size(); }

 private:
  Found solve(const std::vector<Literal>& needs, const Deadline& deadline);

  const Rules& rules_;
  ClauseSolver solver_;
  std::deque<Type> types_;
  std::unordered_multimap<std::size_t, TypeId> by_hash_;
  std::map<std::vector<Literal>, TypeId> by_needs_;
  std::size_t stored_atoms_ = 0;
};

}  // namespace ceptor::reasoner
