// How Python calls the library: without the GIL, stopping on Ctrl-C, and with errors as Python's own.
#pragma once

#include <nanobind/nanobind.h>

#include <chrono>
#include <future>
#include <stop_token>
#include <string_view>

#include "ceptor/monitor.hpp"

namespace ceptor::python {

namespace nb = nanobind;

inline constexpr std::chrono::milliseconds signal_interval{20};

/// Bytes that are no UTF-8, as in a file's name, become U+FFFD.
nb::str text_of(std::string_view text);

/// Sends notes to the logger "ceptor".
Monitor logging_monitor(const std::stop_source& stop);

/// Makes the C++ `InputError` raise `ceptor.InputError`.
void translate_errors();
/// The other way, for an error of Python code that the library called. Any other kind is thrown as it is.
[[noreturn]] void rethrow_as_input_error(nb::python_error& error);

/// Calls `is_ready`, which should block for `signal_interval`, until it is. Throws what a signal's handler raises.
template <class IsReady>
void wait_for_or_signal(const IsReady& is_ready) {
  while (true) {
    {
      const nb::gil_scoped_release released;
      if (is_ready()) return;
    }
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
  }
}

/// Python handles signals only on its main thread, so the work runs on another while this one watches.
/// After a signal, it stops the work and waits for its end.
template <class Work>
auto run_interruptibly(std::stop_source& stop, const Work& work) {
  auto result = std::async(std::launch::async, std::cref(work));
  try {
    wait_for_or_signal([&] { return result.wait_for(signal_interval) == std::future_status::ready; });
  } catch (const nb::python_error&) {
    const nb::gil_scoped_release released;
    stop.request_stop();
    result.wait();
    throw;
  }
  return result.get();
}

/// For work that needs no session. It is given its monitor.
template <class Work>
auto run_monitored(const Work& work) {
  std::stop_source stop;
  return run_interruptibly(stop, [&] { return work(logging_monitor(stop)); });
}

}  // namespace ceptor::python
