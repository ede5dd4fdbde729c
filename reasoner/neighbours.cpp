#include "reasoner/neighbours.hpp"

namespace ceptor::reasoner {
namespace {

constexpr std::size_t most_witnesses = 20'000, most_branching_work = 2'000'000, deepest_branching = 2'000;

struct Candidate : Neighbour {
  std::vector<Literal> causes;       ///< For each need, the literal of the centre that imposes it.
  std::vector<std::uint32_t> apart;  ///< Two candidates that share one of these marks are different elements.
  std::vector<Literal> grounds;      ///< Further literals of the centre that its needs rest on.

  void need(Literal literal, Literal cause) {
    needs.push_back(literal);
    causes.push_back(cause);
    type.reset();
  }
  bool is_apart_from(const Candidate& other) const {
    return std::find_first_of(apart.begin(), apart.end(), other.apart.begin(), other.apart.end()) != apart.end();
  }
  void absorb(const Candidate& other) {
    const auto append = [](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); };
    append(origins, other.origins);
    append(roles, other.roles);
    append(needs, other.needs);
    append(causes, other.causes);
    append(apart, other.apart);
    append(grounds, other.grounds);
    sort_unique(roles);
    type.reset();
  }
};

/// A broken at-most restriction: more candidates lack `filler` than `cause` allows.
/// So one of them has it after all, or two are the same element.
struct Excess {
  Literal cause, filler;
  std::vector<std::size_t> members;
};

class NeighbourSearch {
  using Outcome = Neighbourhood::Outcome;

 public:
  NeighbourSearch(const Type& centre, const Rules& rules, Types& types, const Deadline& deadline)
      : centre_(centre), rules_(rules), types_(types), deadline_(deadline) {}

  Neighbourhood run() {
    std::vector<Candidate> candidates;
    for (const Literal atom : centre_.atoms) {
      if (rules_[atom].kind == Atom::Kind::AllBut) limits_.push_back(atom);
      if (rules_[atom].kind == Atom::Kind::NoLoop) loop_bans_.push_back(atom);
    }
    for (const Literal origin : centre_.atoms) {
      const Atom& atom = rules_[origin];
      if (atom.kind != Atom::Kind::AtLeast) continue;
      Candidate witness{{{origin}, rules_.roles_above(atom.id), {atom.filler}}, {origin}, {marks_++}};
      if (!settle(witness)) return {Outcome::Impossible, {}, causes_};
      if (candidates.size() + atom.count > most_witnesses) return {Outcome::TooHard};
      candidates.insert(candidates.end(), atom.count, witness);
    }
    const Outcome outcome = search(std::move(candidates), 0);
    sort_unique(causes_);
    return {outcome, std::move(found_), std::move(causes_)};
  }

 private:
  Outcome search(std::vector<Candidate> candidates, std::size_t depth) {
    deadline_.check(1 + candidates.size());
    work_ += candidates.size();
    if (work_ > most_branching_work || depth > deepest_branching) return Outcome::TooHard;
    for (Candidate& candidate : candidates) {
      if (!settle(candidate)) return Outcome::Impossible;
    }
    const std::optional<Excess> excess = find_excess(candidates);
    if (excess) return reduce(*excess, candidates, depth + 1);
    found_.assign(candidates.begin(), candidates.end());
    return Outcome::Found;
  }

  Outcome reduce(const Excess& excess, std::vector<Candidate>& candidates, std::size_t depth) {
    causes_.push_back(excess.cause);
    for (const std::size_t member : excess.members) {
      blame(candidates[member]);
      if (excess.filler == never) continue;
      Candidate changed = candidates[member];
      changed.need(excess.filler, always);
      if (!settle(changed)) continue;
      std::vector<Candidate> next = candidates;
      next[member] = std::move(changed);
      if (const Outcome outcome = search(std::move(next), depth); outcome != Outcome::Impossible) return outcome;
    }
    for (auto second = excess.members.begin(); second != excess.members.end(); ++second) {
      for (auto first = excess.members.begin(); first != second; ++first) {
        if (++work_ > most_branching_work) return Outcome::TooHard;
        if (candidates[*first].is_apart_from(candidates[*second])) continue;
        std::vector<Candidate> next = candidates;
        next[*first].absorb(next[*second]);
        next.erase(next.begin() + *second);
        if (const Outcome outcome = search(std::move(next), depth); outcome != Outcome::Impossible) return outcome;
        candidates[*first].apart.push_back(marks_);
        candidates[*second].apart.push_back(marks_++);
      }
    }
    return Outcome::Impossible;
  }

  std::optional<Excess> find_excess(const std::vector<Candidate>& candidates) const {
    std::map<Literal, std::size_t> bearers;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      for (const Literal nominal : types_[*candidates[i].type].nominals) {
        const auto [first, is_new] = bearers.try_emplace(nominal, i);
        if (!is_new) return Excess{always, negated(nominal), {first->second, i}};
      }
    }
    for (const Literal cause : limits_) {
      const Atom& limit = rules_[cause];
      Excess excess{cause, limit.filler, {}};
      for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (is_exception(limit, candidates[i].roles, types_[*candidates[i].type])) excess.members.push_back(i);
        if (excess.members.size() > limit.count) return excess;
      }
    }
    return std::nullopt;
  }

  /// Finds its type, adding a need only when the type found so far breaks a watch on the edge.
  bool settle(Candidate& candidate) {
    while (!candidate.type) {
      const Types::Found found =
          joins_disjoint_roles(candidate.roles, rules_) ? Types::Found() : types_.meeting(candidate.needs, deadline_);
      if (!found.type) {
        blame(candidate);
        for (const Literal need : found.core) {
          const auto at = std::find(candidate.needs.begin(), candidate.needs.end(), need);
          causes_.push_back(candidate.causes[at - candidate.needs.begin()]);
        }
        return false;
      }
      candidate.type = found.type;
      enforce_watches(candidate, types_[*found.type]);
      forbid_loops(candidate, types_[*found.type]);
    }
    return true;
  }

  void enforce_watches(Candidate& candidate, const Type& type) const {
    for (const Literal atom : centre_.atoms) {
      for (const Watch& watch : rules_[atom].watches) {
        if (has_sorted(candidate.roles, inverse(watch.role)) && !type.holds(watch.head))
          candidate.need(watch.head, atom);
      }
    }
    for (const Literal atom : type.atoms) {
      for (const Watch& watch : rules_[atom].watches) {
        if (has_sorted(candidate.roles, watch.role) && !centre_.holds(watch.head)) {
          candidate.need(negated(atom), negated(watch.head));
        }
      }
    }
  }

  /// An edge from an individual to the same individual is a loop.
  void forbid_loops(Candidate& candidate, const Type& type) const {
    for (const Literal ban : loop_bans_) {
      if (!has_sorted(candidate.roles, rules_[ban].id) && !has_sorted(candidate.roles, inverse(rules_[ban].id)))
        continue;
      for (const Literal nominal : centre_.nominals) {
        if (!type.holds(nominal)) continue;
        candidate.need(negated(nominal), nominal);
        candidate.grounds.push_back(ban);
      }
    }
  }

  void blame(const Candidate& candidate) {
    causes_.insert(causes_.end(), candidate.origins.begin(), candidate.origins.end());
    causes_.insert(causes_.end(), candidate.grounds.begin(), candidate.grounds.end());
  }

  const Type& centre_;
  const Rules& rules_;
  Types& types_;
  const Deadline& deadline_;
  std::vector<Literal> limits_, loop_bans_, causes_;
  std::vector<Neighbour> found_;
  std::uint32_t marks_ = 0;
  std::size_t work_ = 0;
};

}  // namespace

bool joins_disjoint_roles(const std::vector<Role>& roles, const Rules& rules) {
  const auto has = [&](Role role) { return has_sorted(roles, role); };
  return std::any_of(rules.disjoint_roles().begin(), rules.disjoint_roles().end(), [&](const auto& pair) {
    return (has(pair.first) && has(pair.second)) || (has(inverse(pair.first)) && has(inverse(pair.second)));
  });
}

Neighbourhood find_neighbours(const Type& centre, const Rules& rules, Types& types, const Deadline& deadline) {
  return NeighbourSearch(centre, rules, types, deadline).run();
}

}  // namespace ceptor::reasoner
