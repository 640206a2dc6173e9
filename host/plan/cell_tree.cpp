#include "host/plan/cell_tree.hpp"

#include <algorithm>
#include <memory_resource>
#include <numeric>
#include <ranges>

#include "host/support/parallel.hpp"

namespace fermigraph {
namespace {

constexpr std::uint32_t leaf_nodes = 10;

/// Thinner layers waste fewer candidates, but make more tiles.
constexpr std::size_t layer_ratio = 4;

/// A cell with fewer nodes is finished by one thread.
constexpr std::uint32_t task_nodes = 1 << 15;

/// The least fitness of each layer but the last, descending.
std::vector<double> layer_floors(std::vector<double> values) {
  std::vector<double> floors;
  for (std::size_t count = values.size() / layer_ratio; count > 0; count /= layer_ratio) {
    const auto nth = values.begin() + static_cast<std::ptrdiff_t>(count - 1);
    std::ranges::nth_element(values, nth, std::greater());
    floors.push_back(*nth);
    values.resize(count);
  }
  std::ranges::reverse(floors);
  floors.erase(std::ranges::unique(floors).begin(), floors.end());
  return floors;
}

/// Puts the nodes in order of stratum, then of layer, then of number, and returns the layers.
std::vector<Span> sort_into_layers(std::span<const double> fitness, const Strata& strata,
                                   bool inverted, Buffer<Node>& nodes) {
  std::vector<double> merit(fitness.begin(), fitness.end());
  for (double& value : merit) value = inverted ? -value : value;
  const std::vector<double> floors = layer_floors(merit);
  const Buffer<std::uint64_t> ranked = strata.order(nodes.size());
  std::vector<std::uint32_t> layers(nodes.size());
  std::vector<std::uint32_t> next;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (i == 0 || ranked[i] >> 32 != ranked[i - 1] >> 32)
      next.resize(next.size() + floors.size() + 1);
    std::size_t layer = floors.size();
    while (layer > 0 && merit[static_cast<Node>(ranked[i])] >= floors[layer - 1]) --layer;
    ++next[layers[i] = next.size() - floors.size() - 1 + layer];
  }
  std::vector<Span> spans;
  std::uint32_t end = 0;
  for (std::uint32_t& size : next) {
    if (size != 0) spans.push_back({end, end + size});
    end += std::exchange(size, end);
  }
  for (std::size_t i = 0; i < nodes.size(); ++i)
    nodes[next[layers[i]]++] = static_cast<Node>(ranked[i]);
  return spans;
}

}  // namespace

struct CellTree::Arena : std::pmr::monotonic_buffer_resource {};

/// Splits cells by stable partitions, so the order depends on nothing but the input.
class CellTree::Builder {
 public:
  Builder(const Geometry& geometry, std::span<const Span> layers, bool sorted, Axis& axis,
          Axis& spare, Arena& arena)
      : geometry_(geometry),
        layers_(layers),
        sorted_(sorted),
        stride_(geometry.dimensions() + 1),
        axis_(axis),
        spare_(spare),
        memory_(&arena) {}

  Cell* make_cells(std::span<const Span> spans) {
    Cell* cells = memory_.allocate_object<Cell>(spans.size());
    for (std::size_t i = 0; i < spans.size(); ++i) std::construct_at(cells + i, measure(spans[i]));
    return cells;
  }

  /// Splits a cell to the bottom. If it is large, only once, and its children go to `later`.
  void split(Cell& cell, std::vector<Cell*>& later) {
    if (cell.span.size() <= leaf_size(cell) || cell.size == 0) return;
    const std::uint32_t middle = partition(cell.span, geometry_.cut(box_of(cell.corners)));
    Cell* children =
        make_cells(std::array{Span{cell.span.begin, middle}, Span{middle, cell.span.end}});
    cell.children = children;
    for (Cell& child : std::span(children, 2)) {
      if (cell.span.size() > task_nodes) {
        later.push_back(&child);
      } else {
        split(child, later);
      }
    }
  }

  /// Sets the fitnesses of a finished cell, and of all below it.
  Interval gather_fitness(Cell& cell) const {
    if (cell.children == nullptr) return cell.fitness = extent(cell.span, stride_ - 1);
    const Interval a = gather_fitness(cell.children[0]);
    const Interval b = gather_fitness(cell.children[1]);
    return cell.fitness = {std::min(a.low, b.low), std::max(a.high, b.high)};
  }

 private:
  /// The nodes of a small layer lie far apart, so a few of them would make a box too wide to bound.
  [[nodiscard]] std::size_t leaf_size(const Cell& cell) const {
    const Span layer = *std::ranges::upper_bound(layers_, cell.span.begin, {}, &Span::end);
    return 1 + std::size_t{leaf_nodes} * layer.size() / axis_.nodes.size();
  }

  [[nodiscard]] double coordinate(std::uint32_t place) const {
    return axis_.records[place * stride_];
  }

  [[nodiscard]] Box box_of(const double* corners) const { return {corners, corners + stride_ - 1}; }

  [[nodiscard]] Interval extent(Span span, std::size_t column) const {
    // Two pairs of running extremes hide the latency of one.
    const double* values = axis_.records.data() + column;
    Interval a{values[(span.end - 1) * stride_], values[(span.end - 1) * stride_]};
    Interval b = a;
    for (std::size_t i = span.begin; i + 1 < span.end; i += 2) {
      const double x = values[i * stride_];
      const double y = values[(i + 1) * stride_];
      a = {portable::min(a.low, x), portable::max(a.high, x)};
      b = {portable::min(b.low, y), portable::max(b.high, y)};
    }
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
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

  /// `Stride` is 0 if it is known only at run time.
  template <std::size_t Stride>
  std::uint32_t partition_rows(Span span, Cut cut) {
    const std::size_t stride = Stride == 0 ? stride_ : Stride;
    double* records = axis_.records.data();
    double* upper_records = spare_.records.data();
    std::size_t lower = span.begin;
    std::size_t upper = span.begin;
    // Each node is written to both sides, and one of them keeps it.
    for (std::size_t i = span.begin; i < span.end; ++i) {
      const bool above = records[i * stride + cut.axis] > cut.value;
      for (std::size_t k = 0; k < stride; ++k) {
        records[lower * stride + k] = upper_records[upper * stride + k] = records[i * stride + k];
      }
      axis_.nodes[lower] = spare_.nodes[upper] = axis_.nodes[i];
      lower += above ? 0 : 1;
      upper += above ? 1 : 0;
    }
    std::copy(upper_records + span.begin * stride, upper_records + upper * stride,
              records + lower * stride);
    std::copy(spare_.nodes.begin() + span.begin, spare_.nodes.begin() + upper,
              axis_.nodes.begin() + lower);
    return static_cast<std::uint32_t>(lower);
  }

  std::uint32_t partition(Span span, Cut cut) {
    if (sorted_) {
      return *std::ranges::partition_point(
          std::views::iota(span.begin, span.end),
          [&](std::uint32_t i) { return coordinate(i) <= cut.value; });
    }
    if (stride_ == 2) return partition_rows<2>(span, cut);
    return stride_ == 3 ? partition_rows<3>(span, cut) : partition_rows<0>(span, cut);
  }

  const Geometry& geometry_;
  std::span<const Span> layers_;
  bool sorted_;  ///< There is one coordinate, and it ascends.
  std::size_t stride_;
  Axis& axis_;
  Axis& spare_;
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
  for (std::size_t place = 0; place < count; ++place) {
    const std::size_t node = axis->nodes[place];
    for (std::size_t i = 0; i < dimensions_; ++i)
      axis->records[place * stride + i] = coordinates[node * dimensions_ + i];
    axis->records[place * stride + dimensions_] = fitness.empty() ? 0 : fitness[node];
  }

  const bool sorted = dimensions_ == 1 && std::ranges::is_sorted(coordinates);
  Axis spare{Buffer<Node>(sorted ? 0 : count), Buffer<double>(sorted ? 0 : count * stride)};
  arenas_.resize(thread_count());
  for (auto& arena : arenas_) arena = std::make_shared<Arena>();
  Builder first(geometry, spans, sorted, *axis, spare, *arenas_[0]);
  Cell* roots = first.make_cells(spans);
  std::vector<Cell*> open;
  for (Cell& root : std::span(roots, spans.size())) open.push_back(&root);
  layers_.assign(open.begin(), open.end());
  while (!open.empty()) {
    std::vector<std::vector<Cell*>> later(arenas_.size());
    parallel_for(open.size(), arenas_.size(), [&](std::size_t thread, std::size_t i) {
      Builder(geometry, spans, sorted, *axis, spare, *arenas_[thread])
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
