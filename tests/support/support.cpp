#include "tests/support/support.hpp"

#include <hwy/targets.h>

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>

namespace fermigraph::test {
namespace fs = std::filesystem;

double chi_square_tail(double statistic, double degrees_of_freedom) {
  return boost::math::gamma_q(degrees_of_freedom / 2, statistic / 2);
}

double chi_square_p_value(std::span<const double> observed, std::span<const double> probabilities) {
  double total = 0;
  for (const double count : observed) total += count;
  double statistic = 0;
  double cells = 0;
  double rare_observed = 0;
  double rare_expected = 0;
  const auto add = [&](double count, double expected) {
    statistic += (count - expected) * (count - expected) / expected;
    ++cells;
  };
  for (std::size_t i = 0; i < observed.size(); ++i) {
    const double expected = total * probabilities[i];
    if (expected == 0 && observed[i] != 0) return 0;
    if (expected >= 10) {
      add(observed[i], expected);
    } else {
      rare_observed += observed[i];
      rare_expected += expected;
    }
  }
  if (rare_expected > 0) add(rare_observed, rare_expected);
  return chi_square_tail(statistic, cells - 1);
}

double fermi(double energy, double mu, double temperature) {
  if (energy == mu) return 0.5;
  if (temperature == 0) return energy < mu ? 1 : 0;
  return 1 / (1 + std::exp((energy - mu) / temperature));
}

std::vector<double> quantile_fitness(Node nodes, std::uint64_t shuffle) {
  std::vector<double> fitness(nodes);
  std::mt19937_64 random(shuffle);
  for (Node i = 0; i < nodes; ++i) {
    fitness[i] = -std::log(1 - (i + 0.5) / nodes);
    std::swap(fitness[i], fitness[random() % (i + 1)]);
  }
  return fitness;
}

Model uniform(std::uint64_t nodes, double probability, bool directed) {
  return make_model("uniform", {.nodes = nodes, .probability = probability, .directed = directed});
}

Network two_layers(const Network& directed) {
  std::vector<Edge> edges = directed.edges;
  for (Edge& edge : edges) edge.target += directed.nodes;
  Network network = make_network(2 * directed.nodes, std::move(edges));
  network.layer_sizes = {directed.nodes, directed.nodes};
  return network;
}

void for_each_vector_width(const std::function<void()>& check) {
  const std::int64_t supported = hwy::SupportedTargets();
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    // As on a real CPU, the lesser instruction sets, which have higher bits, stay available.
    hwy::SetSupportedTargetsForTest(supported & ~(target - 1));
    CAPTURE(hwy::TargetName(target));
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

std::uint64_t fingerprint(std::span<const std::byte> bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a.
  for (const std::byte byte : bytes)
    hash = (hash ^ static_cast<std::uint64_t>(byte)) * 0x100000001b3;
  return hash;
}

std::uint64_t fingerprint(const Ensemble& ensemble) {
  return fingerprint(std::as_bytes(ensemble.edges())) ^
         fingerprint(std::as_bytes(std::span(ensemble.offsets)));
}

std::string describe(const Model& model, const Samples& samples, Summary summary) {
  summary.device.clear();
  const std::string json = sample_report(model, samples, summary).json;
  return json.substr(0, json.find("\"seconds\""));
}

std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

bool contains(std::string_view text, std::string_view part) { return text.contains(part); }

std::string read_file(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

fs::path data_file(std::string_view name) {
  const char* folder = std::getenv("FERMIGRAPH_TEST_DATA");
  return folder == nullptr || *folder == '\0' ? fs::path() : fs::path(folder) / name;
}

Folder::Folder() {
  std::string pattern = fs::temp_directory_path() / "fermigraph-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  path_ = pattern;
}

Folder::~Folder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path Folder::write(std::string_view name, std::string_view text) const {
  std::ofstream(path_ / name, std::ios::binary) << text;
  return path_ / name;
}

std::vector<std::string> Folder::list() const {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(path_)) names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

}  // namespace fermigraph::test
