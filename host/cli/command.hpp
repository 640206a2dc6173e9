// Declares commands and their options. CLI11 stays behind this header, since it is slow to compile.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "fermigraph/report.hpp"
#include "host/cli/watcher.hpp"

namespace CLI {
class App;
}

namespace fermigraph::cli {

/// What a running command has at hand.
struct Run {
  Watcher& watcher;
  Execution execution;  ///< From `--device` and `--threads`; it reports progress to the watcher.
  Stopwatch total;
  /// If a command sets this, its report is printed and it still fails.
  std::string failure;
};

using Action = std::function<Report(Run&)>;

/// The command that was chosen, and the options that all share.
struct Invocation {
  Action action;
  Execution execution;
  bool json = false;
  bool quiet = false;
};

/// Options store into variables that must live as long as the action, which can own them.
class Command {
 public:
  Command(CLI::App& app, Invocation& invocation) : app_(&app), invocation_(&invocation) {}

  Command subcommand(const std::string& name, const std::string& summary,
                     const std::string& examples = "");
  void positional(const std::string& name, const std::string& help, std::string& value);
  /// One or more.
  void positional(const std::string& name, const std::string& help,
                  std::vector<std::string>& values);
  void take_any_arguments();

  /// Lists the options that follow under this heading of the help.
  void heading(std::string name) { heading_ = std::move(name); }
  void text(const std::string& name, const std::string& type, const std::string& help,
            const std::function<void(const std::string&)>& take);
  void real(const std::string& name, const std::string& type, const std::string& help,
            std::optional<double>& value);
  void count(const std::string& name, const std::string& type, const std::string& help,
             std::optional<std::uint64_t>& value);
  void path(const std::string& name, const std::string& help, std::filesystem::path& value);
  /// Values with commas between.
  void list(const std::string& name, const std::string& type, const std::string& help,
            std::vector<std::string>& values);
  /// One of a few words.
  void choice(const std::string& name, const std::string& help,
              const std::vector<std::string>& words,
              const std::function<void(const std::string&)>& take);
  void flag(const std::string& name, const std::string& help, bool& value);
  /// Two flags that exclude each other.
  void either(const std::string& yes, const std::string& yes_help, const std::string& no,
              const std::string& no_help, std::optional<bool>& value);

  /// After parsing, stores the name of an option that was given under a heading that starts like
  /// the current one.
  void note_given(std::string& name);

  /// Adds `--device` and `--threads`.
  void hardware_options();
  /// Adds `--json` and `--quiet`, and says what the command does. Call it last.
  void action(const Action& run);

 private:
  CLI::App* app_;
  Invocation* invocation_;
  std::string heading_ = "Options";
};

/// The action is empty if the help or the version was printed. Throws `InputError` on bad usage.
Invocation parse_command_line(int argc, const char* const* argv,
                              const std::function<void(Command&)>& declare,
                              const std::string& examples);

}  // namespace fermigraph::cli
