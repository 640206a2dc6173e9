#include "host/plan/cell_tree.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory_resource>
#include <numeric>
#include <ranges>

#include "host/plan/extent.hpp"
#include "host/support/parallel.hpp"

namespace fermigraph {
namespace {

/// The most nodes in a leaf of a layer that holds them all.
constexpr double leaf_nodes = 20;

/// Thinner layers waste fewer candidates, but make more tiles.
constexpr std::size_t layer_ratio = 5;

/// Over twice as many as the most nodes need.
constexpr std::size_t most_layers = 32;

/// A cell with fewer nodes is finished by one thread.
constexpr std::uint32_t task_nodes = 1 << 15;

/// A value that about one in `layer_ratio` exceed, from a sample if they are many.
double upper_quantile(std::span<const double> values, double sign) {
  constexpr std::size_t most = 4096;
  std::vector<double> sample(std::min(values.size(), most));
  for (std::size_t i = 0; i < sample.size(); ++i) {
    const IndexRange part = part_of(values.size(), sample.size(), i);
    sample[i] = sign * values[part.begin + (i * 0x9e3779b97f4a7c15 >> 32) % part.size()];
  }
  const auto nth = sample.begin() + static_cast<std::ptrdiff_t>(sample.size() / layer_ratio);
  std::ranges::nth_element(sample, nth, std::greater());
  return *nth;
}

/// The layer of each node, from 0 for the least fit. A `sign` of -1 reverses the order.
Buffer<std::uint8_t> layers_of(std::span<const double> fitness, double sign, std::size_t count) {
  Buffer<std::uint8_t> layers;
  layers.assign(count, 0);
  // Each round promotes the fittest of those that the last one promoted.
  Buffer<double> values(fitness.size());
  Buffer<Node> nodes(fitness.size());
  for (std::uint8_t layer = 1; fitness.size() >= layer_ratio && layer < most_layers; ++layer) {
    const double floor = upper_quantile(fitness, sign);
    std::size_t promoted = 0;
    for (std::size_t i = 0; i < fitness.size(); ++i) {
      const double value = fitness[i];
      values[promoted] = value;
      nodes[promoted] = layer == 1 ? static_cast<Node>(i) : nodes[i];
      promoted += sign * value > floor ? 1 : 0;
    }
    for (const Node node : std::span(nodes).first(promoted)) layers[node] = layer;
    fitness = std::span(values).first(promoted);
  }
  return layers;
}

/// Puts the nodes in order of stratum, then of layer, then of number, and returns the layers.
std::vector<Span> sort_into_layers(std::span<const double> fitness, const Strata& strata,
                                   bool inverted, Buffer<Node>& nodes) {
  const Buffer<std::uint8_t> layers = layers_of(fitness, inverted ? -1 : 1, nodes.size());
  const Strata::Order ranked = strata.order(nodes.size());
  std::vector<Span> spans;
  for (const Span stratum : ranked.strata) {
    const auto members = std::span(ranked.nodes).subspan(stratum.begin, stratum.size());
    std::array<std::uint32_t, most_layers> next{};
    for (const Node node : members) ++next.at(layers[node]);
    std::uint32_t end = stratum.begin;
    for (std::size_t layer = most_layers; layer-- > 0;) {
      if (next.at(layer) != 0) spans.push_back({end, end + next.at(layer)});
      end += std::exchange(next.at(layer), end);
    }
    for (const Node node : members) nodes[next.at(layers[node])++] = node;
  }
  return spans;
}

}  // namespace

struct CellTree::Arena {
  explicit Arena(std::size_t bytes) : first_block(bytes) {}

  Buffer<std::byte> first_block;
  std::pmr::monotonic_buffer_resource memory{first_block.data(), first_block.size()};
};

/// Splits cells in a way that depends on nothing but the input.
class CellTree::Builder {
 public:
  Builder(const Geometry& geometry, std::span<const Span> layers, bool sorted, Axis& axis,
          std::span<std::uint32_t> places, Arena& arena)
      : geometry_(geometry),
        layers_(layers),
        sorted_(sorted),
        stride_(geometry.dimensions() + 1),
        axis_(axis),
        places_(places),
        memory_(&arena.memory) {}

  Cell* make_cells(std::span<const Span> spans) {
    Cell* cells = memory_.allocate_object<Cell>(spans.size());
    for (std::size_t i = 0; i < spans.size(); ++i) std::construct_at(cells + i, measure(spans[i]));
    return cells;
  }

  /// Splits a cell to the bottom. If it is large, only once, and its children go to `later`.
  void split(Cell& cell, std::vector<Cell*>& later) { split(cell, leaf_size(cell), later); }

  /// Sets the fitnesses of a finished cell, and of all below it.
  Interval gather_fitness(Cell& cell) const {
    if (cell.children == nullptr) return cell.fitness = extent(cell.span, stride_ - 1);
    return cell.fitness = hull(gather_fitness(cell.children[0]), gather_fitness(cell.children[1]));
  }

 private:
  void split(Cell& cell, std::size_t leaf, std::vector<Cell*>& later) {
    if (cell.span.size() <= leaf || cell.size == 0) return;
    const std::uint32_t middle = partition(cell.span, geometry_.cut(box_of(cell.corners)));
    Cell* children =
        make_cells(std::array{Span{cell.span.begin, middle}, Span{middle, cell.span.end}});
    cell.children = children;
    for (Cell& child : std::span(children, 2)) {
      if (cell.span.size() > task_nodes) {
        later.push_back(&child);
      } else {
        split(child, leaf, later);
      }
    }
  }

  /// The nodes of a small layer lie far apart, so a few of them would make a box too wide to bound.
  [[nodiscard]] std::size_t leaf_size(const Cell& cell) const {
    const Span layer = *std::ranges::upper_bound(layers_, cell.span.begin, {}, &Span::end);
    const double share = layer.size() / static_cast<double>(axis_.nodes.size());
    return 1 + static_cast<std::size_t>(leaf_nodes * std::sqrt(share));
  }

  [[nodiscard]] double coordinate(std::uint32_t place) const {
    return axis_.records[place * stride_];
  }

  [[nodiscard]] Box box_of(const double* corners) const { return {corners, corners + stride_ - 1}; }

  [[nodiscard]] Interval extent(Span span, std::size_t column) const {
    return fermigraph::extent(&axis_.records[span.begin * stride_ + column], span.size(), stride_);
  }

  Cell measure(Span span) {
    const std::size_t dimensions = stride_ - 1;
    auto* corners = memory_.allocate_object<double>(2 * dimensions);
    for (std::size_t i = 0; i < dimensions; ++i) {
      const Interval range =
          sorted_ ? Interval{coordinate(span.begin), coordinate(span.end - 1)} : extent(span, i);
      corners[i] = range.low;
      corners[dimensions + i] = range.high;
    }
    return {span, {}, geometry_.size(box_of(corners)), corners};
  }

  /// Returns where the upper side begins.
  std::uint32_t partition(Span span, Cut cut) {
    if (sorted_) {
      return *std::ranges::partition_point(
          std::views::iota(span.begin, span.end),
          [&](std::uint32_t i) { return coordinate(i) <= cut.value; });
    }
    // Each place is written to both ends of a list, and one of them keeps it (after Edelkamp and
    // Weiss's BlockQuicksort). Those above the cut fill it from the front.
    const std::size_t stride = stride_;
    double* records = axis_.records.data();
    std::uint32_t* places = places_.data();
    std::size_t above = span.begin;
    for (std::size_t i = span.begin; i < span.end; ++i) {
      places[above] = places[span.end - 1 - (i - above)] = static_cast<std::uint32_t>(i);
      above += records[i * stride + cut.axis] > cut.value ? 1 : 0;
    }
    const auto middle = static_cast<std::uint32_t>(span.end - (above - span.begin));
    // The first ones above change places with the last ones below.
    for (std::size_t i = span.begin, j = above; i < above && places[i] < middle; ++i, ++j) {
      double* upper = records + places[i] * stride;
      double* lower = records + places[j] * stride;
      for (std::size_t k = 0; k < stride; ++k) std::swap(upper[k], lower[k]);
      std::swap(axis_.nodes[places[i]], axis_.nodes[places[j]]);
    }
    return middle;
  }

  const Geometry& geometry_;
  std::span<const Span> layers_;
  bool sorted_;  ///< There is one coordinate, and it ascends.
  std::size_t stride_;
  Axis& axis_;
  std::span<std::uint32_t> places_;  ///< Scratch, of which a cell uses its own span.
  std::pmr::polymorphic_allocator<> memory_;
};

CellTree::CellTree(const Geometry& geometry, std::span<const double> coordinates,
                   std::span<const double> fitness, const Strata& strata, bool inverted)
    : dimensions_(geometry.dimensions()) {
  const std::size_t count = coordinates.size() / dimensions_;
  const std::size_t stride = dimensions_ + 1;
  auto axis = std::make_shared<Axis>(Axis{Buffer<Node>(count), Buffer<double>(count * stride)});
  const std::vector<Span> spans = sort_into_layers(fitness, strata, inverted, axis->nodes);
  for (const Span& span : spans) levels_.push_back(strata.level(axis->nodes[span.begin]));
  const auto parts = divide_up<std::size_t>(count, task_nodes);
  parallel_for(parts, [&](std::size_t part) {
    const IndexRange range = part_of(count, parts, part);
    const auto copy = [&](std::size_t field, const auto& value_of) {
      for (std::size_t place = range.begin; place < range.end; ++place)
        axis->records[place * stride + field] = value_of(axis->nodes[place]);
    };
    for (std::size_t i = 0; i < dimensions_; ++i)
      copy(i, [&](std::size_t node) { return coordinates[node * dimensions_ + i]; });
    copy(dimensions_, [&](std::size_t node) { return fitness.empty() ? 0 : fitness[node]; });
  });

  const bool sorted = dimensions_ == 1 && std::ranges::is_sorted(coordinates);
  Buffer<std::uint32_t> places(sorted ? 0 : count);
  arenas_.resize(thread_count());
  const std::size_t bytes = (count / arenas_.size() + 1) * (sizeof(Cell) + 16 * stride) / 4;
  for (auto& arena : arenas_) arena = std::make_shared<Arena>(bytes);
  Builder first(geometry, spans, sorted, *axis, places, *arenas_[0]);
  Cell* roots = first.make_cells(spans);
  std::vector<Cell*> open;
  for (Cell& root : std::span(roots, spans.size())) open.push_back(&root);
  layers_.assign(open.begin(), open.end());
  while (!open.empty()) {
    std::vector<std::vector<Cell*>> later(arenas_.size());
    parallel_for(open.size(), arenas_.size(), [&](std::size_t thread, std::size_t i) {
      Builder(geometry, spans, sorted, *axis, places, *arenas_[thread])
          .split(*open[open.size() - 1 - i], later[thread]);
    });
    open.clear();
    for (const auto& cells : later) open.insert(open.end(), cells.begin(), cells.end());
  }
  for (Cell& root : std::span(roots, fitness.empty() ? 0 : spans.size()))
    first.gather_fitness(root);
  axis_ = std::move(axis);
}

}  // namespace fermigraph
