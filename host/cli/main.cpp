#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <iostream>
#include <new>
#include <system_error>

#include "fermigraph/errors.hpp"
#include "host/cli/commands.hpp"

namespace fermigraph::cli {
namespace {

void declare_commands(Command& program) {
  add_sample_command(program);
  add_expect_commands(program);
  add_network_commands(program);
  add_test_commands(program);
  add_temperature_command(program);
  add_urn_commands(program);
  add_machine_commands(program);
}

constexpr const char* examples = R"(
  fermigraph sample fitness --nodes 1e6 --temperature 1.5 --mean-degree 20 --samples 100
  fermigraph stats votes.txt
  fermigraph test votes.txt --directed
  fermigraph fit votes.txt --undirected --output null.json
  fermigraph sample null.json --samples 1000 --output 'out/g{}.tsv'
  fermigraph urn detect trade.csv --top 2000)";

void run(int argc, const char* const* argv) {
  const Invocation invocation = parse_command_line(argc, argv, declare_commands, examples);
  if (!invocation.action) return;
  Report report;
  std::string failure;
  {
    Watcher watcher(!invocation.quiet && isatty(STDERR_FILENO) != 0);
    Run run{watcher, invocation.execution, {}, {}};
    run.execution.progress = [&](std::string_view stage, double fraction) {
      watcher.update(stage, fraction);
    };
    report = invocation.action(run);
    failure = run.failure;
  }
  const std::string result = invocation.json ? report.json + '\n' : report.text;
  if (std::fputs(result.c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write the result");
  }
  if (!invocation.quiet) {
    for (const std::string& note : report.notes) std::cerr << "note: " << note << '\n';
  }
  if (!failure.empty()) throw std::runtime_error(failure);
}

int fail(const char* message, int status) {
  std::cerr << "fermigraph: " << message << '\n';
  return status;
}

}  // namespace
}  // namespace fermigraph::cli

int main(int argc, char** argv) {
  using fermigraph::cli::fail;
  // A closed pipe or a file-size limit becomes an error from write, and unfinished files are
  // removed.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    fermigraph::cli::run(argc, argv);
    return 0;
  } catch (const fermigraph::InputError& error) {
    return fail(error.what(), 2);
  } catch (const std::bad_alloc&) {
    return fail("out of memory", 1);
  } catch (const std::exception& error) {
    return fail(error.what(), 1);
  }
}
