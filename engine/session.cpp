#include "ceptor/session.hpp"

#include "engine/call.hpp"
#include "engine/commands.hpp"
#include "support/files.hpp"

namespace ceptor {
namespace {

template <class Command, class... Arguments>
auto run_command(engine::SessionState& state, const Command& command, const Arguments&... arguments) {
  return engine::run_call(state.inputs().threads, state.monitor(), [&] { return command(state, arguments...); });
}

}  // namespace

Session::Session(Inputs inputs) : state_(std::make_unique<engine::SessionState>(std::move(inputs))) {}
Session::Session(Session&&) noexcept = default;
Session& Session::operator=(Session&&) noexcept = default;
Session::~Session() = default;

void Session::bind(const std::string& name, DataSource source) { state_->bind(name, std::move(source)); }

void Session::set_monitor(Monitor monitor) { state_->set_monitor(std::move(monitor)); }

std::vector<std::filesystem::path> Session::files() const {
  std::vector<std::filesystem::path> all = state_->sources();
  if (!state_->inputs().model.empty()) all.push_back(state_->inputs().model);
  return all;
}

CheckResult Session::check(const CheckOptions& options) { return run_command(*state_, engine::check, options); }

std::variant<Degree, Listing> Session::evaluate(const std::string& query) {
  return run_command(*state_, engine::evaluate, query);
}

Score Session::evaluate_against(const std::string& query, const std::string& truth, double threshold) {
  return run_command(*state_, engine::evaluate_against, query, truth, threshold);
}

ClassifyReport Session::classify(const std::string& data, const std::string& space) {
  return run_command(*state_, engine::classify, data, space);
}

std::vector<DiscoveredAxiom> Session::discover() { return run_command(*state_, engine::discover); }

LearnReport Session::learn() { return run_command(*state_, engine::learn); }

LearnReport Session::learn(const std::filesystem::path& output) {
  refuse_to_overwrite(output, state_->sources());
  LearnReport report = learn();
  write_file(output, std::exchange(report.model, {}));
  report.file = output;
  return report;
}

void Session::enrol(const std::vector<Addition>& additions) {
  state_->monitor().check();
  run_with_threads(state_->inputs().threads, [&] { state_->enrol(additions); });
}

std::vector<ProveResult> Session::prove(const ProveOptions& options) {
  return run_command(*state_, [&](engine::SessionState& state) {
    return engine::prove(state.theory(), {options.over, options.seconds, state.inputs().seed, state.monitor()});
  });
}

Reasoning Session::reason(ConceptorClass over, double seconds) {
  engine::require_time_limit(seconds);
  return run_command(*state_, engine::reason, over, seconds);
}

void refuse_to_overwrite(const std::filesystem::path& output, const std::vector<std::filesystem::path>& inputs) {
  for (const std::filesystem::path& input : inputs) {
    std::error_code is_absent;
    if (std::filesystem::equivalent(input, output, is_absent)) {
      throw InputError(output, "this is one of the inputs, so it is not overwritten");
    }
  }
}

}  // namespace ceptor
