#include "reasoner/type_graph.hpp"

#include <unordered_set>
#include <utility>

namespace ceptor::reasoner {
namespace {

/// The roles of an edge as its other end sees them, together with `others`.
std::vector<Role> reversed_roles(const std::vector<Role>& roles, std::vector<Role> others = {}) {
  std::transform(roles.begin(), roles.end(), std::back_inserter(others), inverse);
  sort_unique(others);
  return others;
}

}  // namespace

TypeGraph::Outcome TypeGraph::find(const std::vector<Literal>& needs, const Deadline& deadline) {
  if (!roots_outcome_) roots_outcome_ = settle_roots(deadline);
  if (roots_outcome_ == Outcome::Impossible) return Outcome::Impossible;
  if (needs.empty() && !root_types_.empty()) {
    witness_ = root_types_.front();
    return *roots_outcome_;
  }
  const std::optional<std::vector<TypeId>> closed = close({needs}, deadline);
  if (!closed) return Outcome::Impossible;
  if (roots_outcome_ == Outcome::Unsure) return Outcome::Unsure;
  witness_ = closed->front();
  unmet_needs_.clear();
  return is_one_element(witness_, needs) && verify(*closed) ? Outcome::Possible : Outcome::Unsure;
}

TypeGraph::Outcome TypeGraph::settle_roots(const Deadline& deadline) {
  std::vector<std::vector<Literal>> roots;
  for (const Literal root : rules_.roots()) roots.push_back({root});
  const std::optional<std::vector<TypeId>> closed = close(roots, deadline);
  if (!closed) return Outcome::Impossible;
  root_types_ = *closed;
  for (std::size_t i = 0; i < roots.size(); ++i) {
    const Literal root = roots[i].front();
    if (rules_[root].kind == Atom::Kind::Nominal && !is_negative(root)) individuals_[root] = root_types_[i];
  }
  bool is_model = verify(root_types_);
  for (std::size_t i = 0; i < roots.size(); ++i) is_model = is_one_element(root_types_[i], roots[i]) && is_model;
  return is_model && rules_.is_whole() ? Outcome::Possible : Outcome::Unsure;
}

/// Types for the roots such that every type that they lead to is expanded; nothing if a root can have none.
std::optional<std::vector<TypeId>> TypeGraph::close(const std::vector<std::vector<Literal>>& roots,
                                                    const Deadline& deadline) {
  while (true) {
    std::vector<TypeId> found;
    bool is_closed = true;
    for (const std::vector<Literal>& needs : roots) {
      const std::optional<TypeId> type = types_.meeting(needs, deadline).type;
      if (!type) return std::nullopt;
      found.push_back(*type);
      is_closed = is_closed && vertex(*type).state != Vertex::State::Open;
      for (std::vector<Task> tasks{{*type, *type, vertex(*type).version}}; !tasks.empty();) {
        const Task task = tasks.back();
        tasks.pop_back();
        if (vertex(task.parent).version == task.parent_version) expand(task.type, tasks, deadline);
      }
    }
    if (is_closed) return found;
  }
}

void TypeGraph::expand(TypeId type, std::vector<Task>& tasks, const Deadline& deadline) {
  Vertex& centre = vertex(type);
  if (centre.state != Vertex::State::Open || types_[type].is_refuted) return;
  Neighbourhood found = find_neighbours(types_[type], rules_, types_, deadline);
  if (found.outcome != Neighbourhood::Outcome::Impossible) {
    centre.state = found.outcome == Neighbourhood::Outcome::Found ? Vertex::State::Expanded : Vertex::State::TooHard;
    centre.neighbours = std::move(found.neighbours);
    for (const Neighbour& neighbour : centre.neighbours) {
      vertex(*neighbour.type).parents.push_back(type);
      tasks.push_back({*neighbour.type, type, centre.version});
    }
    return;
  }
  types_.refute(type, found.causes);
  for (const TypeId id : std::exchange(centre.parents, {})) {
    Vertex& parent = vertex(id);
    const auto is_refuted = [&](const Neighbour& neighbour) { return neighbour.type == type; };
    if (std::none_of(parent.neighbours.begin(), parent.neighbours.end(), is_refuted)) continue;
    parent.state = Vertex::State::Open;
    parent.neighbours.clear();
    tasks.push_back({id, id, ++parent.version});
  }
}

TypeGraph::Vertex& TypeGraph::vertex(TypeId type) {
  if (vertices_.size() < types_.size()) vertices_.resize(types_.size());
  return vertices_[type];
}

std::vector<TypeId> TypeGraph::reachable(std::vector<TypeId> from, bool skips_verified) const {
  std::unordered_set<TypeId> seen;
  std::vector<TypeId> found;
  for (std::size_t i = 0; i < from.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
    const Vertex& next = vertices_[from[i]];
    if ((skips_verified && next.state == Vertex::State::Verified) || !seen.insert(from[i]).second) continue;
    found.push_back(from[i]);
    for (const Neighbour& neighbour : next.neighbours) from.push_back(*neighbour.type);
  }
  return found;
}

std::vector<const Type*> TypeGraph::model() const {
  std::vector<TypeId> roots = root_types_;
  roots.push_back(witness_);
  std::vector<const Type*> types;
  for (const TypeId type : reachable(std::move(roots), false)) types.push_back(&types_[type]);
  return types;
}

bool TypeGraph::verify(const std::vector<TypeId>& roots) {
  const std::vector<TypeId> unverified = reachable(roots, true);
  bool is_model = true;
  for (const TypeId type : unverified) {
    is_model = is_model && vertices_[type].state == Vertex::State::Expanded && has_harmless_loops(type);
    for (const Neighbour& neighbour : vertices_[type].neighbours) {
      is_model = is_one_element(*neighbour.type, neighbour.needs) && is_model && is_harmless(type, neighbour);
    }
  }
  if (!is_model) return false;
  for (const TypeId type : unverified) vertices_[type].state = Vertex::State::Verified;
  return true;
}

/// An individual is one element, and so has one type.
bool TypeGraph::is_one_element(TypeId type, const std::vector<Literal>& needs) {
  for (const Literal nominal : types_[type].nominals) {
    const TypeId own = individuals_.at(nominal);
    if (own == type) continue;
    for (const Literal need : needs) {
      if (!types_[own].holds(need)) unmet_needs_.push_back({negated(nominal), need});
    }
    return false;
  }
  return true;
}

/// A loop is an edge that nothing has counted.
bool TypeGraph::has_harmless_loops(TypeId type) const {
  const std::vector<Literal>& atoms = types_[type].atoms;
  std::vector<Role> roles;
  for (const Literal loop : atoms) {
    if (rules_[loop].kind == Atom::Kind::Loop) roles = reversed_roles(rules_.roles_above(rules_[loop].id), roles);
  }
  if (roles.empty()) return true;
  if (const Neighbour* itself = edge_to_individual(type, type)) roles = reversed_roles(itself->roles, roles);
  roles = reversed_roles(roles, roles);
  const auto objects = [&](Literal literal) {
    const Atom& atom = rules_[literal];
    return (atom.kind == Atom::Kind::AllBut || atom.kind == Atom::Kind::NoLoop) && has_sorted(roles, atom.id);
  };
  return !joins_disjoint_roles(roles, rules_) && std::none_of(atoms.begin(), atoms.end(), objects);
}

/// Whether an edge breaks nothing at its far end, where it was not known.
bool TypeGraph::is_harmless(TypeId parent, const Neighbour& child) const {
  const Neighbour* back = edge_to_individual(*child.type, parent);
  if (back != nullptr && joins_disjoint_roles(reversed_roles(child.roles, back->roles), rules_)) return false;
  return has_room_for(*child.type, parent, reversed_roles(child.roles));
}

const Neighbour* TypeGraph::edge_to_individual(TypeId from, TypeId to) const {
  if (types_[to].nominals.empty()) return nullptr;
  const std::vector<Neighbour>& edges = vertices_[from].neighbours;
  const auto found = std::find_if(edges.begin(), edges.end(), [&](const Neighbour& edge) { return edge.type == to; });
  return found == edges.end() ? nullptr : &*found;
}

/// Whether the child stays within its limits with the parent as one more neighbour, or in place of one.
bool TypeGraph::has_room_for(TypeId child, TypeId parent, const std::vector<Role>& roles_back) const {
  const std::vector<Neighbour>& others = vertices_[child].neighbours;
  const auto is_counted = [&](const Atom& limit, const Neighbour& other) {
    return is_exception(limit, other.roles, types_[*other.type]);
  };
  std::vector<const Atom*> limits, full;
  for (const Literal literal : types_[child].atoms) {
    const Atom& limit = rules_[literal];
    if (limit.kind != Atom::Kind::AllBut || !is_exception(limit, roles_back, types_[parent])) continue;
    limits.push_back(&limit);
    const std::size_t count =
        std::count_if(others.begin(), others.end(), [&](auto& one) { return is_counted(limit, one); });
    if (count >= limit.count) full.push_back(&limit);
  }
  if (limits.empty()) return true;

  // Between individuals the edge may already have been counted from this side.
  const Neighbour* back = edge_to_individual(child, parent);
  if (!types_[child].nominals.empty()) {
    return back != nullptr &&
           std::includes(back->roles.begin(), back->roles.end(), roles_back.begin(), roles_back.end());
  }
  const auto is_replaceable = [&](const Neighbour& other) {
    const auto is_witnessed = [&](Literal origin) {
      return has_sorted(roles_back, rules_[origin].id) && types_[parent].holds(rules_[origin].filler);
    };
    return std::all_of(other.origins.begin(), other.origins.end(), is_witnessed) &&
           std::all_of(full.begin(), full.end(), [&](const Atom* limit) { return is_counted(*limit, other); });
  };
  return full.empty() ||
         (back != nullptr ? is_replaceable(*back) : std::any_of(others.begin(), others.end(), is_replaceable));
}

}  // namespace ceptor::reasoner
