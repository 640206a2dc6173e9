#pragma once

#include <string>
#include <vector>

#include "fermigraph/model.hpp"
#include "host/support/json.hpp"

namespace fermigraph {

/// Adds a model's resolved parameters to `json`, apart from its law, and returns them as text.
std::string describe_energies(const Model& model, Json& json);

/// Tells models apart by their numbers.
std::string hash_of(const Model& model);

/// Adds all its parameters, and returns them as a whole line.
std::string describe_model(const Model& model, Json& json, std::vector<std::string>& notes);

}  // namespace fermigraph
