// Resampling an event log: shuffles for the permutation test, and random sets of edges.
#pragma once

#include <cstdint>

#include "kernels/lanes.hpp"
#include "kernels/random.hpp"
#include "kernels/urn_paper.hpp"

namespace fermigraph {

/// One log's stretch of the values and factors of `add_forecast`.
struct ShuffleJob {
  std::uint64_t sample;
  std::uint64_t offset;
  std::uint32_t size;
};

/// A group shuffles one job's values, with a resample in each lane.
struct ShuffleBatch {
  std::uint64_t seed = 0;
  const ShuffleJob* jobs = nullptr;
  const float* values = nullptr;
  const float* factors = nullptr;
  std::uint64_t groups_of_job = 0;
  std::uint64_t first_group = 0;
  std::uint64_t groups = 0;
  std::uint64_t deck_size = 0;   ///< The largest job's size, times the lanes.
  float* decks = nullptr;        ///< One for each group.
  double* statistics = nullptr;  ///< By group and lane.
};

/// A warp has one swap under way at a time, where a CPU has many. So it asks early for all the
/// places that a block of random words is likely to pick among the `size` from `rest` on.
template <class Lanes>
BACK_END_FUNCTION void fetch_ahead([[maybe_unused]] const typename Lanes::RandomWords& random,
                                   [[maybe_unused]] const float* rest,
                                   [[maybe_unused]] std::uint32_t size) {
#ifdef __CUDA_ARCH__
  Lanes::each([&](std::uint32_t lane) {
    for (std::uint32_t word = 0; word < 4 && word < size; ++word) {
      const std::uint64_t place = word + uniform_below(size - word, random(word, lane), 0);
      asm volatile("prefetch.L2 [%0];" : : "l"(rest + place * lane_count + lane));
    }
  });
#endif
}

/// Fisher and Yates's shuffle fixes one place after another, so T is summed as it goes.
template <class Lanes>
BACK_END_FUNCTION void shuffle_group(const ShuffleBatch& batch, std::uint64_t slot) {
  const std::uint64_t group = batch.first_group + slot;
  const ShuffleJob job = batch.jobs[group / batch.groups_of_job];
  const auto first_resample = static_cast<std::uint32_t>(group % batch.groups_of_job) * lane_count;
  float* const deck = batch.decks + slot * batch.deck_size;
  for (std::uint64_t place = 0; place < job.size; ++place) {
    const float value = batch.values[job.offset + place];
    Lanes::each([&](std::uint32_t lane) { deck[place * lane_count + lane] = value; });
  }

  typename Lanes::template Each<double> past, sum, squares;
  Lanes::each([&](std::uint32_t lane) { past[lane] = sum[lane] = squares[lane] = 0; });
  for (std::uint32_t block = 0; block < (job.size + 3) / 4; ++block) {
    const typename Lanes::RandomWords random({batch.seed, Purpose::urn_shuffle, job.sample, block},
                                             first_resample);
    fetch_ahead<Lanes>(random, deck + std::uint64_t{block} * 4 * lane_count, job.size - 4 * block);
    for (std::uint32_t word = 0; word < 4 && 4 * block + word < job.size; ++word) {
      const std::uint32_t place = 4 * block + word;
      const std::uint32_t range = job.size - place;
      typename Lanes::template Each<std::uint32_t> pick;
      typename Lanes::template Each<float> value;
      const LaneMask close = Lanes::ballot([&](std::uint32_t lane) {
        pick[lane] = uniform_below(range, random(word, lane), 0);
        return needs_low_word(range, random(word, lane));
      });
      Lanes::in_turn(close, [&](std::uint32_t lane) {
        const RandomStream more{batch.seed, Purpose::urn_shuffle_close_call, job.sample, place};
        pick[lane] = uniform_below(range, random(word, lane), more.block(first_resample + lane).x);
      });
      float* const rest = deck + std::uint64_t{place} * lane_count;
      Lanes::each([&](std::uint32_t lane) {
        float& picked = rest[std::uint64_t{pick[lane]} * lane_count + lane];
        value[lane] = picked;
        picked = rest[lane];
      });
      const double factor = batch.factors[job.offset + place];
      Lanes::each([&](std::uint32_t lane) {
        add_forecast(value[lane], factor, past[lane], sum[lane], squares[lane]);
      });
    }
  }
  Lanes::each([&](std::uint32_t lane) {
    batch.statistics[slot * lane_count + lane] = forecast_statistic(sum[lane], squares[lane]);
  });
}

/// Calls `visit(i)`, in ascending order, for `size` of the numbers below `count`. Every choice is
/// equally likely (Knuth's selection sampling), and needs no memory.
template <class Visit>
BACK_END_FUNCTION void visit_random_set(const RandomStream& stream, std::uint32_t count,
                                        std::uint32_t size, const Visit& visit) {
  RandomBlock bits{};
  for (std::uint32_t i = 0; size > 0; ++i) {
    const bool even = i % 2 == 0;
    if (even) bits = stream.block(i / 2);
    if (uniform_below(count - i, even ? bits.x : bits.z, even ? bits.y : bits.w) < size) {
      visit(i);
      --size;
    }
  }
}

/// For each random set: how many of its edges the statistic (7) rejects.
struct TestRandomSet {
  RandomStream stream;  ///< Of set 0. The others follow by chunk.
  const EdgeMoments* edges;
  std::uint32_t edge_count;
  double events;
  double cutoff;
  const std::uint32_t* sizes;
  Rejections* results;

  BACK_END_FUNCTION void operator()(std::uint64_t index) const {
    RandomStream own = stream;
    own.chunk += static_cast<std::uint32_t>(index);
    PaperSet set{events};
    visit_random_set(own, edge_count, sizes[index], [&](std::uint32_t i) { set.add(edges[i]); });
    Rejections count;
    visit_random_set(own, edge_count, sizes[index], [&](std::uint32_t i) {
      count.add(set.z(edges[i], PaperVariant::eq7), cutoff);
    });
    results[index] = count;
  }
};

}  // namespace fermigraph
