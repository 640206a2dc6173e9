// Walks pairs of cells, splitting the larger of two until their tile wastes little.
#include <atomic>
#include <stdexcept>

#include "host/plan/cell_tree.hpp"
#include "host/support/parallel.hpp"

namespace fermigraph {
namespace {

struct CellPair {
  const Cell* rows;
  const Cell* columns;
  bool folded;

  [[nodiscard]] Block block() const { return {rows->span, columns->span, folded}; }
};

struct Bounds {
  double low;
  double high;
  bool split;
};

/// Pairs of cells with more nodes than this are split before the threads share them out.
constexpr std::size_t task_nodes = 1 << 14;

template <class Visit>
void split_pair(const CellPair& pair, const Visit& visit) {
  const Cell* a = pair.rows->children;
  const Cell* b = pair.columns->children;
  if (a == nullptr && (pair.folded || b == nullptr)) throw std::logic_error("split two leaves");
  if (pair.folded) {
    visit(CellPair{a, a, true});
    visit(CellPair{a, a + 1, false});
    visit(CellPair{a + 1, a + 1, true});
  } else if (b == nullptr || (a != nullptr && pair.rows->size >= pair.columns->size)) {
    visit(CellPair{a, pair.columns, false});
    visit(CellPair{a + 1, pair.columns, false});
  } else {
    visit(CellPair{pair.rows, b, false});
    visit(CellPair{pair.rows, b + 1, false});
  }
}

class Walk {
 public:
  Walk(const Geometry& geometry, const CellTree& rows, const CellTree& columns, const Plan& plan)
      : geometry_(geometry),
        rows_(rows),
        columns_(columns),
        plan_(plan),
        steps_left_(64 * std::int64_t{plan.nodes} + (1 << 22)) {}

  /// Returns false if that would take more than linear time, as it does in many dimensions.
  bool cover(const Block& pairs, Plan& plan) {
    std::vector<CellPair> tasks;
    std::vector<Block> linked;
    for (std::size_t a = 0; a < rows_.layers().size(); ++a) {
      for (std::size_t b = pairs.folded ? a : 0; b < columns_.layers().size(); ++b) {
        const CellPair pair{rows_.layers()[a], columns_.layers()[b], pairs.folded && a == b};
        if (pair.rows->span.end > pairs.rows.end || pair.columns->span.begin < pairs.columns.begin)
          continue;
        const std::int64_t level = rows_.level(a) + columns_.level(b);
        if (level == 0) share_out(pair, tasks);
        if (level > 0) linked.push_back(pair.block());
      }
    }
    std::vector<Plan> parts(std::min<std::size_t>(tasks.size(), 1024), plan);
    parallel_for(parts.size(), [&](std::size_t part) {
      const IndexRange range = part_of(tasks.size(), parts.size(), part);
      std::int64_t steps = 0;
      for (std::size_t i = range.begin; i < range.end; ++i) descend(tasks[i], parts[part], steps);
      steps_left_ -= steps;
    });
    if (steps_left_ < 0) return false;
    plan.append(parts);
    for (const Block& block : linked) plan.add(block, 1, 1);
    return true;
  }

 private:
  [[nodiscard]] Bounds bounds_of(const CellPair& pair) const {
    const Cell& a = *pair.rows;
    const Cell& b = *pair.columns;
    // At a negative temperature, the other ends of both ranges are the likelier.
    const auto oriented = [&](Interval range) {
      return plan_.law.beta < 0 ? Interval{range.high, range.low} : range;
    };
    const Interval cost = oriented(geometry_.cost_between(rows_.box(a), columns_.box(b)));
    const auto [least_fitness, most_fitness] =
        oriented({a.fitness.low + b.fitness.low, a.fitness.high + b.fitness.high});
    const double high = plan_.law.probability(cost.low - most_fitness);
    if (static_cast<float>(high) == 0) return {0, 0, false};
    // Smaller cells narrow the distances, but not the fitnesses.
    const double far = plan_.law.probability(cost.high - most_fitness);
    return {least_fitness == most_fitness ? far : plan_.law.probability(cost.high - least_fitness),
            high,
            (a.children != nullptr || b.children != nullptr) &&
                plan_.worth_splitting(pair.block(), far, high)};
  }

  void share_out(const CellPair& pair, std::vector<CellPair>& tasks) const {
    if (std::min(pair.rows->span.size(), pair.columns->span.size()) > task_nodes &&
        bounds_of(pair).split) {
      split_pair(pair, [&](const CellPair& part) { share_out(part, tasks); });
    } else {
      tasks.push_back(pair);
    }
  }

  /// Returns what its tiles cost, in candidates.
  double descend(const CellPair& pair, Plan& part, std::int64_t& steps) const {
    if (++steps > steps_left_.load(std::memory_order_relaxed)) return 0;
    const Bounds bounds = bounds_of(pair);
    if (bounds.high == 0) return 0;
    const double whole = part.cost_of(pair.block(), bounds.high);
    if (bounds.split) {
      const Plan::Mark mark = part.mark();
      double cost = 0;
      split_pair(pair, [&](const CellPair& half) { cost += descend(half, part, steps); });
      if (cost < whole) return cost;
      part.undo(mark);
    }
    part.add(pair.block(), bounds.low, bounds.high);
    return whole;
  }

  const Geometry& geometry_;
  const CellTree& rows_;
  const CellTree& columns_;
  const Plan& plan_;
  std::atomic<std::int64_t> steps_left_;
};

}  // namespace

void cover_by_cells(const Geometry& geometry, const CellTree& rows, const CellTree& columns,
                    const Block& pairs, Plan& plan) {
  plan.energy = geometry.energy();
  plan.parameters = geometry.parameters();
  plan.rows = rows.axis();
  plan.columns = columns.axis();
  // Here a wasted candidate costs more, since most of them need their distance.
  plan.options.tile_slack /= 2;
  while (!Walk(geometry, rows, columns, plan).cover(pairs, plan)) plan.options.tile_slack *= 16;
}

}  // namespace fermigraph
