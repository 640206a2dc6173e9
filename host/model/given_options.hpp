#pragma once

#include <string_view>
#include <vector>

#include "fermigraph/model.hpp"

namespace fermigraph {

/// The command line's names of the options that are set, apart from the law and the direction.
std::vector<std::string_view> given_options(const ModelOptions& options);

}  // namespace fermigraph
