#include "host/support/parallel.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <new>
#include <optional>
#include <utility>

#include "fermigraph/errors.hpp"
#include "fermigraph/threads.hpp"

namespace fermigraph {
namespace {

/// Gives this thread a job's stop flag, for as long as it works on that job.
class Heeding {
 public:
  explicit Heeding(const std::atomic<bool>* stop) : outer_(std::exchange(flag, stop)) {}
  Heeding(const Heeding&) = delete;
  Heeding& operator=(const Heeding&) = delete;
  ~Heeding() { flag = outer_; }

  static inline thread_local const std::atomic<bool>* flag = nullptr;

 private:
  const std::atomic<bool>* outer_;
};

}  // namespace

void run_until(const std::atomic<bool>& stop, const std::function<void()>& job) {
  const Heeding heeding(&stop);
  job();
}

void heed_stop() {
  if (Heeding::flag != nullptr && *Heeding::flag) throw Interrupted();
}

void release_threads() {
  tbb::task_scheduler_handle scheduler{tbb::attach()};
  tbb::finalize(scheduler, std::nothrow);
}

unsigned checked_threads(std::uint64_t threads) {
  constexpr unsigned most = 4096;
  if (threads < 1 || threads > most) {
    throw InputError(fmt::format("--threads is {}; use 1 to {}", threads, most));
  }
  return static_cast<unsigned>(threads);
}

void with_threads(unsigned threads, const std::function<void()>& job) {
  if (threads == 0 || threads == thread_count()) {
    job();
    return;
  }
  // oneTBB starts no more threads than there are cores, unless it is told to.
  std::optional<tbb::global_control> more;
  if (std::cmp_greater(threads, tbb::info::default_concurrency())) {
    more.emplace(tbb::global_control::max_allowed_parallelism, threads);
  }
  tbb::task_arena(static_cast<int>(threads)).execute(job);
}

std::size_t thread_count() { return tbb::this_task_arena::max_concurrency(); }

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
  parallel_for(count, thread_count(), [&](std::size_t /*worker*/, std::size_t i) { body(i); });
}

void parallel_for(std::size_t count, std::size_t workers,
                  const std::function<void(std::size_t, std::size_t)>& body) {
  std::atomic<std::size_t> next = 0;
  const std::atomic<bool>* const stop = Heeding::flag;
  const auto work = [&](std::size_t worker) {
    const Heeding heeding(stop);
    try {
      for (std::size_t i = next++; i < count; i = next++) {
        heed_stop();
        body(worker, i);
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  workers = std::min(workers, count);
  if (workers <= 1) {
    work(0);
  } else {
    tbb::parallel_for(std::size_t{0}, workers, work, tbb::simple_partitioner());
  }
}

}  // namespace fermigraph
