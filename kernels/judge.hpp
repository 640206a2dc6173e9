// The second half of the tile sampler: which candidates link. Both back ends run this source.
#pragma once

#include <cstdint>
#include <type_traits>

#include "kernels/energy.hpp"
#include "kernels/lanes.hpp"
#include "kernels/plan.hpp"
#include "kernels/random.hpp"

namespace fermigraph {

/// A candidate is kept if its coin, extended by further random bits, is below p * scale. Its
/// margin, p * scale - coin, settles that unless it is between 0 and 1.
template <class Lanes>
struct Candidates {
  template <class T>
  using Each = typename Lanes::template Each<T>;

  Each<std::uint32_t> position;  ///< In the chunk.
  Each<std::uint32_t> row;
  Each<std::uint32_t> column;
  Each<float> coin;   ///< A uniform integer below some range.
  Each<float> scale;  ///< That range over the hazard.
};

/// Draws 64 more bits of the coin. `stream` is that of the chunk's candidates.
SELDOM_CALLED bool wins_close_call(RandomStream stream, std::uint32_t position, float margin) {
  stream.purpose = Purpose::close_call;
  const RandomBlock bits = stream.block(position);
  return join_words(bits.x, bits.y) < static_cast<std::uint64_t>(margin * 0x1p64F);
}

/// Decides each group as it comes. `Sink` takes `keep(mask, sources, targets)`; if its
/// `wants_edges` is false, only the mask is meaningful.
template <class Lanes, class PairEnergy, class Sink>
struct InstantJudge {
  template <class T>
  using Each = typename Lanes::template Each<T>;

  static constexpr bool evaluates = !std::is_same_v<PairEnergy, ConstantInTile>;

  const PlanView plan;
  const PairEnergy energy;
  Sink& sink;

  /// The lanes of `kept` link, and those of `open` may.
  BACK_END_FUNCTION void take(const RandomStream& stream, Candidates<Lanes>& next, LaneMask kept,
                              LaneMask open) {
    if constexpr (evaluates) {
      if (open != 0) {
        Each<float> margin{};
        find_margins<Lanes>(open, next, margin);
        kept |= winners(open, margin, [&](std::uint32_t lane) {
          return wins_close_call(stream, next.position[lane], margin[lane]);
        });
      }
    }
    if (kept != 0) emit(kept, next.row, next.column);
  }

  template <class Group, class Pairs, class Margins>
  BACK_END_FUNCTION void find_margins(LaneMask open, const Pairs& pairs, Margins& margin) const {
    energy.template evaluate<Group>(
        plan, open, pairs.row, pairs.column, [&](std::uint32_t lane, double value) {
          margin[lane] =
              plan.law.template probability<float>(value) * pairs.scale[lane] - pairs.coin[lane];
        });
  }

  template <class Margins, class CloseCall>
  BACK_END_FUNCTION static LaneMask winners(LaneMask open, const Margins& margin,
                                            const CloseCall& close_call) {
    const LaneMask clear =
        open & Lanes::ballot([&](std::uint32_t lane) { return margin[lane] >= 1; });
    const LaneMask close =
        open & ~clear & Lanes::ballot([&](std::uint32_t lane) { return margin[lane] > 0; });
    return clear | Lanes::ballot_among(close, close_call);
  }

  /// Restores the original node numbers. Directed tiles may hold loops, which go here.
  BACK_END_FUNCTION void emit(LaneMask kept, Each<std::uint32_t>& row,
                              Each<std::uint32_t>& column) {
    if constexpr (NamesNodes<PairEnergy>) {
      Lanes::each([&](std::uint32_t lane) { energy.name_nodes(row[lane], column[lane]); });
    } else if (plan.rows.nodes != nullptr && (Sink::wants_edges || plan.directed)) {
      Lanes::each([&](std::uint32_t lane) {
        row[lane] = plan.rows.nodes[row[lane]];
        column[lane] = plan.columns.nodes[column[lane]];
      });
    }
    if (plan.directed) {
      kept &= Lanes::ballot([&](std::uint32_t lane) { return row[lane] != column[lane]; });
    } else {
      Lanes::each([&](std::uint32_t lane) {
        const Node smaller = portable::min(row[lane], column[lane]);
        column[lane] = portable::max(row[lane], column[lane]);
        row[lane] = smaller;
      });
    }
    sink.keep(kept, row, column);
  }
};

}  // namespace fermigraph
