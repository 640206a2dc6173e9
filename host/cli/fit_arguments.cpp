#include "host/cli/fit_arguments.hpp"

#include "host/cli/model_arguments.hpp"

namespace fermigraph::cli {

void declare_space_options(Command& command, FitOptions& options) {
  command.heading("Distances (default: the coordinates in the network's file)");
  declare_places(command, options.space, "Points: ", "Tree: ");
  declare_costs(command, options.space);
  command.flag("--drop-unplaced", "Leave out the nodes that have no position",
               options.drop_unplaced);
}

std::vector<std::filesystem::path> space_inputs(const FitOptions& options) {
  const ModelOptions& space = options.space;
  std::vector files{space.positions_file, space.tree_file, space.blocks_file};
  std::erase(files, std::filesystem::path());
  return files;
}

}  // namespace fermigraph::cli
