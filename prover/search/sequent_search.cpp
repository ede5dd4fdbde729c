#include "prover/search/sequent_search.hpp"

#include <algorithm>

#include "prover/checker/inferences.hpp"
#include "prover/core/formula.hpp"
#include "prover/exact/algebra.hpp"
#include "prover/exact/evaluation.hpp"
#include "prover/search/existence.hpp"
#include "prover/solver/solver.hpp"

namespace ceptor::prover {
namespace {

constexpr int brief_budget = 400, long_budget = 8000;
constexpr std::size_t brief_algebra_work = 20'000;
constexpr int singular_trials = 400;
/// Random points seldom meet this many.
constexpr std::size_t many_hypotheses = 6;

}  // namespace

SequentSearch::SequentSearch(Sequent sequent, NormalTerms& terms, ConceptorClass over, Random& random,
                             const Deadline& deadline)
    : sequent_(std::move(sequent)),
      terms_(terms),
      over_(over),
      random_(random),
      deadline_(deadline),
      last_resorts_(terms, over, random, deadline) {
  if (sequent_.conclusions.empty()) sequent_.conclusions.push_back(falsum());
  for (const Expr& formula : sequent_.conclusions) conclusions_.push_back({&formula});
}

void SequentSearch::advance(SearchPhase phase) {
  bool has_atoms_alone = true;
  for (Conclusion& conclusion : conclusions_) {
    const bool is_atom = conclusion.formula->op == Op::Order;
    has_atoms_alone = has_atoms_alone && is_atom;
    if (proof_ || conclusion.witness) continue;
    if (is_atom) advance_atom(conclusion, phase);
    if (!is_atom && phase == SearchPhase::Calculus) proof_ = derive_existence(*conclusion.formula, terms_, deriver());
  }
  if (proof_) return;
  if (has_atoms_alone) return gather_witnesses();
  if (phase != SearchPhase::Z3) return;
  // More matrices than diagonal ones can meet an `exists`, except in one dimension.
  const std::optional<Valuation> witness = ask_z3(sequent_, deadline_);
  if (witness && over_ == ConceptorClass::Matrix && witness->dimension > 1) {
    reason_ = "it fails for diagonal conceptors, but quantifiers over matrices are not decided";
  } else if (witness) {
    witnesses_ = {*witness};
  }
}

void SequentSearch::advance_atom(Conclusion& conclusion, SearchPhase phase) {
  const Expr& atom = *conclusion.formula;
  std::optional<Valuation>& witness = conclusion.witness;
  const bool is_hard = over_ == ConceptorClass::Hard, is_matrix = over_ == ConceptorClass::Matrix;
  const auto algebra = [&](std::size_t work) {
    return [this, work](const Inequality& goal) { return last_resorts_.by_algebra(goal, work); };
  };
  if (is_hard && phase > SearchPhase::Algebra && phase != SearchPhase::Z3) return;
  switch (phase) {
    case SearchPhase::Rewriting:
      if (const Inequality sides = terms_.inequalities(atom)[0]; sides.lower == sides.upper) {
        proof_ = {{.formula = atom, .by = Inference::Rewriting, .rules = terms_.rules_used(atom)}};
      }
      return;
    case SearchPhase::Sampling: witness = refuter(conclusion).by_sampling(is_hard); return;
    case SearchPhase::Calculus: return derive(atom, brief_budget);
    case SearchPhase::Algebra: return derive(atom, brief_budget / 10, algebra(brief_algebra_work));
    case SearchPhase::Climbing: witness = refuter(conclusion).by_climbing(); return;
    case SearchPhase::HardModels:
      if (sequent_.hypotheses.size() < many_hypotheses) return;
      witness = falsify(implies(sequent_.hypotheses, atom), ConceptorClass::Hard, deadline_);
      return;
    case SearchPhase::Matrices:
      if (is_matrix) witness = refuter(conclusion).by_climbing_matrices();
      if (is_matrix && !witness) witness = refuter(conclusion).by_singular_matrices(singular_trials);
      return;
    case SearchPhase::BriefZ3:
      return derive(atom, brief_budget / 10,
                    [this](const Inequality& goal) { return last_resorts_.by_z3(goal, deriver().hypotheses()); });
    case SearchPhase::Harder:
      derive(atom, long_budget);
      if (!proof_) derive(atom, brief_budget / 100, algebra(most_algebra_work / 4));
      return;
    case SearchPhase::Z3: break;
  }
  const auto open = std::count_if(&conclusion, &conclusions_.back() + 1, [](const auto& c) { return !c.witness; });
  witness = ask_z3({sequent_.hypotheses, {atom}}, deadline_.share(1.0 / static_cast<double>(open)));
}

void SequentSearch::derive(const Expr& atom, int budget, const Deriver::LastResort& last_resort) {
  std::vector<Derived> derivations;
  for (const Inequality& goal : terms_.inequalities(atom)) {
    if (!derivations.emplace_back(deriver().derive(goal, budget, last_resort))) return;
  }
  CaseWriter writer(terms_);
  const std::size_t last = writer.add_atom(atom, derivations);
  proof_ = writer.steps();
  proof_->resize(last + 1);
}

/// Leaves a proof or a reason, or returns a witness.
std::optional<Valuation> SequentSearch::ask_z3(const Sequent& part, const Deadline& deadline) try {
  if (std::optional<Valuation> witness = falsify(part.formula(), over_, deadline)) return witness;
  ProofStep last{chain(Op::Or, part.conclusions), Inference::Z3};
  if (over_ == ConceptorClass::Matrix && !carries_over_to_matrices({part.hypotheses, last.formula})) {
    reason_ =
        "no proof and no counterexample was found for matrices; the part that is open holds for diagonal conceptors";
    return std::nullopt;
  }
  CaseWriter writer(terms_);
  for (const Expr& hypothesis : part.hypotheses) last.from.push_back(writer.add_hypothesis(hypothesis));
  writer.add(std::move(last));
  proof_ = writer.steps();
  return std::nullopt;
} catch (const GaveUp& limit) {
  reason_ = limit.what();
  return std::nullopt;
}

void SequentSearch::gather_witnesses() {
  if (!std::all_of(conclusions_.begin(), conclusions_.end(), [](const auto& c) { return c.witness.has_value(); }))
    return;
  const std::set<std::string> names = unknowns(sequent_.formula());
  const Deadline polishing = deadline_.share(0.2);
  const auto filled = [&](const Valuation& witness) { return direct_sum({witness}, names, witness.is_matrix); };

  // One witness may break several conclusions, so the one that breaks the most of those left is taken next.
  std::vector<std::vector<bool>> breaks;
  for (Conclusion& conclusion : conclusions_) {
    const Fails fails = [&](const Valuation& valuation) {
      return !polishing.has_passed() && refuter(conclusion).fails_at(valuation);
    };
    conclusion.witness = filled(simplified_witness(*conclusion.witness, fails));
    std::vector<bool>& broken = breaks.emplace_back();
    for (const Conclusion& other : conclusions_) {
      const Valuation& witness = *conclusion.witness;
      broken.push_back(&other == &conclusion ||
                       (witness.is_rational() && !holds_at(*other.formula, witness, deadline_)));
    }
  }
  const auto gain = [](const std::vector<bool>& broken) { return std::count(broken.begin(), broken.end(), true); };
  for (;;) {
    const auto best =
        std::max_element(breaks.begin(), breaks.end(), [&](auto& a, auto& b) { return gain(a) < gain(b); });
    if (gain(*best) == 0) return;
    witnesses_.push_back(*conclusions_[best - breaks.begin()].witness);
    const std::vector<bool> done = *best;
    for (std::vector<bool>& broken : breaks) {
      for (std::size_t i = 0; i < done.size(); ++i) broken[i] = broken[i] && !done[i];
    }
  }
}

Refuter& SequentSearch::refuter(Conclusion& conclusion) {
  if (!conclusion.refuter) {
    conclusion.refuter =
        std::make_unique<Refuter>(terms_, sequent_.hypotheses, *conclusion.formula, random_, deadline_);
  }
  return *conclusion.refuter;
}

Deriver& SequentSearch::deriver() {
  if (!deriver_) deriver_ = std::make_unique<Deriver>(terms_, sequent_.hypotheses, random_, deadline_);
  return *deriver_;
}

}  // namespace ceptor::prover
