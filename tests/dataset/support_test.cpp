// What the readers need of support/: parallel loops and Unicode.
#include <atomic>
#include <thread>

#include "support/decoding.hpp"
#include "support/files.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"
#include "tests/dataset/views.hpp"

using namespace ceptor;
using namespace ceptor::testing;

TEST_CASE("A parallel loop throws the error of its lowest index, after all tasks before it") {
  for (const int threads : {1, 4}) {
    std::atomic<int> before = 0;
    const auto task = [&](std::size_t index) {
      if (index >= 400) throw InputError(std::to_string(index));
      std::this_thread::yield();
      ++before;
    };
    CHECK(error_of([&] { run_with_threads(threads, [&] { for_each_index(1000, task); }); }) == "400");
    CHECK(before == 400);
  }
}

TEST_CASE("With a limit of one thread, all work is the caller's") {
  std::vector<std::thread::id> ids(1000);
  run_with_threads(1,
                   [&] { for_each_index(ids.size(), [&](std::size_t at) { ids[at] = std::this_thread::get_id(); }); });
  CHECK(std::ranges::count(ids, std::this_thread::get_id()) == 1000);
}

TEST_CASE("Loops and readers stop when they are asked to") {
  std::stop_source source;
  Monitor monitor;
  monitor.stop = source.get_token();
  monitor.progress = [&](std::string_view, double done, std::string_view) {
    if (done > 0) source.request_stop();
  };
  CHECK_THROWS_AS(for_each_index(100'000, monitor, "", [](std::size_t) {}), Cancelled);
  CHECK_THROWS_AS(parse_dataset("a\n1\n", "t.csv", {}, monitor), Cancelled);
  CHECK_THROWS_AS(parse_dataset("@data\n1\n", "t.ts", {}, monitor), Cancelled);
}

TEST_CASE("Width and case are Unicode's") {
  CHECK(display_width("猫e\u0301\t") == 4);
  CHECK(display_width("猫猫") == 4);
  CHECK(code_point_count("猫猫") == 2);
  CHECK(lower_case("GRÖSSE Ωx\xFF") == "grösse ωx\xFF");
  CHECK(numbers_of(parse_dataset("Äpfel,b\n1,2\n", "t.csv"), "äpfel") == Numbers{1});
}

TEST_CASE("Bytes that are no UTF-8 are found wherever they lie, and a letter may span a cut") {
  for (const std::string& bad :
       {std::string(1, '\0'), std::string("\xC0\x80"), std::string("\xED\xA0\x80"), std::string("\xE2\x82")}) {
    for (const std::size_t at : {0, 63, 64, 130})
      CHECK(utf8_length(std::string(at, 'a') + bad + std::string(70, 'b')) == at);
  }
  const std::string long_line(4 * 1024 * 1024 - 1, 'a');
  const Scratch scratch;
  CHECK(DecodedFile(scratch.write("t", long_line + "😀"), {}, {}).text().ends_with("😀"));
  CHECK_CONTAINS(error_of([&] { DecodedFile(scratch.write("t", long_line + "\n\n\xE9"), {}, {}).text(); }),
                 "t:3: this is not UTF-8");
}
