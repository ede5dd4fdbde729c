#include "report/recognition.hpp"

#include <fmt/format.h>

#include <map>

#include "support/text.hpp"

namespace ceptor::report {

std::string describe(const Recognition& recognition) {
  std::multimap<std::size_t, std::string, std::greater<>> mistakes;
  for (std::size_t a = 0; a < recognition.classes.size(); ++a) {
    for (std::size_t b = 0; b < recognition.classes.size(); ++b) {
      const std::size_t count = recognition.confusion[a][b];
      if (a == b || count == 0) continue;
      mistakes.emplace(count, fmt::format("{} as {} ({})", shorten(recognition.classes[a]),
                                          shorten(recognition.classes[b]), with_commas(count)));
    }
  }
  std::vector<std::string> confused;
  for (const auto& mistake : mistakes) confused.push_back(mistake.second);
  const std::size_t total = recognition.total();
  if (total == 0)
    return fmt::format("Space {}: no class has two units, so its recognition is not known.", recognition.space);
  return fmt::format("Space {}: {} of {} recognised when left out{}, in {} ({}chance{} {:.0f}%){}.", recognition.space,
                     with_commas(total - recognition.errors()), counted(total, "training individual"),
                     recognition.leaves_groups_out ? " with their groups" : "",
                     counted(recognition.classes.size(), "class", "classes"),
                     recognition.is_above_chance ? "" : "no better than ",
                     recognition.is_above_chance ? " is" : ", which is", 100 * recognition.chance,
                     confused.empty() ? "" : "; confused: " + listed(confused, 3));
}

Json recognition_json(const Recognition& recognition) {
  return {{"space", recognition.space},
          {"total", recognition.total()},
          {"errors", recognition.errors()},
          {"chance", recognition.chance},
          {"above_chance", recognition.is_above_chance},
          {"by_group", recognition.leaves_groups_out},
          {"classes", recognition.classes},
          {"confusion", recognition.confusion}};
}

}  // namespace ceptor::report
