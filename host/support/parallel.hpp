// The few ways in which this library uses threads. oneTBB stays behind this header.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace fermigraph {

/// The value of `--threads`, which must be in range.
unsigned checked_threads(std::uint64_t threads);

/// Runs `job` with at most `threads` threads, or with every core if that is 0.
void with_threads(unsigned threads, const std::function<void()>& job);

/// The number of threads that the current job may use.
std::size_t thread_count();

/// Throws `Interrupted` if the job has been told to stop. `parallel_for` calls it before each body.
void heed_stop();

/// Calls `body(i)` for each i below `count`, in any order.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body);

/// Like `parallel_for`, calling `body(worker, i)`. No two calls with the same `worker`, which is
/// below `workers`, overlap; so it can index scratch memory.
void parallel_for(std::size_t count, std::size_t workers,
                  const std::function<void(std::size_t, std::size_t)>& body);

struct IndexRange {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] std::size_t size() const { return end - begin; }
};

/// One of `parts` nearly equal, consecutive parts of the indices below `count`.
inline IndexRange part_of(std::size_t count, std::size_t parts, std::size_t part) {
  return {count * part / parts, count * (part + 1) / parts};
}

template <class Integer>
constexpr Integer divide_up(Integer a, Integer b) {
  return (a + b - 1) / b;
}

}  // namespace fermigraph
