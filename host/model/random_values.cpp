#include "host/model/random_values.hpp"

#include "host/support/buffer.hpp"
#include "host/support/parallel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "host/model/random_values.cpp"
#include <hwy/foreach_target.h>

#include "host/vector/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace fermigraph::HWY_NAMESPACE {
namespace {

/// Fills whole groups of lanes.
HWY_FLATTEN void fill_groups(RandomStream stream, bool exponential, IndexRange groups,
                             double* values) {
  for (std::size_t group = groups.begin; group < groups.end; ++group) {
    const std::size_t first = group * lane_count;
    double* out = values + first;
    stream.sample = first >> 32;
    const VectorLanes::RandomWords random(stream, static_cast<std::uint32_t>(first));
    VectorLanes::each(
        [&](std::uint32_t lane) { out[lane] = open_uniform(random(0, lane), random(1, lane)); });
    if (exponential)
      VectorLanes::each([&](std::uint32_t lane) { out[lane] = -portable::log(out[lane]); });
  }
}

}  // namespace
}  // namespace fermigraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fermigraph {
namespace {

HWY_EXPORT(fill_groups);

std::vector<double> random_values(std::size_t count, const RandomStream& stream, bool exponential) {
  const auto groups = divide_up<std::size_t>(count, lane_count);
  auto values = vector_with_room<double>(groups * lane_count);
  values.resize(groups * lane_count);
  const auto parts = divide_up<std::size_t>(groups, 1 << 11);
  parallel_for(parts, [&](std::size_t part) {
    HWY_DYNAMIC_DISPATCH(fill_groups)(stream, exponential, part_of(groups, parts, part),
                                      values.data());
  });
  values.resize(count);
  return values;
}

}  // namespace

std::vector<double> random_uniforms(std::size_t count, std::uint64_t seed, Purpose purpose,
                                    std::uint32_t side) {
  return random_values(count, {seed, purpose, 0, side}, false);
}

std::vector<double> random_exponentials(std::size_t count, std::uint64_t seed, Purpose purpose,
                                        std::uint32_t side) {
  return random_values(count, {seed, purpose, 0, side}, true);
}

}  // namespace fermigraph
#endif
