#include "reasoner/types.hpp"

#include <boost/container_hash/hash.hpp>

namespace ceptor::reasoner {
namespace {

/// About 400 MB.
constexpr std::size_t most_stored_atoms = 100'000'000, overhead_of_type = 100;

}  // namespace

Types::Types(const Rules& rules, const std::vector<Clause>& guesses) : rules_(rules), solver_(rules.atom_count()) {
  for (const Clause& clause : rules.clauses()) solver_.add(clause);
  for (const Clause& clause : guesses) solver_.add(clause);
}

Types::Found Types::meeting(std::vector<Literal> needs, const Deadline& deadline) {
  std::erase(needs, always);
  sort_unique(needs);
  Found found = solve(needs, deadline);
  if (!found.type || types_[*found.type].nominals.empty()) return found;
  const Found own = solve({types_[*found.type].nominals.front()}, deadline);
  return own.type && types_[*own.type].holds(needs) ? own : found;
}

Types::Found Types::solve(const std::vector<Literal>& needs, const Deadline& deadline) {
  const auto known = by_needs_.find(needs);
  if (known != by_needs_.end() && !types_[known->second].is_refuted) return {known->second};
  deadline.check();
  ClauseSolver::Result result = solver_.solve(needs, deadline);
  if (!result.is_satisfiable) return {std::nullopt, std::move(result.literals)};

  const std::size_t hash = boost::hash_value(result.literals);
  for (auto [entry, end] = by_hash_.equal_range(hash); entry != end; ++entry) {
    if (types_[entry->second].atoms == result.literals) return {by_needs_[needs] = entry->second};
  }
  stored_atoms_ += result.literals.size() + overhead_of_type;
  if (stored_atoms_ > most_stored_atoms) throw GaveUp("the model outgrew the memory set aside for it");
  Type& type = types_.emplace_back();
  type.atoms = std::move(result.literals);
  type.atoms.shrink_to_fit();
  std::copy_if(type.atoms.begin(), type.atoms.end(), std::back_inserter(type.nominals),
               [&](Literal atom) { return rules_[atom].kind == Atom::Kind::Nominal; });
  by_hash_.emplace(hash, types_.size() - 1);
  return {by_needs_[needs] = types_.size() - 1};
}

void Types::refute(TypeId type, const std::vector<Literal>& causes) {
  Clause lemma;
  std::transform(causes.begin(), causes.end(), std::back_inserter(lemma), negated);
  solver_.add(std::move(lemma));
  types_[type].is_refuted = true;
}

}  // namespace ceptor::reasoner
