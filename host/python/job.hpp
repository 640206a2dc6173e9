// One call from Python into the library.
//
// The work runs on a thread of its own, which never touches Python. The calling thread waits
// without the GIL, and takes it only to handle signals, show progress and run the user's
// statistics. So Ctrl-C is answered even in a stage that cannot stop: that stage is left to run on
// to its next parallel loop. Work must therefore own everything that it uses.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "fermigraph/report.hpp"
#include "host/python/keywords.hpp"
#include "host/support/stopwatch.hpp"

namespace fermigraph::python {

/// Work shares a network with Python, and may outlive Python's interest in it.
struct SharedNetwork {
  std::shared_ptr<const Network> network;
};

/// What work has at hand.
struct Run {
  Execution execution;
  RunRecord known;  ///< What the keywords say of the input and the output.
  Stopwatch total;

  /// Names the stage that begins, and throws if the job was interrupted.
  void begin(std::string_view stage) const { execution.progress(stage, 0); }
  /// `known`, with the time so far.
  [[nodiscard]] RunRecord record() const;
};

class Job {
 public:
  /// `tick(stage, fraction)` is called about ten times a second while work runs.
  explicit Job(nb::callable tick);

  /// Makes a file in memory, which lasts as long as the job or its work, and returns its path.
  std::string add_file(std::string_view text);
  [[nodiscard]] std::string file_text(std::size_t index) const;

  /// The options of the statistics, whose `custom` ones this job calls.
  StatisticsOptions statistics(const Keywords& keywords);

  /// What a test calls with the network whose nodes its graphs have. Custom statistics get it.
  std::function<void(const std::shared_ptr<const Network>&)> announcer();

  /// Returns `work(run)`. `brief` work, of a few milliseconds, runs on the calling thread.
  template <class Work>
  auto run(std::string_view stage, const Keywords& keywords, Work work, bool brief = false) {
    const auto result = std::make_shared<std::optional<std::invoke_result_t<Work, Run&>>>();
    execute(
        stage, keywords, [result, work = std::move(work)](Run& r) { result->emplace(work(r)); },
        brief);
    return std::move(*result).value();  // NOLINT(bugprone-unchecked-optional-access)
  }

 private:
  struct Shared;

  void execute(std::string_view stage, const Keywords& keywords, std::function<void(Run&)> work,
               bool brief);
  void attend();
  void answer_request();

  nb::callable tick_;
  std::vector<nb::object> functions_;
  SharedNetwork announced_;
  nb::object announced_object_ = nb::none();  ///< One object for as long as the network is one.
  std::shared_ptr<Shared> shared_;
  Stopwatch total_;
};

}  // namespace fermigraph::python
