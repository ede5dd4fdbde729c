#include "logic/owl/stand_ins.hpp"

#include <algorithm>
#include <span>

namespace ceptor::owl {
namespace {

bool is_named_class(const Term& term) { return term.kind == Term::Kind::Class || term.kind == Term::Kind::Predicate; }

bool needs_data(const Term& term) {
  return is_named_class(term) || term.kind == Term::Kind::ObjectProperty || term.kind == Term::Kind::DataProperty ||
         term.kind == Term::Kind::Individual;
}

/// Decides "sub is included in super" by the laws of a lattice, with stand-ins unfolded. It misses some truths, which
/// are then tested like any other axiom.
class StructuralInclusion {
 public:
  explicit StructuralInclusion(const StandIns& stand_ins) : stand_ins_(stand_ins) {}

  bool holds(const Term& sub, const Term& super) {
    if (sub == super || sub.kind == Term::Kind::Nothing || super.kind == Term::Kind::Thing) return true;
    const auto [entry, is_new] = known_.try_emplace({&sub, &super}, false);
    if (is_new) entry->second = decide(sub, super);
    return entry->second;
  }

  bool excludes(const Term& a, const Term& b) {
    if (const Term* unfolded = unfold(b)) return excludes(a, *unfolded);
    const auto is_excluded = [&](const Term& part) { return excludes(a, part); };
    if (b.kind == Term::Kind::And) return std::any_of(b.args.begin(), b.args.end(), is_excluded);
    return b.kind == Term::Kind::Not && holds(a, b.args[0]);
  }

 private:
  const Term* unfold(const Term& term) const {
    return term.kind == Term::Kind::Class ? stand_ins_.find(term.text) : nullptr;
  }

  bool decide(const Term& sub, const Term& super) {
    if (const Term* unfolded = unfold(super)) return holds(sub, *unfolded);
    const std::vector<Term>& wide = super.args;
    if (super.kind == Term::Kind::Or && std::find(wide.begin(), wide.end(), sub) != wide.end()) return true;
    if (const Term* unfolded = unfold(sub)) return holds(*unfolded, super);
    const auto is_inside = [&](const Term& part) { return holds(part, super); };
    const auto is_around = [&](const Term& part) { return holds(sub, part); };
    if (sub.kind == Term::Kind::Or) return std::all_of(sub.args.begin(), sub.args.end(), is_inside);
    if (super.kind == Term::Kind::And) return std::all_of(wide.begin(), wide.end(), is_around);
    if (super.kind == Term::Kind::Or && std::any_of(wide.begin(), wide.end(), is_around)) return true;
    if (sub.kind == Term::Kind::And) return std::any_of(sub.args.begin(), sub.args.end(), is_inside);
    return sub.kind == Term::Kind::Not && super.kind == Term::Kind::Not && holds(wide[0], sub.args[0]);
  }

  const StandIns& stand_ins_;
  std::map<std::pair<const Term*, const Term*>, bool> known_;
};

}  // namespace

StandIns::StandIns(const Ontology& ontology, HasData has_data, std::map<std::string, Term> inherited)
    : has_data_(std::move(has_data)), terms_(std::move(inherited)) {
  for (const Axiom& axiom : ontology.axioms) {
    if (axiom.kind == Axiom::Kind::SubClassOf) note_inclusion(axiom.args[0], axiom.args[1]);
    if (axiom.kind != Axiom::Kind::EquivalentTo) continue;
    for (const int side : {0, 1}) {
      const Term &one = axiom.args[side], &other = axiom.args[1 - side];
      note_inclusion(one, other);
      if (one.kind == Term::Kind::Class) definitions_[one.text].push_back(&other);
    }
  }
  for (const Entity& entity : ontology.entities) {
    tried_.clear();
    if (entity.kind == Term::Kind::Class) settle({entity.kind, entity.name}, 0);
  }
}

void StandIns::note_inclusion(const Term& sub, const Term& super) {
  if (sub.kind == Term::Kind::Or) {
    for (const Term& part : sub.args) note_inclusion(part, super);
  } else if (super.kind == Term::Kind::And) {
    for (const Term& part : super.args) note_inclusion(sub, part);
  } else if (is_named_class(sub) && super.kind == Term::Kind::Class) {
    below_[super.text].push_back(&sub);
  }
}

const Term* StandIns::find(const std::string& name) const {
  const auto found = terms_.find(name);
  return found == terms_.end() ? nullptr : &found->second;
}

bool StandIns::is_available(const Term& entity) const {
  return (entity.kind == Term::Kind::Class && terms_.contains(entity.text)) || has_data_(entity);
}

/// A class whose definition needs one that is being settled waits for its own turn.
bool StandIns::settle(const Term& entity, int depth) {
  if (is_available(entity)) return true;
  if (entity.kind != Term::Kind::Class || depth > deepest_expression || !tried_.insert(entity.text).second)
    return false;
  const auto definitions = definitions_.find(entity.text);
  const auto is_waiting = [&](const Term* definition) {
    bool waits = false;
    const std::span whole(definition, 1);
    for_each_term(whole, [&](const Term& part) { waits |= !is_available(part) && open_.contains(part.text); });
    return waits;
  };
  open_.insert(entity.text);
  bool is_settled = take_definition(entity.text, depth);
  const bool must_wait = depth > 0 && definitions != definitions_.end() &&
                         std::any_of(definitions->second.begin(), definitions->second.end(), is_waiting);
  if (!is_settled && !must_wait) is_settled = take_union(entity.text, depth);
  open_.erase(entity.text);
  if (is_settled) order_.push_back(entity.text);
  return is_settled;
}

bool StandIns::take_definition(const std::string& name, int depth) {
  const auto found = definitions_.find(name);
  if (found == definitions_.end()) return false;
  for (const Term* definition : found->second) {
    bool is_usable = true;
    const std::span whole(definition, 1);
    for_each_term(whole,
                  [&](const Term& part) { is_usable = is_usable && (!needs_data(part) || settle(part, depth + 1)); });
    if (is_usable) return terms_.emplace(name, *definition).second;
  }
  return false;
}

/// Each member appears once, however many paths lead to it, since A | A is more than A.
bool StandIns::take_union(const std::string& name, int depth) {
  Term members{Term::Kind::Or};
  std::set<std::string> seen{name};
  for (std::vector<std::string> queue{name}; !queue.empty();) {
    const auto below = below_.find(queue.back());
    queue.pop_back();
    if (below == below_.end()) continue;
    for (const Term* sub : below->second) {
      if (!seen.insert(sub->text).second) continue;
      const bool is_member = definitions_.contains(sub->text) ? settle(*sub, depth + 1) : is_available(*sub);
      if (is_member && !unions_.contains(sub->text)) {
        members.args.push_back(*sub);
      } else {
        queue.push_back(sub->text);
      }
    }
  }
  if (members.args.empty()) return false;
  unions_.insert(name);
  terms_.emplace(name, std::move(members));
  return true;
}

std::vector<std::string> StandIns::lacking(const std::vector<Term>& terms) const {
  std::set<std::string> names;
  for_each_term(terms, [&](const Term& part) {
    if (needs_data(part) && !is_available(part)) names.insert(part.text);
  });
  return {names.begin(), names.end()};
}

bool StandIns::is_true_by_construction(const Axiom& axiom) const {
  const std::vector<Term>& args = axiom.args;
  bool has_stand_in = false;
  for_each_term(
      args, [&](const Term& part) { has_stand_in |= part.kind == Term::Kind::Class && terms_.contains(part.text); });
  if (!has_stand_in) return false;
  StructuralInclusion inclusion(*this);
  switch (axiom.kind) {
    case Axiom::Kind::SubClassOf: return inclusion.holds(args[0], args[1]);
    case Axiom::Kind::EquivalentTo: return inclusion.holds(args[0], args[1]) && inclusion.holds(args[1], args[0]);
    case Axiom::Kind::DisjointClasses:
      return args.size() == 2 && (inclusion.excludes(args[0], args[1]) || inclusion.excludes(args[1], args[0]));
    default: return false;
  }
}

}  // namespace ceptor::owl
