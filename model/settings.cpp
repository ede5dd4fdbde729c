#include "model/settings.hpp"

#include <fmt/format.h>

#include <array>

#include "logic/syntax/numbers.hpp"
#include "logic/syntax/options.hpp"
#include "logic/syntax/printer.hpp"
#include "logic/theory/resolver.hpp"
#include "neural/linear_algebra.hpp"
#include "support/text.hpp"

namespace ceptor::model {
namespace {

constexpr int largest_code = 12000;

constexpr OptionSpec confidence_option{
    "confidence", OptionSpec::Kind::Number, "how sure a verdict must be, such as 95%", "95%", 0.5, 0.999999};

constexpr std::array evidence_options{
    OptionSpec{"code", OptionSpec::Kind::Choice, "how a sequence becomes a vector", "auto", 0, 0,
               "auto points pooled filters"},
    OptionSpec{"points", OptionSpec::Kind::Count, "the number of points at which a sequence is read", "4", 2, 128},
    OptionSpec{"reservoir", OptionSpec::Kind::Count, "the number of units", "", 1, 1000},
    OptionSpec{"tolerance", OptionSpec::Kind::Number, "the least share of a set that must not go unseen, such as 5%",
               "", 1e-6, statistics::greatest_tolerance},
    confidence_option,
    OptionSpec{"closed", OptionSpec::Kind::Choice, "whether every individual is of an enrolled class", "false", 0, 0,
               "true false"},
    OptionSpec{"others", OptionSpec::Kind::Word, "data of classes that are never enrolled"}};

constexpr std::array states_options{
    OptionSpec{"reservoir", OptionSpec::Kind::Count, "the number of units", "50", 1, 1000}, confidence_option};

constexpr std::array features_options{confidence_option};

constexpr std::array learn_options{
    OptionSpec{"space", OptionSpec::Kind::Word, "the space to learn in"},
    OptionSpec{"aperture", OptionSpec::Kind::Number, "how wide the conceptor opens", "", 1e-6, 1e6},
    OptionSpec{"shape", OptionSpec::Kind::Choice, "the form of the conceptor", "diagonal", 0, 0, "diagonal matrix"}};

std::vector<neural::CodeRecipe> chosen_recipes(const Options& options, bool for_sequences, std::size_t channels) {
  const Option* points = options.find("points");
  const std::string code = points != nullptr && options.find("code") == nullptr ? "points" : options.word("code");
  if (points != nullptr && code != "points") throw InputError(points->place, "`points` goes with `code: points`");
  if (code == "auto") return neural::recognition_recipes(for_sequences, channels);
  if (!for_sequences) {
    throw InputError((points != nullptr ? points : options.find("code"))->place,
                     "this option is for sequences, but the individuals are rows of a table");
  }
  if (code == "points") return {{neural::CodeRecipe::Kind::Points, 10, options.count("points")}};
  std::vector<neural::CodeRecipe> recipes = neural::default_recipes(true);
  const auto kind = code == "pooled" ? neural::CodeRecipe::Kind::Pooled : neural::CodeRecipe::Kind::Filters;
  std::erase_if(recipes, [kind](const neural::CodeRecipe& recipe) { return recipe.kind != kind; });
  return recipes;
}

std::string space_of(const Statement& statement, const Options& options, const Theory& theory) {
  std::vector<std::string> all, earlier;
  for (const auto& [name, symbol] : theory.spaces) {
    all.push_back(name);
    if (&theory.statements[symbol.statement] < &statement) earlier.push_back(name);
  }
  if (const Option* option = options.find("space")) {
    std::string name = options.word("space");
    if (theory.spaces.contains(name)) return name;
    throw InputError(option->value.place,
                     fmt::format("there is no space named {}{}", quote(name), suggestion(name, all)));
  }
  if (earlier.size() == 1) return earlier.front();
  if (all.size() == 1) return all.front();
  if (all.empty()) {
    throw InputError(statement.place, fmt::format("a conceptor is learned in a space; declare one first, as in\n"
                                                  "  space s = evidence({} by COLUMN)",
                                                  print_name(statement.as<LearnedConceptor>()->data.name)));
  }
  throw InputError(statement.place, fmt::format("there are several spaces ({}); add `with space: {}` or the like",
                                                listed(all), print_name(all.front())));
}

}  // namespace

std::vector<neural::CodeRecipe> code_recipes(const Statement& space, bool for_sequences, std::size_t channels) {
  const Options options(space, evidence_options);
  std::vector<neural::CodeRecipe> recipes = chosen_recipes(options, for_sequences, channels);
  const Option* reservoir = options.find("reservoir");
  if (reservoir == nullptr) return recipes;
  if (options.word("code") == "filters") throw InputError(reservoir->place, "`code: filters` has no reservoir");
  for (neural::CodeRecipe& recipe : recipes) {
    if (recipe.has_reservoir()) recipe.units = options.count("reservoir");
    if (recipe.units * recipe.parts > largest_code) {
      throw InputError(reservoir->place, fmt::format("`reservoir` times `points` must be at most {}", largest_code));
    }
  }
  return recipes;
}

statistics::Promise promise_of(const Statement& space) {
  const Options options(space, evidence_options);
  return {options.find("tolerance") != nullptr ? std::optional(options.number("tolerance")) : std::nullopt,
          options.number("confidence"), options.word("closed") == "true"};
}

std::optional<DataRef> background_of(const Statement& space) {
  if (space.as<SpaceDeclaration>()->kind != SpaceDeclaration::Kind::Evidence) return std::nullopt;
  const Options options(space, evidence_options);
  const Option* others = options.find("others");
  return others == nullptr ? std::nullopt : std::optional(DataRef{options.word("others"), {}, others->value.place});
}

bool is_promise_option(const Option& option) {
  return option.name == "tolerance" || option.name == "confidence" || option.name == "closed";
}

double confidence_of(const Statement& space) {
  const bool has_states = space.as<SpaceDeclaration>()->kind == SpaceDeclaration::Kind::States;
  return (has_states ? Options(space, states_options) : Options(space, features_options)).number("confidence");
}

int reservoir_units(const Statement& space) {
  if (space.as<SpaceDeclaration>()->kind == SpaceDeclaration::Kind::States) {
    return Options(space, states_options).count("reservoir");
  }
  confidence_of(space);  // Refuses any other option.
  return 0;
}

ConceptorSettings conceptor_settings(const Statement& statement, const Theory& theory) {
  const Options options(statement, learn_options);
  ConceptorSettings settings{space_of(statement, options, theory), std::nullopt, options.word("shape") == "matrix",
                             statement.place};
  if (options.find("aperture") != nullptr) settings.aperture = options.number("aperture");
  return settings;
}

neural::Conceptor given_conceptor(const Statement& statement) {
  const auto& given = std::get<GivenConceptor>(statement.form);
  Eigen::MatrixXd matrix(given.rows.size(), given.rows.front().size());
  for (Eigen::Index i = 0; i < matrix.rows(); ++i) {
    for (Eigen::Index j = 0; j < matrix.cols(); ++j) matrix(i, j) = rounded_number(given.rows[i][j]);
  }
  if (!given.is_matrix) return neural::Conceptor::from_weights(matrix.transpose());

  constexpr double tolerance = 1e-9;
  if (!((matrix - matrix.transpose()).cwiseAbs().maxCoeff() <= tolerance)) {
    throw InputError(statement.place, "a conceptor's matrix must be symmetric");
  }
  for (const double eigenvalue : neural::eigenvalues_of(matrix)) {
    if (eigenvalue >= -tolerance && eigenvalue <= 1 + tolerance) continue;
    throw InputError(statement.place,
                     fmt::format("a conceptor's eigenvalues lie in [0,1], but this matrix has {:.9g}", eigenvalue));
  }
  return neural::Conceptor::from_matrix(matrix);
}

void check_settings(const Theory& theory) {
  for (const Statement& statement : theory.statements) {
    if (const auto* space = statement.as<SpaceDeclaration>()) {
      if (space->kind == SpaceDeclaration::Kind::Evidence) {
        code_recipes(statement, true, 1);
        if (const auto others = background_of(statement))
          theory::require_declared(theory.data, others->name, "data", others->place);
      } else {
        reservoir_units(statement);
      }
    }
    if (statement.as<LearnedConceptor>() != nullptr) conceptor_settings(statement, theory);
    if (statement.as<GivenConceptor>() != nullptr) given_conceptor(statement);
  }
}

}  // namespace ceptor::model
