// The order in which the urn kernels run, written once for both back ends.
#pragma once

#include <algorithm>
#include <new>

#include "kernels/urn_engine.hpp"
#include "kernels/urn_resample.hpp"
#include "kernels/urn_windows.hpp"

namespace fermigraph {

/// `Device` provides
///   Array<T>                 its memory, with `reset`, `upload` and `download`
///   for_each(n, cost, f)     calls f(i) for each i below n; a call takes about `cost` nanoseconds
///   advance(b), shuffle(b)   `advance_group` and `shuffle_group` for every group of a batch
template <class Device>
class UrnDriver final : public UrnEngine {
 public:
  void load(const UrnTables& urn) override {
    batch_.urn = {urn.view().edges, class_of_.upload(urn.class_of), classes_.upload(urn.classes),
                  table_.upload(urn.table)};
  }

  void start(std::uint64_t seed, std::uint64_t first_sample, std::uint32_t urns) override {
    batch_.seed = seed;
    batch_.first_sample = first_sample;
    batch_.urns = urns;
    batch_.states = states_.reset(2 * batch_.edges());
    batch_.outlooks = outlooks_.reset(2 * segments());
    batch_.clocks = clocks_.reset(urns);
    totals_.reset(segments());
    Device::for_each(batch_.edges(), 16, StartEdge{batch_});
  }

  void run_to(std::uint64_t steps, const std::function<void(double)>& progress) override {
    batch_.steps = steps;
    std::vector<UrnClock> clocks(batch_.urns);
    while (true) {
      Device::for_each(segments(), segment_cost(), SurveySegment{batch_});
      Device::for_each(batch_.urns, 100 + batch_.urn.edges, SteerUrn{batch_});
      clocks_.download(clocks);
      if (std::ranges::none_of(clocks, &UrnClock::open)) return;
      double draws = 0;
      for (const UrnClock& clock : clocks) draws += static_cast<double>(clock.draws);
      if (progress) progress(draws / batch_.urns);
      Device::advance(batch_);
    }
  }

  std::vector<UrnTotals> totals() override {
    std::vector<UrnTotals> parts(segments());
    Device::for_each(parts.size(), segment_cost(),
                     TotalSegment{batch_, totals_.reset(parts.size())});
    totals_.download(parts);
    std::vector<UrnTotals> sums(batch_.urns);
    for (std::size_t i = 0; i < parts.size(); ++i) sums[i / batch_.segments()].add(parts[i]);
    return sums;
  }

  void download(std::span<EdgeState> states) override {
    Device::for_each(batch_.edges(), 2, GatherEdge{batch_});
    states_.download(states);
  }

  void shuffle(std::span<const ShuffleInput> inputs, std::uint64_t seed, std::uint64_t resamples,
               double bytes, std::uint64_t most_groups, const TakeStatistics& take) override {
    std::vector<ShuffleJob> jobs;
    std::vector<float> values, factors;
    ShuffleBatch batch{.seed = seed, .deck_size = lane_count};
    for (const ShuffleInput& input : inputs) {
      jobs.push_back(
          {input.sample, values.size(), static_cast<std::uint32_t>(input.values.size())});
      values.insert(values.end(), input.values.begin(), input.values.end());
      factors.insert(factors.end(), input.factors.begin(), input.factors.end());
      batch.deck_size = std::max<std::uint64_t>(batch.deck_size, lane_count * input.values.size());
    }
    Array<ShuffleJob> device_jobs;
    Array<float> device_values, device_factors;
    Array<double> device_statistics;
    batch.jobs = device_jobs.upload(jobs);
    batch.values = device_values.upload(values);
    batch.factors = device_factors.upload(factors);
    batch.groups_of_job = (resamples + lane_count - 1) / lane_count;

    const std::uint64_t groups = batch.groups_of_job * jobs.size();
    const auto fitting = static_cast<std::uint64_t>(bytes) / (batch.deck_size * sizeof(float));
    std::uint64_t wave = std::max<std::uint64_t>(1, std::min({fitting, most_groups, groups}));
    while (batch.decks == nullptr) {
      try {
        batch.decks = decks_.reset(wave * batch.deck_size);
      } catch (const std::bad_alloc&) {
        if (wave == 1) throw;
        wave /= 2;
      }
    }
    batch.statistics = device_statistics.reset(wave * lane_count);
    std::vector<double> statistics;
    for (; batch.first_group < groups; batch.first_group += wave) {
      batch.groups = std::min(wave, groups - batch.first_group);
      Device::shuffle(batch);
      statistics.resize(batch.groups * lane_count);
      device_statistics.download(statistics);
      for (std::uint64_t slot = 0; slot < batch.groups; ++slot) {
        const std::uint64_t group = batch.first_group + slot;
        const std::uint64_t first = group % batch.groups_of_job * lane_count;
        take(group / batch.groups_of_job, first,
             {statistics.data() + slot * lane_count,
              std::min<std::size_t>(lane_count, resamples - first)});
      }
    }
  }

  std::vector<Rejections> test_random_sets(const RandomSets& sets) override {
    std::vector<Rejections> results(sets.sizes.size());
    Array<EdgeMoments> edges;
    Array<std::uint32_t> sizes;
    Array<Rejections> device_results;
    Device::for_each(results.size(), 16 * sets.edges.size(),
                     TestRandomSet{{sets.seed, Purpose::urn_random_set, sets.sample, 0},
                                   edges.upload(sets.edges),
                                   static_cast<std::uint32_t>(sets.edges.size()),
                                   sets.events,
                                   sets.cutoff,
                                   sizes.upload(sets.sizes),
                                   device_results.reset(results.size())});
    device_results.download(results);
    return results;
  }

 private:
  template <class T>
  using Array = typename Device::template Array<T>;

  [[nodiscard]] std::uint64_t segments() const {
    return std::uint64_t{batch_.urns} * batch_.segments();
  }
  [[nodiscard]] std::uint64_t segment_cost() const { return 2 * batch_.segment_end(0); }

  UrnBatch batch_;
  Array<std::uint32_t> class_of_;
  Array<EdgeClass> classes_;
  Array<double> table_;
  Array<EdgeState> states_;
  Array<Outlook> outlooks_;
  Array<UrnClock> clocks_;
  Array<UrnTotals> totals_;
  Array<float> decks_;
};

}  // namespace fermigraph
