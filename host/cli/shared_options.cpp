#include "host/cli/shared_options.hpp"

#include <random>

#include "fermigraph/errors.hpp"
#include "host/files/text.hpp"

namespace fermigraph::cli {

std::uint64_t random_seed() {
  std::random_device source;
  return std::uniform_int_distribution<std::uint64_t>(0, (std::uint64_t{1} << 53) - 1)(source);
}

void SampleOptions::declare(Command& command, const std::string& what) {
  command.heading("Samples");
  command.count("--samples", "N",
                "How many " + what + " (default " + std::to_string(default_count) + ")", count);
  command.count("--seed", "SEED", "Default: random, and reported", seed);
  command.count("--first-sample", "K", "Start from sample K; needs --seed", first);
}

Samples SampleOptions::resolve() const {
  if (first && !seed)
    throw InputError("--first-sample continues a run, so it needs that run's --seed");
  return {count.value_or(default_count), seed ? *seed : random_seed(), first.value_or(0)};
}

std::string name_list(const std::vector<std::string>& names) {
  std::string help = "Names with commas between, or all:";
  for (std::size_t i = 0; i < names.size(); ++i) help += (i % 3 == 0 ? "\n" : " ") + names[i];
  return help;
}

void declare_statistics(Command& command, StatisticsOptions& options,
                        const std::string& per_node_help) {
  command.heading("Statistics");
  command.list("--statistics", "LIST", name_list(statistic_names()), options.names);
  command.text("--groups", "FILE|K", "For modularity: rows node,group, or a tree cut into K",
               [&options](const std::string& text) {
                 const std::uint64_t count = parse_count(text).value_or(0);
                 if (count >= 1 && count <= max_nodes) {
                   options.group_count = count;
                 } else {
                   options.groups_file = text;
                 }
               });
  command.choice("--convention", "Clustering as in networkx (the default) or igraph",
                 {"networkx", "igraph"}, [&options](const std::string& name) {
                   options.convention =
                       name == "igraph" ? Convention::igraph : Convention::networkx;
                 });
  command.path("--per-node", per_node_help, options.per_node);
}

}  // namespace fermigraph::cli
