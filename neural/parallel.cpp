#include "neural/parallel.hpp"

#include <tbb/parallel_for.h>

#include <atomic>

namespace ceptor {

void for_each_index(std::size_t count, const std::function<void(std::size_t)>& task) {
  tbb::parallel_for(std::size_t{0}, count, task);
}

void for_each_index(std::size_t count, const Monitor& monitor, std::string_view activity,
                    const std::function<void(std::size_t)>& task) {
  const std::size_t stride = count / 200 + 1;
  std::atomic<std::size_t> finished = 0;
  monitor.progress(activity, 0, "");
  for_each_index(count, [&](std::size_t index) {
    task(index);
    const std::size_t done = ++finished;
    if (done % stride == 0) monitor.progress(activity, static_cast<double>(done) / static_cast<double>(count), "");
  });
}

}  // namespace ceptor
