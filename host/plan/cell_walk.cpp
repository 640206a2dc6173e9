// Walks pairs of cells, splitting the larger of two until their tile wastes little. Then it takes
// back the splits that saved nothing.
#include <array>
#include <atomic>
#include <cmath>
#include <utility>
#include <variant>

#include "host/plan/cell_tree.hpp"
#include "host/plan/tabled_bounds.hpp"
#include "host/support/parallel.hpp"

namespace fermigraph {
namespace {

/// A pair of cells, as one tile or as the sum of its parts.
struct Step {
  const Cell* rows;
  const Cell* columns;
  std::uint32_t parent = 0;  ///< The step of which this is a part.
  bool folded = false;
  bool split = false;
  float low = 0;
  float high = 0;
  float far = 0;  ///< The bound of the fittest nodes at the greatest distance.
  Interval cost;
  double work = 0;  ///< Of one tile, in candidates.
  double work_of_parts = 0;

  [[nodiscard]] Block block() const { return {rows->span, columns->span, folded}; }
};

/// A tile, before its skips and chunks are worked out.
struct Draft {
  Span rows;
  Span columns;  ///< Empty if the block is folded.
  float low;
  float high;
};

/// The memory of one thread.
struct alignas(64) Scratch {
  Buffer<Step> steps;
  Buffer<Draft> drafts;
};

/// Larger blocks are split before the threads share them out, so that a task stays in the cache.
constexpr double task_pairs = 1 << 23;

/// No CPU could predict the walk's choices, so it makes them by arithmetic and indexing.
std::size_t one_if(bool condition) { return static_cast<std::size_t>(condition); }

/// Stores the two or three parts of a step at `parts`, and returns their number. If the step cannot
/// be split, they mean nothing.
std::size_t write_parts(const Step& step, std::uint32_t index, Step* parts) {
  const auto write = [&](Step& part, const Cell* rows, const Cell* columns, bool folded) {
    part.rows = rows;
    part.columns = columns;
    part.parent = index;
    part.folded = folded;
  };
  const Cell* a = step.rows->children;
  const Cell* b = step.columns->children;
  if (step.folded) {
    if (a == nullptr) return 0;
    write(parts[0], a, a, true);
    write(parts[1], a, a + 1, false);
    write(parts[2], a + 1, a + 1, true);
    return 3;
  }
  const std::size_t rows_split =
      one_if(a != nullptr) & (one_if(b == nullptr) | one_if(step.rows->size >= step.columns->size));
  const std::size_t columns_split = one_if(b != nullptr) & ~rows_split;
  const Cell* rows = std::array{step.rows, a}[rows_split];
  const Cell* columns = std::array{step.columns, b}[columns_split];
  write(parts[0], rows, columns, false);
  write(parts[1], rows + rows_split, columns + columns_split, false);
  return 2 * (rows_split | columns_split);
}

class Walk {
 public:
  Walk(const Geometry& geometry, const CellTree& rows, const CellTree& columns, const Plan& plan)
      : geometry_(geometry),
        rows_(rows),
        columns_(columns),
        plan_(plan),
        dense_work_(std::holds_alternative<SpatialEnergy>(plan.energy) ? 0.5 : 1),
        steps_left_(64 * std::int64_t{plan.nodes} + (1 << 22)) {}

  /// Returns false if that would take more than linear time, as it does in many dimensions.
  bool cover(const Block& pairs, Plan& plan) {
    std::vector<Step> tasks;
    std::vector<Block> linked;
    for (std::size_t a = 0; a < rows_.layers().size(); ++a) {
      for (std::size_t b = pairs.folded ? a : 0; b < columns_.layers().size(); ++b) {
        const Step step{rows_.layers()[a], columns_.layers()[b], 0, pairs.folded && a == b};
        if (step.rows->span.end > pairs.rows.end || step.columns->span.begin < pairs.columns.begin)
          continue;
        const std::int64_t level = rows_.level(a) + columns_.level(b);
        if (level == 0) share_out(step, tasks);
        if (level > 0) linked.push_back(step.block());
      }
    }
    std::vector<Scratch> scratch(thread_count());
    std::vector<std::pair<const Scratch*, IndexRange>> parts(
        std::min<std::size_t>(tasks.size(), 1024));
    parallel_for(parts.size(), scratch.size(), [&](std::size_t thread, std::size_t part) {
      Scratch& own = scratch[thread];
      own.drafts.reserve(2 * std::size_t{plan.nodes} / scratch.size());
      const std::size_t first = own.drafts.size();
      const IndexRange range = part_of(tasks.size(), parts.size(), part);
      for (std::size_t i = range.begin; i < range.end && steps_left_ >= 0; ++i) {
        descend(tasks[i], own.steps);
        choose(own.steps, own.drafts);
        steps_left_ -= std::ssize(own.steps);
      }
      parts[part] = {&own, {first, own.drafts.size()}};
    });
    if (steps_left_ < 0) return false;

    std::size_t count = linked.size();
    for (const Scratch& own : scratch) count += own.drafts.size();
    // A folded block may make two tiles, and has two nodes or more.
    plan.tiles = vector_with_room<Tile>(count + std::min<std::size_t>(count, plan.nodes / 2));
    for (const auto& [own, range] : parts) {
      for (const Draft& draft : std::span(own->drafts).subspan(range.begin, range.size()))
        plan.add(Block{draft.rows, draft.columns, draft.columns.size() == 0}, draft.low,
                 draft.high);
    }
    for (const Block& block : linked) plan.add(block, 1, 1);
    return true;
  }

 private:
  /// Sets the bounds and the work of each step, and whether smaller tiles might be less work. Each
  /// loop is short, so that a CPU overlaps many of its turns.
  void assess(std::span<Step> steps) const {
    for (Step& step : steps)
      step.cost = geometry_.rough_cost_between(rows_.box(*step.rows), columns_.box(*step.columns));
    const FermiLaw law = plan_.law;
    // At a negative temperature, the other ends of both ranges are the likelier.
    const auto oriented = [&](Interval range) {
      return law.beta < 0 ? Interval{range.high, range.low} : range;
    };
    for (Step& step : steps) {
      const Interval a = step.rows->fitness;
      const Interval b = step.columns->fitness;
      const Interval cost = oriented(step.cost);
      const auto [least_fitness, most_fitness] = oriented({a.low + b.low, a.high + b.high});
      const double best = law.log_odds(cost.low - most_fitness);
      const double worst = law.log_odds(cost.high - least_fitness);
      step.low = logistic_.below(worst);
      step.high = logistic_.above(best);
      // Smaller cells narrow the distances, but not the fitnesses.
      step.far = logistic_.above(law.log_odds(cost.high - most_fitness));
      // Infinite log-odds, which are exact already, give NaN.
      if (best - worst == 0) step.low = step.far = step.high = static_cast<float>(logistic(best));
    }
    const double overhead = plan_.options.tile_slack / 4;
    for (Step& step : steps) {
      const Block block = step.block();
      const double high = step.high;
      const auto dense = one_if(high > plan_.options.dense_above);
      const double weight = std::array{1.0, dense_work_}[dense];
      step.work = block.pairs() * std::array{high, weight}[dense] + (high > 0 ? overhead : 0);
      step.split = plan_.worth_splitting(block, high - weight * (high - step.far), high);
    }
  }

  void share_out(Step step, std::vector<Step>& tasks) {
    if (--steps_left_ < 0) return;
    assess({&step, 1});
    std::array<Step, 3> parts{};
    const std::size_t count =
        step.split && step.block().pairs() > task_pairs ? write_parts(step, 0, parts.data()) : 0;
    for (const Step& part : std::span(parts).first(count)) share_out(part, tasks);
    if (count == 0 && step.high > 0) tasks.push_back(step);
  }

  /// Lists a task and all the parts that are worth a look, one generation after another.
  void descend(const Step& task, Buffer<Step>& steps) const {
    steps.assign(1, task);
    for (std::size_t first = 0; first < steps.size();) {
      const std::size_t end = steps.size();
      std::size_t size = end;
      steps.resize(end + 3 * (end - first));
      for (std::size_t i = first; i < end; ++i) {
        Step& step = steps[i];
        const std::size_t parts =
            write_parts(step, static_cast<std::uint32_t>(i), &steps[size]) * one_if(step.split);
        step.work_of_parts = std::array{HUGE_VAL, 0.0}[one_if(parts != 0)];
        size += parts;
      }
      steps.resize(size);
      assess(std::span(steps).subspan(end));
      first = end;
    }
  }

  /// Appends the cover of least work.
  static void choose(std::span<Step> steps, Buffer<Draft>& drafts) {
    for (std::size_t i = steps.size() - 1; i > 0; --i)
      steps[steps[i].parent].work_of_parts += portable::min(steps[i].work, steps[i].work_of_parts);
    std::size_t size = drafts.size();
    drafts.resize(size + steps.size());
    // From here on, `split` means that a step gives way to its parts. The first is its own parent.
    steps[0].split = true;
    for (Step& step : steps) {
      const std::size_t reached = one_if(steps[step.parent].split);
      const std::size_t parts_win = one_if(step.work_of_parts < step.work);
      step.split = (reached & parts_win) != 0;
      drafts[size] = {step.rows->span, step.folded ? Span() : step.columns->span, step.low,
                      step.high};
      size += reached & ~parts_win & one_if(step.high > 0);
    }
    drafts.resize(size);
  }

  const Geometry& geometry_;
  const CellTree& rows_;
  const CellTree& columns_;
  const Plan& plan_;
  const LogisticBounds& logistic_ = LogisticBounds::table();
  /// Of a pair in a dense tile, in candidates. In space, a CPU screens such pairs by the vector.
  double dense_work_;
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
