// Times the C++ calls that python_calls.py compares with. It reads nodes, mean degree, samples and
// calls from standard input, and prints the seconds of a call and its edges.
#include <fmt/core.h>

#include <iostream>

#include "fermigraph/sampling.hpp"
#include "host/support/stopwatch.hpp"

namespace fg = fermigraph;

int main() try {
  std::uint64_t nodes = 0;
  double mean_degree = 0;
  std::uint64_t samples = 0;
  int calls = 0;
  if (!(std::cin >> nodes >> mean_degree >> samples >> calls)) return 2;
  const fg::Model model = fg::make_model(
      "fitness", {.nodes = nodes, .temperature = 1.5, .mean_degree = mean_degree, .seed = 1});
  const auto draw = [&] {
    return fg::sample(model, {samples, 1}, {.device = "cpu", .threads = 1});
  };
  const std::size_t edges = draw().edges().size();  // Python's process is warm too.
  const fg::Stopwatch watch;
  for (int call = 0; call < calls; ++call) draw();
  fmt::print("{} {}\n", watch.seconds() / calls, edges);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
