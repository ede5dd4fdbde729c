#include "reasoner/rules.hpp"

namespace ceptor::reasoner {
namespace {

/// Property chains can spell exponentially many paths.
constexpr std::size_t most_atoms_for_paths = 2'000'000, deepest_paths = 200;

}  // namespace

Rules::Rules(const Knowledge& knowledge, const AxiomSet& axioms, const std::vector<Concept>& names)
    : knowledge_(knowledge) {
  read_roles(axioms);
  for (const Concept name : names) compile(name);
  for (const NormalAxiom* axiom : axioms) {
    for (const Concept c : axiom->everywhere) require(c);
    for (const Concept c : axiom->somewhere) {
      const Literal literal = compile(c);
      roots_.push_back(literal);
    }
  }
  watch_functional_roles();
  close_loops();
}

void Rules::read_roles(const AxiomSet& axioms) {
  for (const NormalAxiom* axiom : axioms) {
    for (const RoleInclusion& inclusion : axiom->inclusions) {
      RoleInclusion mirrored{{inclusion.chain.rbegin(), inclusion.chain.rend()}, inverse(inclusion.whole)};
      for (Role& role : mirrored.chain) role = inverse(role);
      for (const RoleInclusion& one : {inclusion, mirrored}) {
        if (one.chain.size() == 1) {
          parents_[one.chain.front()].push_back(one.whole);
        } else {
          chains_.push_back(one);
        }
      }
    }
    disjoint_roles_.insert(disjoint_roles_.end(), axiom->disjoint_roles.begin(), axiom->disjoint_roles.end());
  }
  for (const RoleInclusion& chain : chains_) {
    const std::vector<Role>& above = roles_above(chain.whole);
    composite_roles_.insert(composite_roles_.end(), above.begin(), above.end());
  }
  sort_unique(composite_roles_);
  for (const auto& [a, b] : disjoint_roles_) {
    require_simple(a);
    require_simple(b);
  }
}

const std::vector<Role>& Rules::roles_above(Role role) const {
  std::vector<Role>& above = above_[role];
  if (!above.empty()) return above;
  for (std::vector<Role> open{role}; !open.empty();) {
    const Role next = open.back();
    open.pop_back();
    if (has_sorted(above, next)) continue;
    above.insert(std::lower_bound(above.begin(), above.end(), next), next);
    if (const auto found = parents_.find(next); found != parents_.end()) {
      open.insert(open.end(), found->second.begin(), found->second.end());
    }
  }
  return above;
}

void Rules::require(Concept c) {
  if (knowledge_[c].kind == ConceptNode::Kind::And && !is_complement(c)) {
    for (const Concept part : knowledge_[c].parts) require(part);
    return;
  }
  Clause clause;
  collect_disjuncts(c, clause);
  clauses_.push_back(std::move(clause));
}

void Rules::collect_disjuncts(Concept c, Clause& clause) {
  if (knowledge_[c].kind == ConceptNode::Kind::And && is_complement(c)) {
    for (const Concept part : knowledge_[c].parts) collect_disjuncts(complement(part), clause);
  } else {
    clause.push_back(compile(c));
  }
}

Literal Rules::compile(Concept c) {
  if (const auto known = literals_.find(c); known != literals_.end()) return known->second;
  const ConceptNode& node = knowledge_[c];
  const bool is_atomic = node.kind <= ConceptNode::Kind::Nominal;
  if (is_atomic && is_complement(c)) return negated(compile(complement(c)));
  const Literal literal = compile_new(c);
  if (const auto opposite = literals_.find(complement(c)); opposite != literals_.end()) {
    clauses_.push_back({negated(literal), negated(opposite->second)});
  }
  return literals_[c] = literal;
}

Literal Rules::compile_new(Concept c) {
  const ConceptNode& node = knowledge_[c];
  switch (node.kind) {
    case ConceptNode::Kind::Top: return always;
    case ConceptNode::Kind::Name: return new_atom({Atom::Kind::Name, node.id});
    case ConceptNode::Kind::Nominal: return roots_.emplace_back(new_atom({Atom::Kind::Nominal, node.id}));
    case ConceptNode::Kind::And: return compile_boolean(c);
    case ConceptNode::Kind::AtLeast: return compile_count(c);
    case ConceptNode::Kind::Self: break;
  }
  if (!is_complement(c)) return new_atom({Atom::Kind::Loop, node.id});
  require_simple(node.id);
  return new_atom({Atom::Kind::NoLoop, node.id});
}

Literal Rules::compile_boolean(Concept c) {
  const bool is_disjunction = is_complement(c);
  Clause parts;
  for (const Concept part : knowledge_[c].parts) parts.push_back(compile(is_disjunction ? complement(part) : part));
  const Literal whole = std::all_of(parts.begin(), parts.end(), is_negative) ? negated(new_atom()) : new_atom();
  if (is_disjunction) {
    parts.push_back(negated(whole));
    clauses_.push_back(std::move(parts));
  } else {
    for (const Literal part : parts) clauses_.push_back({negated(whole), part});
  }
  return whole;
}

Literal Rules::compile_count(Concept c) {
  const ConceptNode& node = knowledge_[c];
  const Role role = node.id;
  if (!is_complement(c)) return new_atom({Atom::Kind::AtLeast, role, node.count, compile(node.parts.front())});
  const Literal filler = compile(complement(node.parts.front()));
  if (node.count > 1) {
    require_simple(role);
    return new_atom({Atom::Kind::AllBut, role, node.count - 1, filler});
  }
  // "r only (not A)" is the absence of a neighbour in A; "r only A" tells the neighbours.
  const Literal atom = new_atom();
  if (is_negative(filler)) {
    watch(role, negated(filler), atom);
    return negated(atom);
  }
  watch(inverse(role), atom, filler);
  return atom;
}

void Rules::watch(Role role, Literal filler, Literal head) {
  if (!is_composite(role)) return atoms_[filler / 2].watches.push_back({role, head});
  const auto is_open = [&](Role open) { return are_equivalent(open, role); };
  if (std::any_of(open_roles_.begin(), open_roles_.end(), is_open) || open_roles_.size() > deepest_paths ||
      atoms_.size() > most_atoms_for_paths) {
    is_whole_ = false;
    return;
  }
  open_roles_.push_back(role);
  watch_paths(role, filler, head);
  open_roles_.pop_back();
}

/// The paths that imply a role r form a regular language (Horrocks, Kutz and Sattler), read here by two states:
/// `start` holds where an r-path leads to the filler, and `end` where the rest of such a path may follow.
void Rules::watch_paths(Role role, Literal filler, Literal head) {
  const Literal start = new_atom(), end = new_atom();
  clauses_.push_back({negated(filler), end});
  clauses_.push_back({negated(start), head});
  atoms_[end / 2].watches.push_back({role, start});
  for (const Role part : composite_roles_) {
    if (has_sorted(roles_above(part), role) && !are_equivalent(part, role)) watch(part, end, start);
  }
  for (const RoleInclusion& inclusion : chains_) {
    if (!are_equivalent(inclusion.whole, role)) continue;
    const std::span<const Role> chain = inclusion.chain;
    const bool starts_with_it = are_equivalent(chain.front(), role), ends_with_it = are_equivalent(chain.back(), role);
    if (starts_with_it && ends_with_it && chain.size() == 2) {
      clauses_.push_back({negated(start), end});
    } else if (starts_with_it) {
      watch_chain(chain.subspan(1), end, end);
    } else if (ends_with_it) {
      watch_chain(chain.first(chain.size() - 1), start, start);
    } else {
      watch_chain(chain, end, start);
    }
  }
}

void Rules::watch_chain(std::span<const Role> chain, Literal filler, Literal head) {
  for (; chain.size() > 1; chain = chain.first(chain.size() - 1)) {
    const Literal between = new_atom();
    watch(chain.back(), filler, between);
    filler = between;
  }
  watch(chain.front(), filler, head);
}

/// Where a role allows one neighbour only, that one is every witness, even if the edge comes from the other side.
void Rules::watch_functional_roles() {
  std::unordered_map<Role, Literal> functional;
  const Literal end = 2 * atoms_.size();
  for (Literal limit = 0; limit < end; limit += 2) {
    const Atom& atom = (*this)[limit];
    if (atom.kind == Atom::Kind::AllBut && atom.count == 1 && atom.filler == never) functional[atom.id] = limit;
  }
  for (Literal demand = 0; demand < end && !functional.empty(); demand += 2) {
    if ((*this)[demand].kind != Atom::Kind::AtLeast || (*this)[demand].filler == always) continue;
    for (const Role role : roles_above((*this)[demand].id)) {
      if (!functional.contains(role)) continue;
      const Literal both = new_atom({.watches = {{inverse(role), (*this)[demand].filler}}});
      clauses_.push_back({negated(demand), negated(functional[role]), both});
    }
  }
}

/// Along a loop, an element is its own neighbour.
void Rules::close_loops() {
  for (Literal loop = 0; loop < 2 * atoms_.size(); loop += 2) {
    if ((*this)[loop].kind != Atom::Kind::Loop) continue;
    const std::vector<Role>& roles = roles_above((*this)[loop].id);
    for (Literal filler = 0; filler < 2 * atoms_.size(); filler += 2) {
      for (const Watch& one : (*this)[filler].watches) {
        if (has_sorted(roles, one.role) || has_sorted(roles, inverse(one.role))) {
          clauses_.push_back({negated(loop), negated(filler), one.head});
        }
      }
    }
  }
}

Literal Rules::new_atom(Atom atom) {
  atoms_.push_back(std::move(atom));
  return 2 * (atoms_.size() - 1);
}

}  // namespace ceptor::reasoner
