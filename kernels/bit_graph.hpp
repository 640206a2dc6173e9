// A small graph as a matrix of bits, in which common neighbours are an AND and a population count.
// Both back ends run this source.
#pragma once

#include <cstdint>

#include "kernels/counts.hpp"
#include "kernels/draw.hpp"

namespace fermigraph {

HOST_DEVICE std::uint32_t bits_in(std::uint64_t word) {
#ifdef __CUDA_ARCH__
  return __popcll(word);
#else
  return std::popcount(word);
#endif
}

HOST_DEVICE std::uint32_t lowest_bit(std::uint64_t word) {
#ifdef __CUDA_ARCH__
  return __ffsll(static_cast<long long>(word)) - 1;
#else
  return std::countr_zero(word);
#endif
}

/// Counts the bits that are set in both of two rows, over any number of such pairs.
template <std::uint32_t Words>
class SharedWords {
 public:
  HOST_DEVICE void add(const std::uint64_t* a, const std::uint64_t* b) {
    for (std::uint32_t w = 0; w < Words; ++w) count_ += bits_in(a[w] & b[w]);
  }

  [[nodiscard]] HOST_DEVICE std::uint32_t total() const { return count_; }

 private:
  std::uint32_t count_ = 0;
};

/// A view of `size_in_words` words of memory.
class BitGraph {
 public:
  /// Lists are faster in larger graphs, and a GPU would hold too few in shared memory.
  static constexpr Node most_nodes = 256;

  HOST_DEVICE static std::uint32_t size_in_words(const Census& census) {
    return matrix_words(census) * (census.directed ? 2 : 1) + (census.nodes + 1) / 2;
  }

  HOST_DEVICE BitGraph(const Census& census, std::uint64_t* memory)
      : census_(census),
        words_(row_words(census.nodes)),
        out_(memory),
        in_(out_ + (census.directed ? matrix_words(census) : 0)),
        degrees_(reinterpret_cast<std::uint32_t*>(in_ + matrix_words(census))) {}

  /// Memory starts as zeros. `set(word, bit)` sets one bit of it.
  template <class Set>
  HOST_DEVICE void link(Node source, Node target, const Set& set) const {
    set(out_[source * words_ + target / 64], target % 64);
    set(in_[target * words_ + source / 64], source % 64);
  }

  /// Call this for every node between the last `link` and the first `counts_at`.
  HOST_DEVICE void count_degree(Node node) const {
    std::uint32_t degree = 0;
    for (std::uint32_t i = node * words_; i < (node + 1) * words_; ++i) {
      degree += bits_in(out_[i] | in_[i]);
    }
    degrees_[node] = degree;
  }

  template <template <std::uint32_t> class Shared = SharedWords>
  [[nodiscard]] HOST_DEVICE NodeCounts counts_at(Node node) const {
    if (words_ == 1) return counts_in_rows<1, Shared>(node);
    return words_ == 2 ? counts_in_rows<2, Shared>(node) : counts_in_rows<4, Shared>(node);
  }

 private:
  HOST_DEVICE static std::uint32_t row_words(Node nodes) {
    std::uint32_t words = 1;
    while (64 * words < nodes) words *= 2;
    return words;
  }
  HOST_DEVICE static std::uint32_t matrix_words(const Census& census) {
    return census.nodes * row_words(census.nodes);
  }

  template <std::uint32_t Words, class Visit>
  HOST_DEVICE void for_each_neighbor(Node node, const Visit& visit) const {
    for (std::uint32_t w = 0; w < Words; ++w) {
      const std::uint64_t word = out_[node * Words + w] | in_[node * Words + w];
      for (std::uint64_t bits = word; bits != 0; bits &= bits - 1) visit(64 * w + lowest_bit(bits));
    }
  }

  template <std::uint32_t Words>
  HOST_DEVICE static std::uint32_t common(const std::uint64_t* a, const std::uint64_t* b) {
    SharedWords<Words> shared;
    shared.add(a, b);
    return shared.total();
  }

  template <std::uint32_t Words, template <std::uint32_t> class Shared>
  [[nodiscard]] HOST_DEVICE NodeCounts counts_in_rows(Node node) const {
    const std::uint64_t* out = out_ + node * Words;
    const std::uint64_t* in = in_ + node * Words;
    NodeCounts counts{degrees_[node], common<Words>(out, out), common<Words>(in, in)};
    const bool cycles = census_.depth >= Depth::cycles;
    if (cycles && !census_.directed && !census_.bipartite) {
      Shared<Words> shared;
      for_each_neighbor<Words>(node, [&](Node other) {
        counts.neighbor_degrees += degrees_[other];
        shared.add(out, out_ + other * Words);
      });
      counts.cycles = shared.total() / 2;
      counts.arc_triangles = 8 * counts.cycles;
      return counts;
    }
    for_each_neighbor<Words>(node, [&](Node other) { counts.neighbor_degrees += degrees_[other]; });
    if (cycles && census_.directed) count_arc_triangles<Words>(node, counts);
    for (Node other = 0; cycles && census_.bipartite && other < census_.nodes; ++other) {
      const std::uint32_t shared = other == node ? 0 : common<Words>(out, out_ + other * Words);
      counts.cycles += shared * (shared - 1) / 2;
    }
    return counts;
  }

  template <std::uint32_t Words>
  HOST_DEVICE void count_arc_triangles(Node node, NodeCounts& counts) const {
    const std::uint64_t* out = out_ + node * Words;
    const std::uint64_t* in = in_ + node * Words;
    for_each_neighbor<Words>(node, [&](Node other) {
      const std::uint64_t* other_out = out_ + other * Words;
      const std::uint64_t* other_in = in_ + other * Words;
      // Two sides of one or two arcs each leave 1, 2 or 4 choices.
      std::uint32_t corners = 0;
      std::uint32_t arcs = 0;
      for (std::uint32_t w = 0; w < Words; ++w) {
        const std::uint64_t shared = (out[w] | in[w]) & (other_out[w] | other_in[w]);
        const std::uint64_t mutual = out[w] & in[w];
        const std::uint64_t other_mutual = other_out[w] & other_in[w];
        corners += bits_in(shared);
        arcs += bits_in(shared & (mutual | other_mutual)) + 2 * bits_in(mutual & other_mutual);
      }
      arcs += corners;
      counts.cycles += corners;
      counts.arc_triangles += arcs << (((out[other / 64] & in[other / 64]) >> (other % 64)) & 1);
    });
    counts.cycles /= 2;
    counts.arc_triangles /= 2;
  }

  Census census_;
  std::uint32_t words_;
  std::uint64_t* out_;
  std::uint64_t* in_;  ///< The transpose, which is the same memory if undirected.
  std::uint32_t* degrees_;
};

template <class Lanes>
struct BitSink {
  static constexpr bool wants_edges = true;
  BitGraph graph;

  template <class Nodes>
  BACK_END_FUNCTION void keep(LaneMask kept, const Nodes& sources, const Nodes& targets) {
    Lanes::in_turn(kept, [&](std::uint32_t lane) {
      graph.link(sources[lane], targets[lane],
                 [](std::uint64_t& word, std::uint32_t bit) { Lanes::set_bit(word, bit); });
    });
  }
};

/// One group of lanes draws sample `index` of a slice into `memory`, without an edge list, and
/// calls `take(node, counts)` for each node.
template <class Lanes, class PairEnergy, class Take>
BACK_END_FUNCTION void draw_and_count(const PlanView& plan, const PairEnergy& energy,
                                      const Slice& slice, std::uint64_t index, const Census& census,
                                      std::uint64_t* memory, const Take& take) {
  const auto share_out = [](std::uint32_t count, const auto& body) {
    Lanes::in_turn(all_lanes, [&](std::uint32_t lane) {
      for (std::uint32_t i = lane; i < count; i += lane_count) body(i);
    });
  };
  share_out(BitGraph::size_in_words(census), [&](std::uint32_t i) { memory[i] = 0; });
  Lanes::meet();
  BitSink<Lanes> sink{{census, memory}};
  draw_chunks<Lanes>(plan, energy, plan.tiles,
                     {slice.seed, Purpose::candidates, slice.first_sample + index, 0}, slice.chunks,
                     sink);
  Lanes::meet();
  share_out(census.nodes, [&](Node node) { sink.graph.count_degree(node); });
  Lanes::meet();
  share_out(census.nodes, [&](Node node) { take(node, sink.graph.counts_at(node)); });
}

}  // namespace fermigraph
