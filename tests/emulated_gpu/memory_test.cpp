// What happens when a GPU is short of memory.
#include "fermigraph/device_ensemble.hpp"
#include "host/backend/backend.hpp"
#include "tests/emulated_gpu/launches.hpp"
#include "tests/support/known_answers.hpp"

namespace fermigraph::test {
namespace {

TEST_SUITE_BEGIN("device");

TEST_CASE("a GPU that runs out of memory gets smaller batches, and gives the same result") {
  const KnownAnswer& known = known_answers()[3];  // Three graphs of 200,000 edges.
  const Execution gpu{.device = "cuda"};
  cuda::emulated_edge_limit() = 250'000;
  CHECK(describe(known.model, known.samples, statistics(known.model, known.samples, {}, gpu)) ==
        describe(known.model, known.samples, statistics(known.model, known.samples)));
  cuda::emulated_edge_limit() = 30'000;
  CHECK(fingerprint(sample(known.model, known.samples, gpu)) == known.edges);
  CHECK_THROWS_AS(statistics(known.model, known.samples, {}, gpu), std::runtime_error);
  cuda::emulated_edge_limit() = UINT64_MAX;
}

TEST_CASE("auto takes a GPU for much work, unless a graph would not fit on it") {
  const Job job{{1000, false, Depth::cycles}};
  CHECK(choose_backend({}, job, 1e4, least_gpu_work / 2)->name() == "cpu");
  CHECK(choose_backend({}, job, 1e4, least_gpu_work)->name() == "cuda:0 (emulated)");
  CHECK(choose_backend({}, job, 1e8, least_gpu_work)->name() == "cpu");
  CHECK_REFUSED(statistics(uniform(10'000, 0.5), {}, {}, {.device = "cuda"}), "on cuda:0");
}

TEST_CASE("graphs stay on the device that drew them, and outlive their job") {
  // The emulated GPU's memory can be read here.
  const KnownAnswer& known = known_answers()[3];
  const DeviceEnsemble kept = sample_on_device(known.model, known.samples, {.device = "cuda"});
  const DeviceEnsemble later = sample_on_device(uniform(10, 0), {2}, {.device = "cuda"});
  CHECK(kept.gpu == 0);
  CHECK(fingerprint(kept.graphs) == known.edges);
  CHECK(later.graphs.offsets == std::vector<std::uint64_t>{0, 0, 0});

  const DeviceEnsemble small = sample_on_device(known.model, known.samples);
  CHECK(!small.gpu);
  CHECK(fingerprint(small.graphs) == known.edges);
  CHECK_REFUSED(sample_on_device(known.model, {1000}, {.device = "cuda"}), "in batches");
}

TEST_CASE("jobs take turns at the GPUs") {
  const Job job{{1000}};
  for (const char* device : {"auto", "cuda"}) {
    for (const std::uint64_t turn : {0, 1, 2, 3}) {
      const auto backend =
          choose_backend({.device = device, .first_gpu = turn}, job, 1, least_gpu_work);
      CHECK(backend->gpu() == turn % 2);
    }
  }
  CHECK(choose_backend({.device = "cuda:0", .first_gpu = 1}, job, 1, 1)->gpu() == 0);
}

TEST_SUITE_END();

}  // namespace
}  // namespace fermigraph::test
