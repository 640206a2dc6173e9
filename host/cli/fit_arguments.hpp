// The options of the nulls with distances.
#pragma once

#include "fermigraph/fit.hpp"
#include "host/cli/command.hpp"

namespace fermigraph::cli {

/// Everything in `options` but the null.
void declare_space_options(Command& command, FitOptions& options);

/// The files that they name.
std::vector<std::filesystem::path> space_inputs(const FitOptions& options);

}  // namespace fermigraph::cli
