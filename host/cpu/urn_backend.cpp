// The urn kernels on CPU threads.
#include "host/backend/urn.hpp"
#include "host/cpu/urn_array.hpp"
#include "host/cpu/urn_lanes.hpp"
#include "host/support/memory.hpp"
#include "kernels/urn_driver.hpp"

namespace fermigraph {
namespace {

/// Shares the indices below `count` among the threads, in parts of 20 microseconds or more.
void in_parts(std::uint64_t count, std::uint64_t cost, const std::function<void(IndexRange)>& run) {
  const auto parts =
      std::min<std::uint64_t>({count, 1 + count * cost / 20'000, 64 * thread_count()});
  parallel_for(parts, [&](std::size_t part) { run(part_of(count, parts, part)); });
}

struct UrnCpu {
  template <class T>
  using Array = HostArray<T>;

  template <class Body>
  static void for_each(std::uint64_t count, std::uint64_t cost, const Body& body) {
    in_parts(count, cost, [&](IndexRange range) {
      const Body own = body;
      for (std::size_t i = range.begin; i < range.end; ++i) own(i);
    });
  }
  static void advance(const UrnBatch& batch) {
    const std::uint64_t cost =
        100 + std::min<std::uint64_t>(lane_count * batch.steps / batch.urn.edges, 20'000);
    in_parts(batch.groups(), cost, [&](IndexRange groups) { advance_groups(batch, groups); });
  }
  static void shuffle(const ShuffleBatch& batch) {
    in_parts(batch.groups, batch.deck_size,
             [&](IndexRange slots) { shuffle_groups(batch, slots); });
  }
};

}  // namespace

UrnBackend make_cpu_urn_backend() {
  // A thread's share of a batch fits its cache.
  return {"cpu",          std::make_unique<UrnDriver<UrnCpu>>(),
          memory_limit(), 16384.0 * static_cast<double>(thread_count()),
          thread_count(), nullptr};
}

}  // namespace fermigraph
