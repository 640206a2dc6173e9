#include "tests/support/model_cases.hpp"

namespace fermigraph::test {
namespace {

TEST_SUITE_BEGIN("device");

TEST_CASE("every model draws and counts as on the CPU") {
  for (const bool directed : {false, true}) {
    const Folder folder;
    for (const ModelCase& one : model_cases(folder, directed)) {
      CAPTURE(one.description);
      const Model model = one.at(0.5);
      const auto results_on = [&](const char* device) {
        const Samples samples{2, 1};
        const char* cycles = model.layer_sizes() ? "four_cycles" : "triangles";
        const Summary summary =
            statistics(model, samples, {.names = {cycles, "components"}}, {.device = device});
        return std::to_string(fingerprint(sample(model, samples, {.device = device}))) +
               describe(model, samples, summary) +
               describe(model, samples, statistics(model, samples, {}, {.device = device}));
      };
      CHECK(results_on("cuda") == results_on("cpu"));
    }
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace fermigraph::test
