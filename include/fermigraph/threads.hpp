// For programs that embed the library: stopping a job from outside, and forking.
#pragma once

#include <atomic>
#include <functional>
#include <stdexcept>

namespace fermigraph {

class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted") {}
};

/// Runs `job`, whose parallel loops throw `Interrupted` once another thread has set `stop`.
void run_until(const std::atomic<bool>& stop, const std::function<void()>& job);

/// Ends the worker threads, unless a job is running; the next job starts new ones. Call it before
/// `fork`, and the child has threads of its own.
void release_threads();

}  // namespace fermigraph
