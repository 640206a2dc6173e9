#include "host/cli/command.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <cmath>

#include "fermigraph/errors.hpp"
#include "host/files/text.hpp"
#include "host/support/parallel.hpp"

namespace fermigraph::cli {
namespace {

using std::string;

/// Digits are read exactly; forms such as 1e6 only as far as a double is exact.
std::uint64_t to_count(const string& option, const string& text) {
  std::uint64_t count = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error == std::errc() && stop == text.data() + text.size()) return count;
  const double value = parse_number(text).value_or(-1);
  if (value != std::floor(value) || value < 0 || value > 0x1p53) {
    throw InputError(
        fmt::format("{} is '{}'; use a whole number, such as 1000 or 1e6", option, text));
  }
  return static_cast<std::uint64_t>(value);
}

/// The innermost command on the line, as in "fermigraph sample".
string chosen_command(const CLI::App& app) {
  const auto chosen = app.get_subcommands();
  return app.get_name() + (chosen.empty() ? "" : " " + chosen_command(*chosen.front()));
}

}  // namespace

Command Command::subcommand(const string& name, const string& summary, const string& examples) {
  CLI::App* app = app_->add_subcommand(name, summary);
  app->footer(examples.empty() ? "" : "Examples:" + examples);
  return {*app, *invocation_};
}

void Command::positional(const string& name, const string& help, string& value) {
  app_->add_option(name, value, help)->required()->type_name("");
}

void Command::positional(const string& name, const string& help, std::vector<string>& values) {
  app_->add_option(name, values, help)->required()->type_name("");
}

void Command::take_any_arguments() { app_->allow_extras(); }

void Command::text(const string& name, const string& type, const string& help,
                   const std::function<void(const string&)>& take) {
  const auto checked = [=](const string& text) {
    if (text.empty()) throw InputError(name + " is empty; give it a value");
    take(text);
  };
  app_->add_option_function<string>(name, checked, help)->type_name(type)->group(heading_);
}

void Command::real(const string& name, const string& type, const string& help,
                   std::optional<double>& value) {
  text(name, type, help, [&value, name](const string& text) {
    value = parse_number(text);
    if (!value) throw InputError(fmt::format("{} is '{}'; use a number, such as 1.5", name, text));
  });
}

void Command::count(const string& name, const string& type, const string& help,
                    std::optional<std::uint64_t>& value) {
  text(name, type, help, [&value, name](const string& text) { value = to_count(name, text); });
}

void Command::path(const string& name, const string& help, std::filesystem::path& value) {
  text(name, "FILE", help, [&value](const string& text) { value = text; });
}

void Command::list(const string& name, const string& type, const string& help,
                   std::vector<string>& values) {
  text(name, type, help, [&values](const string& text) {
    for (const string& part : CLI::detail::split(text, ',')) values.emplace_back(trim(part));
  });
}

void Command::choice(const string& name, const string& help, const std::vector<string>& words,
                     const std::function<void(const string&)>& take) {
  text(name, "NAME", help, [=](const string& text) {
    if (!std::ranges::contains(words, text)) {
      throw InputError(fmt::format("{} is '{}'; use {}", name, text, fmt::join(words, " or ")));
    }
    take(text);
  });
}

void Command::flag(const string& name, const string& help, bool& value) {
  app_->add_flag_callback(name, [&value] { value = true; }, help)->group(heading_);
}

void Command::either(const string& yes, const string& yes_help, const string& no,
                     const string& no_help, std::optional<bool>& value) {
  CLI::Option* first = app_->add_flag_callback(yes, [&value] { value = true; }, yes_help);
  app_->add_flag_callback(
          no, [&value] { value = false; }, no_help)
      ->group(heading_)
      ->excludes(first->group(heading_));
}

void Command::note_given(string& name) {
  app_->parse_complete_callback([&name, app = app_, heading = heading_] {
    for (const CLI::Option* option : app->get_options()) {
      if (option->get_group().starts_with(heading) && option->count() != 0)
        name = option->get_name();
    }
  });
}

void Command::hardware_options() {
  Execution& execution = invocation_->execution;
  heading("Hardware (never changes a result)");
  text("--device", "NAME", "auto (the default), cpu, cuda or cuda:N",
       [&execution](const string& text) { execution.device = text; });
  text("--threads", "N", "CPU threads (default: every core)", [&execution](const string& text) {
    execution.threads = checked_threads(to_count("--threads", text));
  });
}

void Command::action(const Action& run) {
  heading("Printing");
  flag("--json", "Print one JSON object instead of a table", invocation_->json);
  flag("--quiet", "Print no notes and no progress", invocation_->quiet);
  app_->final_callback([invocation = invocation_, run] { invocation->action = run; });
}

Invocation parse_command_line(int argc, const char* const* argv,
                              const std::function<void(Command&)>& declare,
                              const string& examples) {
  Invocation invocation;
  CLI::App app("Exact, fast ensembles of random networks, on the CPU or a GPU.", "fermigraph");
  app.set_version_flag("--version", "fermigraph " + string(version()));
  app.require_subcommand(0, 1);
  Command program(app, invocation);
  declare(program);
  app.footer("Examples:" + examples + "\n\n`fermigraph COMMAND --help` lists a command's options.");
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return {};
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; see `{} --help`", error.what(), chosen_command(app)));
  }
  if (!invocation.action) throw InputError("give a command\n\n" + app.help());
  return invocation;
}

}  // namespace fermigraph::cli
