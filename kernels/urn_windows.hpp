// Brings a batch of urns to exactly t draws each.
//
// All edges advance to a horizon that is expected to fall just short of t draws. A window that
// overshoots is thrown away and tried shorter, and the last few draws are made one by one, earliest
// first. Horizons decide only how much work that takes, never the result.
#pragma once

#include <cmath>
#include <cstdint>

#include "kernels/urn_draw.hpp"

namespace fermigraph {

/// Sums over an urn are made over segments of this many edges first, so their order is fixed.
inline constexpr std::uint32_t segment_edges = 128;

/// What steering needs to know of some edges.
struct Outlook {
  double earliest = INFINITY;  ///< Time of a next draw.
  std::uint32_t leader = 0;    ///< The lowest edge that has it.
  std::uint64_t draws = 0;
  double mass = 0;
  double growth = 0;  ///< The sum of mass times mean weight.

  HOST_DEVICE void add(const Outlook& later) {
    leader = later.earliest < earliest ? later.leader : leader;
    earliest = portable::min(earliest, later.earliest);
    draws += later.draws;
    mass += later.mass;
    growth += later.growth;
  }
};

/// An urn has two sides: its accepted state, and the outcome of the window on trial.
struct UrnClock {
  std::uint32_t side = 0;
  bool open = true;  ///< Whether a window is on trial. The first only starts the edges.
  std::uint64_t draws = 0;
  double horizon = -1;
  double aim = 0;            ///< The draws expected of the window.
  std::uint32_t budget = 0;  ///< The most that one edge may make in it.
  double stretch = 1;        ///< Corrects the length of windows by how earlier ones went.
};

struct UrnBatch {
  UrnView urn;
  std::uint64_t seed = 0;
  std::uint64_t first_sample = 0;
  std::uint32_t urns = 0;
  std::uint64_t steps = 0;
  UrnClock* clocks = nullptr;
  EdgeState* states = nullptr;  ///< By side, urn and edge.
  Outlook* outlooks = nullptr;  ///< By side, urn and segment.

  /// Below 2^32.
  [[nodiscard]] HOST_DEVICE std::uint64_t edges() const { return std::uint64_t{urns} * urn.edges; }
  [[nodiscard]] HOST_DEVICE std::uint64_t groups() const {
    return (edges() + lane_count - 1) / lane_count;
  }
  [[nodiscard]] HOST_DEVICE std::uint32_t segments() const {
    return (urn.edges + segment_edges - 1) / segment_edges;
  }
  [[nodiscard]] HOST_DEVICE std::uint32_t segment_end(std::uint32_t segment) const {
    return portable::min((segment + 1) * segment_edges, urn.edges);
  }
  [[nodiscard]] HOST_DEVICE EdgeState* states_of(std::uint32_t side, std::uint32_t i) const {
    return states + (std::uint64_t{side} * urns + i) * urn.edges;
  }
  [[nodiscard]] HOST_DEVICE Outlook* outlooks_of(std::uint32_t side, std::uint32_t i) const {
    return outlooks + (std::uint64_t{side} * urns + i) * segments();
  }
  [[nodiscard]] HOST_DEVICE EdgeStream stream(std::uint32_t i, std::uint32_t edge) const {
    return {seed, first_sample + i, edge};
  }

  HOST_DEVICE void survey(std::uint32_t side, std::uint32_t i, std::uint32_t segment) const {
    const EdgeState* state = states_of(side, i);
    Outlook sum;
    for (std::uint32_t edge = segment * segment_edges; edge < segment_end(segment); ++edge) {
      const double mass = urn.of(edge).initial + state[edge].weight;
      sum.add({state[edge].time, edge, state[edge].draws, mass, mass * urn.of(edge).mean});
    }
    outlooks_of(side, i)[segment] = sum;
  }

  [[nodiscard]] HOST_DEVICE Outlook whole(std::uint32_t side, std::uint32_t i) const {
    Outlook sum;
    for (std::uint32_t s = 0; s < segments(); ++s) sum.add(outlooks_of(side, i)[s]);
    return sum;
  }
};

/// Runs the open windows of one group of consecutive edges, which may belong to several urns.
template <class Lanes>
BACK_END_FUNCTION void advance_group(const UrnBatch& batch, std::uint64_t group) {
  typename Lanes::template Each<std::uint32_t> urn, edge;
  const auto first = static_cast<std::uint32_t>(group * lane_count);
  const auto last = static_cast<std::uint32_t>(batch.edges() - 1);
  Lanes::each([&](std::uint32_t lane) {
    const std::uint32_t index = portable::min(first + lane, last);
    urn[lane] = index / batch.urn.edges;
    edge[lane] = index % batch.urn.edges;
  });
  const LaneMask open = Lanes::ballot_among(all_lanes, [&](std::uint32_t lane) {
    return first + lane <= last && batch.clocks[urn[lane]].open;
  });
  const auto before = [&](std::uint32_t lane) -> const EdgeState& {
    return batch.states_of(batch.clocks[urn[lane]].side, urn[lane])[edge[lane]];
  };
  const auto after = [&](std::uint32_t lane) -> EdgeState& {
    return batch.states_of(1 - batch.clocks[urn[lane]].side, urn[lane])[edge[lane]];
  };
  const LaneMask due = Lanes::ballot_among(open, [&](std::uint32_t lane) {
    after(lane) = before(lane);
    return before(lane).time <= batch.clocks[urn[lane]].horizon;
  });
  if (lanes_in(due) <= lane_count / 4) {
    Lanes::in_turn(due, [&](std::uint32_t lane) {
      const UrnClock& clock = batch.clocks[urn[lane]];
      batch.stream(urn[lane], edge[lane])
          .advance(batch.urn, after(lane), clock.horizon, before(lane).draws + clock.budget);
    });
    return;
  }
  EdgeGroup<Lanes> edges(batch.urn, batch.seed);
  Lanes::each([&](std::uint32_t lane) {
    const UrnClock& clock = batch.clocks[urn[lane]];
    edges.load(lane, batch.stream(urn[lane], edge[lane]), before(lane), clock.horizon,
               ((due >> lane) & 1) * clock.budget);
  });
  edges.draw_together();
  Lanes::in_turn(due, [&](std::uint32_t lane) { after(lane) = edges.finish(lane); });
}

/// For each edge of the batch.
struct StartEdge {
  UrnBatch batch;

  BACK_END_FUNCTION void operator()(std::uint64_t index) const {
    const auto i = static_cast<std::uint32_t>(index) / batch.urn.edges;
    const auto edge = static_cast<std::uint32_t>(index) % batch.urn.edges;
    batch.states_of(1, i)[edge] = batch.stream(i, edge).start(batch.urn);
    if (edge == 0) batch.clocks[i] = UrnClock();
  }
};

/// For each segment of the batch.
struct SurveySegment {
  UrnBatch batch;

  BACK_END_FUNCTION void operator()(std::uint64_t index) const {
    const auto i = static_cast<std::uint32_t>(index) / batch.segments();
    const UrnClock& clock = batch.clocks[i];
    if (clock.open)
      batch.survey(1 - clock.side, i, static_cast<std::uint32_t>(index) % batch.segments());
  }
};

/// For each urn: judges its window, and opens the next unless it has made all its steps.
struct SteerUrn {
  UrnBatch batch;

  BACK_END_FUNCTION void operator()(std::uint64_t index) const {
    constexpr std::uint64_t few = 48;
    const auto i = static_cast<std::uint32_t>(index);
    UrnClock& clock = batch.clocks[i];
    if (clock.open && !judge(i, clock) && clock.horizon == batch.whole(clock.side, i).earliest) {
      // Too many draws share one instant for any horizon to part them.
      draw_singly(i, clock, portable::min<std::uint64_t>(clock.budget, batch.steps - clock.draws));
      clock.stretch = 1;
    }
    if (batch.steps - clock.draws <= few) draw_singly(i, clock, batch.steps - clock.draws);
    clock.open = clock.draws < batch.steps;
    if (clock.open) open_window(i, clock);
  }

 private:
  BACK_END_FUNCTION bool judge(std::uint32_t i, UrnClock& clock) const {
    const Outlook trial = batch.whole(1 - clock.side, i);
    // An edge that is still due has run out of budget.
    if (trial.draws > batch.steps || trial.earliest <= clock.horizon) {
      clock.stretch /= 2;
      return false;
    }
    const auto made = static_cast<double>(trial.draws - clock.draws);
    if (made < clock.aim / 3) {
      clock.stretch *= 2;
    } else if (clock.stretch < 1) {
      clock.stretch = portable::min(1.5 * clock.stretch, 1.0);
    }
    clock.draws = trial.draws;
    clock.side = 1 - clock.side;
    return true;
  }

  BACK_END_FUNCTION void draw_singly(std::uint32_t i, UrnClock& clock, std::uint64_t count) const {
    for (std::uint64_t n = 0; n < count; ++n) {
      const std::uint32_t edge = batch.whole(clock.side, i).leader;
      EdgeState& state = batch.states_of(clock.side, i)[edge];
      batch.stream(i, edge).advance(batch.urn, state, INFINITY, state.draws + 1);
      batch.survey(clock.side, i, edge / segment_edges);
    }
    clock.draws += count;
  }

  /// With mean weight g and mass M, n draws take a time of about log2(1 + n g/M)/g.
  BACK_END_FUNCTION void open_window(std::uint32_t i, UrnClock& clock) const {
    const Outlook now = batch.whole(clock.side, i);
    const auto remaining = static_cast<double>(batch.steps - clock.draws);
    const double mean = now.growth / now.mass;
    const double growth = remaining * mean / now.mass;
    // Short by about three standard deviations, and more if the mean weight has time to change.
    const double margin = 2.5 * std::sqrt((1 + 1.5 * growth) / remaining) + 0.03 * growth;
    const double longest = portable::max(0x1p24, 16.0 * batch.urn.edges);
    clock.aim = portable::min(portable::min(remaining * portable::max(1 - margin, 0.5), longest),
                              4 * now.mass / mean + 8);
    clock.budget = static_cast<std::uint32_t>(portable::min(remaining, 4 * clock.aim + 256));
    const double length = portable::log1p(clock.aim * mean / now.mass) / (std::numbers::ln2 * mean);
    clock.horizon = now.earliest + clock.stretch * length;
  }
};

/// For each segment of the batch.
struct TotalSegment {
  UrnBatch batch;
  UrnTotals* totals;

  BACK_END_FUNCTION void operator()(std::uint64_t index) const {
    const auto i = static_cast<std::uint32_t>(index) / batch.segments();
    const auto segment = static_cast<std::uint32_t>(index) % batch.segments();
    const EdgeState* states = batch.states_of(batch.clocks[i].side, i);
    UrnTotals sum;
    for (std::uint32_t edge = segment * segment_edges; edge < batch.segment_end(segment); ++edge) {
      const EdgeState& s = states[edge];
      const bool dominant = batch.urn.of(edge).dominant;
      const double mass = batch.urn.of(edge).initial + s.weight;
      sum.add({s.weight, dominant ? s.weight : 0, mass, dominant ? mass : 0, mass,
               dominant ? s.draws : 0, s.draws != 0 ? 1U : 0U});
    }
    totals[index] = sum;
  }
};

/// For each edge of the batch: leaves its accepted state on side 0 too. No window may be open.
struct GatherEdge {
  UrnBatch batch;

  BACK_END_FUNCTION void operator()(std::uint64_t index) const {
    if (batch.clocks[static_cast<std::uint32_t>(index) / batch.urn.edges].side == 1) {
      batch.states[index] = batch.states[batch.edges() + index];
    }
  }
};

}  // namespace fermigraph
