#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "fermigraph/network.hpp"

namespace fermigraph {

struct FitnessTable {
  std::vector<std::string> labels;
  std::vector<double> out;
  std::vector<double> in;  ///< Empty if the file has one fitness for each node.
  LayerSizes layers;       ///< If it has a column of layers. The first layer then comes first.
};

/// Reads rows `node,phi` or `node,phi_out,phi_in`. Under a header, the columns may be in any order,
/// and one may be `layer`. Of two numbers there, the lower marks the first layer; of two words, the
/// one that comes first.
FitnessTable read_fitness_table(const std::filesystem::path& path);

}  // namespace fermigraph
