#include "host/python/job.hpp"

#include <fmt/core.h>
#include <nanobind/stl/string.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <deque>
#include <future>
#include <mutex>
#include <thread>

#include "fermigraph/errors.hpp"
#include "fermigraph/memory_file.hpp"
#include "fermigraph/threads.hpp"
#include "host/python/arrays.hpp"
#include "host/support/parallel.hpp"

namespace fermigraph::python {
namespace {

using namespace std::chrono_literals;

constexpr auto tick_time = 100ms;
/// How long interrupted work is given to stop, and to remove its unfinished files.
constexpr auto patience = 500ms;

/// Work that is left running must end before the library's static objects do.
void finish_before_exit(std::shared_future<void> work) {
  static std::vector<std::pair<pid_t, std::shared_future<void>>> abandoned;
  if (abandoned.empty()) {
    std::atexit([] {
      for (const auto& [process, end] : abandoned) {
        if (process == getpid()) end.wait();
      }
    });
  }
  abandoned.emplace_back(getpid(), std::move(work));
}

Execution execution_of(const Keywords& keywords) {
  Execution execution;
  keywords.read("device", execution.device);
  keywords.read("batch_bytes", execution.batch_bytes);
  keywords.read("first_gpu", execution.first_gpu);
  const auto threads = keywords.get<std::optional<std::uint64_t>>("threads");
  if (threads) execution.threads = checked_threads(*threads);
  return execution;
}

}  // namespace

struct Job::Shared {
  /// A worker's wish for the value of a user's statistic.
  struct Request {
    std::size_t function = 0;
    std::vector<Edge> edges;
    std::promise<double> answer;
  };

  std::deque<MemoryFile> files;
  std::atomic<bool> stop = false;

  std::mutex mutex;  ///< Guards the rest.
  std::condition_variable changed;
  std::string stage;
  double fraction = 0;
  std::deque<Request> requests;
  std::shared_ptr<const Network> network;
  bool done = false;

  void report(std::string_view new_stage, double new_fraction) {
    if (stop) throw Interrupted();
    const std::scoped_lock lock(mutex);
    stage = new_stage;
    fraction = new_fraction;
  }

  double ask(std::size_t function, std::span<const Edge> edges) {
    Request request{function, {edges.begin(), edges.end()}, {}};
    std::future<double> answer = request.answer.get_future();
    {
      const std::scoped_lock lock(mutex);
      if (stop) throw Interrupted();
      requests.push_back(std::move(request));
    }
    changed.notify_one();
    return answer.get();
  }

  /// Workers that wait for an answer get a broken promise.
  void interrupt() {
    const std::scoped_lock lock(mutex);
    stop = true;
    requests.clear();
  }
};

RunRecord Run::record() const {
  RunRecord record = known;
  record.total_seconds = total.seconds();
  return record;
}

Job::Job(nb::callable tick) : tick_(std::move(tick)), shared_(std::make_shared<Shared>()) {}

std::string Job::add_file(std::string_view text) {
  return shared_->files.emplace_back(text).path();
}

std::string Job::file_text(std::size_t index) const { return shared_->files.at(index).text(); }

StatisticsOptions Job::statistics(const Keywords& keywords) {
  StatisticsOptions options;
  keywords.read("statistics", options.names);
  if (keywords.choice("convention", {"networkx", "igraph"}) == 1) {
    options.convention = Convention::igraph;
  }
  if (nb::isinstance<nb::str>(keywords["groups"])) {
    keywords.read("groups", options.groups_file);
  } else {
    keywords.read("groups", options.group_count);
  }
  keywords.read("per_sample", options.per_sample);
  keywords.read("per_node", options.per_node);
  if (const nb::object custom = keywords["custom"]; !custom.is_none()) {
    for (const auto [name, function] : nb::cast<nb::dict>(custom)) {
      CustomStatistic& statistic = options.custom.emplace_back();
      convert("a statistic's name", name, statistic.name);
      statistic.value = std::bind_front(&Shared::ask, shared_, functions_.size());
      functions_.push_back(nb::borrow(function));
    }
  }
  return options;
}

std::function<void(const std::shared_ptr<const Network>&)> Job::announcer() {
  return [shared = shared_](const std::shared_ptr<const Network>& network) {
    const std::scoped_lock lock(shared->mutex);
    shared->network = network;
  };
}

void Job::execute(std::string_view stage, const Keywords& keywords, std::function<void(Run&)> work,
                  bool brief) {
  Run run{execution_of(keywords), {}, total_};
  run.known.input = keywords.get<std::filesystem::path>("input");
  run.known.output = keywords.get<std::filesystem::path>("output");
  run.known.show_curves = !keywords["statistics"].is_none();
  keywords.read("read_seconds", run.known.read_seconds);
  if (brief) {
    const nb::gil_scoped_release unlocked;
    work(run);
    return;
  }

  run.execution.progress = std::bind_front(&Shared::report, shared_);
  run.begin(stage);
  shared_->done = false;
  std::promise<void> outcome;
  const std::shared_future<void> end = outcome.get_future();
  std::thread([shared = shared_, run = std::move(run), work = std::move(work),
               outcome = std::move(outcome)]() mutable {
    // The outcome is ready only once this thread has let go of oneTBB, which a fork needs.
    try {
      run_until(shared->stop, [&] { with_threads(run.execution.threads, [&] { work(run); }); });
      outcome.set_value_at_thread_exit();
    } catch (...) {
      outcome.set_exception_at_thread_exit(std::current_exception());
    }
    const std::scoped_lock lock(shared->mutex);
    shared->done = true;
    shared->changed.notify_one();
  }).detach();

  try {
    attend();
  } catch (...) {
    shared_->interrupt();
    const bool stopped = [&] {
      const nb::gil_scoped_release unlocked;
      return end.wait_for(patience) == std::future_status::ready;
    }();
    if (!stopped) finish_before_exit(end);
    throw;
  }
  end.get();
}

/// Returns when the work is done, and throws what Python raises meanwhile.
void Job::attend() {
  Shared& s = *shared_;
  for (auto next_tick = std::chrono::steady_clock::now() + tick_time;;) {
    std::string stage;
    double fraction = 0;
    {
      const nb::gil_scoped_release unlocked;
      std::unique_lock lock(s.mutex);
      s.changed.wait_until(lock, next_tick, [&] { return s.done || !s.requests.empty(); });
      if (s.done) return;
      stage = s.stage;
      fraction = s.fraction;
    }
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    answer_request();
    if (std::chrono::steady_clock::now() < next_tick) continue;
    tick_(stage, fraction);
    next_tick = std::chrono::steady_clock::now() + tick_time;
  }
}

void Job::answer_request() {
  std::unique_lock lock(shared_->mutex);
  if (shared_->requests.empty()) return;
  Shared::Request request = std::move(shared_->requests.front());
  shared_->requests.pop_front();
  const bool news = announced_.network != shared_->network;
  announced_.network = shared_->network;
  lock.unlock();
  if (news) announced_object_ = nb::cast(announced_, nb::rv_policy::copy);
  const auto edges = std::make_shared<std::vector<Edge>>(std::move(request.edges));
  request.answer.set_value(nb::cast<double>(
      functions_.at(request.function)(edge_array(*edges, edges), announced_object_)));
}

}  // namespace fermigraph::python
