#include "cli/commands.hpp"

#include <fmt/format.h>

#include <map>

#include "support/files.hpp"
#include "support/text.hpp"

namespace ceptor::cli {
namespace {

using report::Format;
using report::render;
using report::status_of;

class Invocation {
 public:
  Invocation(const Arguments& arguments, const Monitor& monitor, bool has_colour)
      : arguments_(arguments), monitor_(monitor), options_{arguments.format, has_colour} {
    read_.assign(arguments.files.begin(), arguments.files.end());
    if (arguments.command != "learn") read_.emplace_back(arguments.model);
    for (const NamedPath& data : arguments.data) read_.push_back(data.path);
  }

  /// A slip such as `ceptor discover t.cpt -o t.cpt` must not cost an input.
  void protect_inputs() const {
    refuse_to_overwrite(arguments_.output, read_);
    refuse_to_overwrite(arguments_.proof, read_);
  }

  /// One session for each theory, so that a batch learns only what its data changes.
  Outcome check() {
    const std::vector<NamedPaths> rounds = data_rounds(arguments_);
    const std::size_t count = arguments_.files.size() * rounds.size();
    std::vector<report::CheckRun> runs;
    for (const std::string& theory : arguments_.files) {
      std::optional<Session> session;
      NamedPaths bound;
      for (const NamedPaths& round : rounds) {
        report::CheckRun run{.theory = theory, .data = round};
        if (count > 1)
          monitor_.progress(run.title(), static_cast<double>(runs.size()) / static_cast<double>(count), {});
        try {
          if (!session) {
            session = open(theory, round);
            bound = round;
          }
          for (const auto& [name, path] : round) {
            if (std::exchange(bound[name], path) != path) session->bind(name, path);
          }
          run.result =
              session->check({.is_crisp = arguments_.crisp, .wants_pictures = options_.format == Format::Html});
        } catch (const InputError& error) {
          if (count == 1 && options_.format != Format::Junit) throw;
          run.error = error.what();
          monitor_.note(run.error);
        }
        runs.push_back(std::move(run));
      }
    }
    return {render(runs, options_), status_of(runs)};
  }

  Outcome eval() {
    Session session = open_only();
    if (!arguments_.against.empty()) {
      return {render(session.evaluate_against(arguments_.subject, arguments_.against, arguments_.threshold), options_)};
    }
    return {
        std::visit([&](const auto& result) { return render(result, options_); }, session.evaluate(arguments_.subject))};
  }

  Outcome classify() { return {render(open_only().classify(arguments_.subject, arguments_.space), options_)}; }

  /// Here `-o` names the model, and the session guards it: it may replace the model that it started from.
  Outcome learn() {
    Session session = open_only();
    read_.clear();
    std::vector<Addition> additions;
    additions.reserve(arguments_.additions.size());
    for (const NamedPath& addition : arguments_.additions) additions.push_back({addition.name, addition.path});
    session.enrol(additions);
    return {render(session.learn(arguments_.output), options_)};
  }

  Outcome discover() {
    const std::vector<DiscoveredAxiom> axioms = open_only().discover();
    if (axioms.empty()) {
      monitor_.note(
          "nothing was found; `discover` compares conceptors that were learned in an evidence space, or given");
    }
    return {render(axioms, arguments_.files.front(), options_)};
  }

  Outcome prove() {
    if (arguments_.files.empty() && arguments_.laws.empty()) {
      throw InputError("`prove` needs a file, or a law as in -e 'A & B <= A'\nSee `ceptor prove --help`.");
    }
    const ProveOptions options{class_named(arguments_.over), arguments_.timeout.value_or(default_proof_seconds),
                               arguments_.seed, monitor_, arguments_.threads};
    report::ProveRun run{prove_laws(arguments_.laws, options)};
    for (const std::string& theory : arguments_.files) {
      try {
        for (ProveResult& result : open(theory, {}).prove(options)) run.results.push_back(std::move(result));
      } catch (const InputError& error) {
        if (arguments_.files.size() == 1 && arguments_.laws.empty() && options_.format != Format::Junit) throw;
        monitor_.note(error.what());
        run.bad_files.push_back({theory, error.what()});
      }
    }
    // A run that could not read its input must not replace the proofs of one that could.
    if (!arguments_.proof.empty() && run.bad_files.empty()) save_proofs(run.results);
    return {render(run, options_), status_of(run)};
  }

  Outcome verify() {
    const std::vector<ReplayedProof> replays = ceptor::verify(
        arguments_.files.front(), arguments_.timeout.value_or(default_replay_seconds), monitor_, arguments_.threads);
    return {render(replays, options_), status_of(replays)};
  }

  Outcome simplify() { return {render(ceptor::simplify(arguments_.subject, arguments_.steps), options_)}; }

  Outcome reason() {
    const Reasoning reasoning = open_only().reason(class_named(arguments_.over).value_or(ConceptorClass::Hard),
                                                   arguments_.timeout.value_or(default_reasoning_seconds));
    return {render(reasoning, options_), status_of(reasoning)};
  }

 private:
  Session open(const std::string& theory, const NamedPaths& data) {
    Session session(
        {theory, {data.begin(), data.end()}, arguments_.model, arguments_.seed, monitor_, arguments_.threads});
    for (std::filesystem::path& file : session.files()) read_.push_back(std::move(file));
    return session;
  }

  /// For commands that take no batch.
  Session open_only() {
    const std::vector<NamedPaths> rounds = data_rounds(arguments_);
    if (rounds.size() != 1) {
      throw InputError(
          fmt::format("`{}` takes one path for each --data name; `check` runs batches", arguments_.command));
    }
    return open(arguments_.files.front(), rounds.front());
  }

  void save_proofs(const std::vector<ProveResult>& results) const {
    protect_inputs();
    write_file(arguments_.proof, proof_file(results));
    std::vector<std::string> unsaved;
    for (const ProveResult& result : results) {
      if (result.is_proved() && !result.proof) unsaved.push_back(quote(result.statement.name));
    }
    if (unsaved.empty()) return;
    monitor_.note(fmt::format("no proof is saved for {}: a file of proofs speaks of weights alone", listed(unsaved)));
  }

  const Arguments& arguments_;
  const Monitor& monitor_;
  report::Options options_;
  std::vector<std::filesystem::path> read_;  ///< The files that the run is known to read, so far.
};

}  // namespace

Outcome run_command(const Arguments& arguments, const Monitor& monitor, bool has_colour) {
  const std::map<std::string, Outcome (Invocation::*)()> commands{
      {"check", &Invocation::check},   {"eval", &Invocation::eval},         {"classify", &Invocation::classify},
      {"learn", &Invocation::learn},   {"discover", &Invocation::discover}, {"prove", &Invocation::prove},
      {"verify", &Invocation::verify}, {"simplify", &Invocation::simplify}, {"reason", &Invocation::reason}};
  Invocation invocation(arguments, monitor, has_colour);
  invocation.protect_inputs();
  Outcome outcome = (invocation.*commands.at(arguments.command))();
  invocation.protect_inputs();  // Now with the files that the theories name.
  return outcome;
}

}  // namespace ceptor::cli
