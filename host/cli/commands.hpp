// Each command is a file: its options, and a few calls to the public interface.
#pragma once

#include "host/cli/command.hpp"

namespace fermigraph::cli {

void add_sample_command(Command& program);
void add_expect_commands(Command& program);
void add_temperature_command(Command& program);
void add_network_commands(Command& program);
void add_test_commands(Command& program);
void add_urn_commands(Command& program);
void add_machine_commands(Command& program);

}  // namespace fermigraph::cli
