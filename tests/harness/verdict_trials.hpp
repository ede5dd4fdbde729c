// Random trials of verdicts whose truth is known and hidden from the program. Tests and benchmarks share them.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "ceptor/session.hpp"
#include "support/random.hpp"

namespace ceptor::testing {

struct Item {
  int label = 0;
  std::string group;  ///< Empty if it is independent.
  std::vector<double> values;
};

struct Population {
  std::vector<Item> items;
  std::size_t channels = 0;  ///< Of sequences; 0 for rows.
};

struct Outcomes {
  std::size_t right = 0, wrong = 0, undecided = 0;

  double total() const { return static_cast<double>(right + wrong + undecided); }
  void add(const Outcomes& other) { *this = {right + other.right, wrong + other.wrong, undecided + other.undecided}; }
};

struct TrialCounts {
  Outcomes plain;      ///< Of closed sets of whole classes.
  Outcomes minority;   ///< Of "the set lies within its other classes", where one class makes up 5% of a closed set.
  Outcomes covered;    ///< The same of an open set without strangers.
  Outcomes strangers;  ///< Of false statements about open sets that are all, or a quarter, strangers.
};

class VerdictTrials {
 public:
  VerdictTrials(const Population& population, std::uint64_t seed) : population_(population), random_(seed, "trials") {}

  /// Enrols half of the units, and asks about eight sets of the rest, each with and without a minority.
  void run_closed() {
    split(-1);
    for (int i = 0; i < 8; ++i) {
      std::vector<int> classes = shuffled(field_classes());
      const auto count = static_cast<std::ptrdiff_t>(1 + random_.index(std::min<std::size_t>(4, classes.size() - 1)));
      const std::vector<int> main(classes.begin(), classes.begin() + count);
      const int other = classes.back(), large = std::ranges::max(main, {}, [&](int k) { return field_[k].size(); });
      const std::string plain = add_set(units_of(main)), mixed = add_set(mix(units_of(main), field_[other], 0.05));
      std::erase(classes, large);
      ask(counts.plain, true, "{} <= {}", plain, join(main));
      ask(counts.plain, false, "{} <= {}", plain, join(classes));
      for (const int k : {large, other}) {
        ask(counts.plain, k == large, "{} <= {}", join({k}), plain);
        ask(counts.plain, k != large, "{} & {} <= 0", join({k}), plain);
      }
      ask(counts.minority, false, "{} <= {}", mixed, join(main));
    }
    check("closed: true");
  }

  /// The same with a class that is never enrolled.
  void run_open(int stranger, const std::string& tolerance = "5%") {
    split(stranger);
    const Units strangers = std::move(field_.extract(stranger).mapped());
    const std::string alone = add_set(strangers);
    for (const int k : field_classes()) ask(counts.strangers, false, "{} <= {}", join({k}), alone);
    ask(counts.strangers, false, "{} <= {}", alone, join(field_classes()));
    for (int i = 0; i < 4; ++i) {
      std::vector<int> main = shuffled(field_classes());
      main.resize(1 + random_.index(std::min<std::size_t>(3, main.size())));
      ask(counts.covered, true, "{} <= {}", add_set(units_of(main)), join(main));
      ask(counts.strangers, false, "{} <= {}", add_set(mix(units_of(main), strangers, 0.25)), join(main));
    }
    check("tolerance: " + tolerance);
  }

  TrialCounts counts;

 private:
  using Unit = std::vector<const Item*>;
  using Units = std::vector<Unit>;

  template <class T>
  std::vector<T> shuffled(std::vector<T> values) {
    for (std::size_t i = values.size(); i > 1; --i) std::swap(values[i - 1], values[random_.index(i)]);
    return values;
  }

  /// No group is in both halves. Where groups cross classes, the field's units are rows.
  void split(int never_enrolled) {
    std::map<std::string, Unit> groups;
    for (const Item& item : population_.items)
      groups[item.group.empty() ? std::to_string(groups.size()) : item.group].push_back(&item);
    const bool are_pure = std::ranges::all_of(groups, [](const auto& group) {
      return std::ranges::count(group.second, group.second[0]->label, &Item::label) == std::ssize(group.second);
    });
    std::map<int, Units> strata;
    for (const auto& [name, unit] : groups) strata[are_pure ? unit[0]->label : 0].push_back(unit);
    known_.clear();
    field_.clear();
    for (const auto& [label, units] : strata) {
      for (std::size_t i = 0; const Unit& unit : shuffled(units)) {
        const bool is_known = i++ >= units.size() / 2;
        if (!is_known && are_pure) field_[label].push_back(unit);
        for (const Item* item : unit) {
          if (is_known && item->label != never_enrolled) known_.emplace_back(join({item->label}), item);
          if (!is_known && !are_pure) field_[item->label].push_back({item});
        }
      }
    }
  }

  std::vector<int> field_classes() const {
    std::vector<int> classes;
    for (const auto& [k, units] : field_) classes.push_back(k);
    return classes;
  }

  Units units_of(const std::vector<int>& classes) {
    Units units;
    for (const int k : classes) units.insert(units.end(), field_[k].begin(), field_[k].end());
    return units;
  }

  /// With at least this share of the others.
  Units mix(const Units& main, const Units& others, double share) {
    Units mixed = shuffled(main), added = shuffled(others);
    mixed.resize(std::clamp<std::size_t>(std::floor(added.size() * (1 - share) / share), 1, mixed.size()));
    added.resize(std::min<std::size_t>(added.size(), std::ceil(mixed.size() * share / (1 - share))));
    mixed.insert(mixed.end(), added.begin(), added.end());
    return mixed;
  }

  static std::string join(const std::vector<int>& classes) { return fmt::format("k{}", fmt::join(classes, " | k")); }

  /// Its individuals are labelled with its name, never with their class.
  std::string add_set(const Units& units) {
    std::string name = fmt::format("set{}", sets_.size());
    for (const Unit& unit : units) {
      for (const Item* item : unit) sets_.emplace_back(name, item);
    }
    return name;
  }

  void ask(Outcomes& outcomes, bool is_true, std::string_view form, const std::string& left, const std::string& right) {
    axioms_ += fmt::format("axiom a{}: {}\n", questions_.size(), fmt::format(fmt::runtime(form), left, right));
    questions_.emplace_back(&outcomes, is_true);
  }

  using Labelled = std::vector<std::pair<std::string, const Item*>>;

  Table table(const Labelled& individuals) const {
    std::vector<std::string> labels, groups;
    std::vector<std::vector<double>> values;
    for (const auto& [label, item] : individuals) {
      labels.push_back(label);
      groups.push_back(item->group);
      values.push_back(item->values);
    }
    Table made;
    made.add("label", labels).add("unit", groups);
    if (population_.channels > 0) return made.set_sequences(values, population_.channels);
    for (std::size_t feature = 0; feature < values[0].size(); ++feature) {
      std::vector<double> column;
      column.reserve(values.size());
      for (const std::vector<double>& row : values) column.push_back(row[feature]);
      made.add(fmt::format("f{}", feature), column);
    }
    return made;
  }

  void check(const std::string& options) {
    const std::string with = population_.channels > 0          ? ""
                             : known_[0].second->group.empty() ? " with features: \"f*\""
                                                               : " with features: \"f*\", group: unit";
    const std::string text = fmt::format(
        "data known{0}\ndata field{0}\nspace s = evidence(known by label) with {1}\n"
        "conceptors = learn(known by label)\nconceptors = learn(field by label)\n{2}",
        with, options, axioms_);
    const CheckResult result =
        Session({.data = {{"known", table(known_)}, {"field", table(sets_)}}, .text = text}).check();
    for (std::size_t i = 0; const auto& [outcomes, is_true] : questions_) {
      const Verdict verdict = result.findings[i++].verdict;
      ++(verdict == Verdict::Undecided            ? outcomes->undecided
         : (verdict == Verdict::Holds) == is_true ? outcomes->right
                                                  : outcomes->wrong);
    }
    sets_.clear();
    questions_.clear();
    axioms_.clear();
  }

  const Population& population_;
  Random random_;
  Labelled known_, sets_;
  std::map<int, Units> field_;
  std::string axioms_;
  std::vector<std::pair<Outcomes*, bool>> questions_;
};

/// Class k is a unit normal cloud, moved by `distance` along axis k. Rows of a group share a further normal offset.
inline Population overlapping_clouds(int classes, double distance, int groups_per_class, int group_size,
                                     std::uint64_t seed) {
  Random random(seed, "overlapping clouds");
  const double offset_share = group_size > 1 ? std::sqrt(0.5) : 0;
  Population population;
  for (int group = 0; group < classes * groups_per_class; ++group) {
    std::vector<double> centre(classes + 1);
    for (double& value : centre) value = offset_share * random.normal();
    centre[group % classes] += distance;
    for (int i = 0; i < group_size; ++i) {
      Item& item =
          population.items.emplace_back(Item{group % classes, group_size > 1 ? fmt::format("g{}", group) : "", centre});
      for (double& value : item.values) value += std::sqrt(1 - offset_share * offset_share) * random.normal();
    }
  }
  return population;
}

}  // namespace ceptor::testing
