// The batch is treated as one graph, in which node i of graph g has the number g * N + i. Nodes are
// ranked by graph and degree; each edge is listed at its lower rank, and one thread finds the
// triangles on it by merging two sorted lists, or by searching the second if it is much longer.
#include "kernels/cuda/batch_counter.cuh"

#include <thrust/binary_search.h>
#include <thrust/functional.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/reduce.h>
#include <thrust/remove.h>

#include <bit>

namespace fermigraph::cuda {
namespace {

using U32 = std::uint32_t;
using U64 = std::uint64_t;

/// `std::bit_width`, whose type differs between the libraries that nvcc may use.
int bits_for(U64 value) { return 64 - std::countl_zero(value); }

struct ClassAtRank {
  NodeArrays arrays;
  const Node* order;

  HOST_DEVICE DegreeClass operator()(Node rank) const { return class_of(arrays.at(order[rank])); }
};

constexpr U64 removed = ~U64{0};

struct IsRemoved {
  HOST_DEVICE bool operator()(U64 key) const { return key == removed; }
};

struct SameKey {
  HOST_DEVICE bool operator()(U64 a, U64 b) const { return a == b; }
};

struct JoinClasses {
  HOST_DEVICE DegreeClass operator()(const DegreeClass& a, const DegreeClass& b) const {
    return a + b;
  }
};

/// Renumbers the edges into `keys`, counting the arcs at each node if they are directed.
void make_keys(const DeviceBatch& batch, EdgeKeys layout, NodeArrays arrays, U64* keys) {
  for_each_index(batch.total_edges, [=] ON_DEVICE(U64 e) {
    const U64* after =
        thrust::upper_bound(thrust::seq, batch.offsets, batch.offsets + batch.graphs, e);
    const auto first = static_cast<Node>((after - batch.offsets - 1) * arrays.census.nodes);
    const Node source = first + batch.edges[e].source;
    const Node target = first + batch.edges[e].target;
    if (arrays.census.directed) {
      add_atomically(arrays.out_degree[source], 1);
      add_atomically(arrays.in_degree[target], 1);
    }
    keys[e] = layout.pack(source, target, false);
  });
}

/// Two opposite arcs have equal keys, and become one edge. Returns the number of edges.
U64 join_arcs(SortBuffers<U64>& keys, U64 count, EdgeKeys layout, Workspace& workspace) {
  radix_sort(keys, nullptr, count, layout.bits(), workspace);
  const U64* sorted = keys.current;
  U64* marked = keys.spare;
  for_each_index(count, [=] ON_DEVICE(U64 e) {
    const bool second = e > 0 && sorted[e - 1] == sorted[e];
    const bool first = e + 1 < count && sorted[e + 1] == sorted[e];
    marked[e] = second ? removed : sorted[e] | (first ? 1 : 0);
  });
  return thrust::remove_copy_if(thrust::device, marked, marked + count, keys.current, IsRemoved()) -
         keys.current;
}

void count_degrees(const U64* keys, U64 count, EdgeKeys layout, NodeArrays arrays) {
  for_each_index(count, [=] ON_DEVICE(U64 e) {
    add_atomically(arrays.degree[layout.lower(keys[e])], 1);
    add_atomically(arrays.degree[layout.entry(keys[e]) >> 1], 1);
  });
  for_each_index(count, [=] ON_DEVICE(U64 e) {
    const Node a = layout.lower(keys[e]);
    const Node b = layout.entry(keys[e]) >> 1;
    add_atomically(arrays.neighbor_degrees[a], arrays.degree[b]);
    add_atomically(arrays.neighbor_degrees[b], arrays.degree[a]);
  });
}

/// The nodes of a batch by graph, degree and mutual neighbours, which are their keys.
struct Ranking {
  SortBuffers<U64> keys;
  SortBuffers<Node> order;
  int graph_shift;  ///< The bits of a key below its graph.
};

Ranking rank_nodes(U64 graphs, NodeArrays arrays, CounterMemory& memory) {
  const Node nodes = arrays.census.nodes;
  const int degree_bits = bits_for(nodes);
  const int mutual_bits = arrays.census.directed ? degree_bits : 0;
  U64* unsorted = memory.node_keys.reset(2 * graphs * nodes);
  Node* numbers = memory.order.reset(2 * graphs * nodes);
  Ranking ranking{{unsorted, unsorted + graphs * nodes},
                  {numbers, numbers + graphs * nodes},
                  degree_bits + mutual_bits};
  for_each_index(graphs * nodes, [=] ON_DEVICE(U64 i) {
    const auto node = static_cast<Node>(i);
    const NodeCounts counts = arrays.at(node);
    const U64 by_degree = (U64{node / nodes} << degree_bits) | counts.degree;
    unsorted[i] = (by_degree << mutual_bits) | (mutual_bits == 0 ? 0 : counts.mutual());
    numbers[i] = node;
  });
  radix_sort(ranking.keys, &ranking.order, graphs * nodes,
             bits_for(graphs - 1) + ranking.graph_shift, memory.workspace);
  return ranking;
}

void invert(const Node* order, U64 nodes, Node* rank) {
  for_each_index(nodes, [=] ON_DEVICE(U64 i) { rank[order[i]] = static_cast<Node>(i); });
}

void rank_edges(U64* keys, U64 count, EdgeKeys layout, const Node* rank) {
  for_each_index(count, [=] ON_DEVICE(U64 e) {
    const U64 key = keys[e];
    keys[e] = layout.pack(rank[layout.lower(key)], rank[layout.entry(key) >> 1], (key & 1) != 0);
  });
}

void count_triangles(SortBuffers<U64>& keys, U64 count, EdgeKeys layout, U64 nodes,
                     NodeArrays arrays, CounterMemory& memory) {
  radix_sort(keys, nullptr, count, layout.bits(), memory.workspace);

  const U64* sorted = keys.current;
  U64* starts = memory.list_starts.reset(nodes + 1);
  U32* lists = memory.lists.reset(count);
  for_each_index(nodes + 1, [=] ON_DEVICE(U64 node) {
    starts[node] =
        thrust::lower_bound(thrust::seq, sorted, sorted + count, node << (layout.node_bits + 1)) -
        sorted;
  });
  for_each_index(count, [=] ON_DEVICE(U64 e) { lists[e] = layout.entry(sorted[e]); });
  for_each_index(count, [=] ON_DEVICE(U64 e) {
    const Node u = layout.lower(sorted[e]);
    const Node v = lists[e] >> 1;
    const U32* a = lists + e + 1;
    const U32* b = lists + starts[v];
    const U32* const a_end = lists + starts[u + 1];
    const U32* const b_end = lists + starts[v + 1];
    U64 plain = 0;
    U64 arcs = 0;
    const bool uneven = b_end - b > 4 * (a_end - a);
    while (a != a_end && b != b_end) {
      if (uneven) b = thrust::lower_bound(thrust::seq, b, b_end - 1, *a & ~1U);
      const Node w = *a >> 1;
      const Node other = *b >> 1;
      if (w == other) {
        const U32 choices = 1U << ((lists[e] & 1) + (*a & 1) + (*b & 1));
        ++plain;
        arcs += choices;
        add_atomically(arrays.cycles[w], 1);
        if (arrays.census.directed) add_atomically(arrays.arc_triangles[w], choices);
      }
      a += w <= other ? 1 : 0;
      b += other <= w ? 1 : 0;
    }
    if (plain == 0) return;
    add_atomically(arrays.cycles[u], plain);
    add_atomically(arrays.cycles[v], plain);
    if (!arrays.census.directed) return;
    add_atomically(arrays.arc_triangles[u], arcs);
    add_atomically(arrays.arc_triangles[v], arcs);
  });
}

void add_to_records(NodeArrays arrays, U64 graphs, NodeRecordsView records) {
  const Node nodes = arrays.census.nodes;
  for_each_index(nodes, [=] ON_DEVICE(U64 i) {
    for (U64 node = i; node < graphs * nodes; node += nodes) {
      records.add(static_cast<Node>(i), arrays.at(static_cast<Node>(node)),
                  arrays.census.bipartite);
    }
  });
}

void find_starts(const U64* class_keys, U64 classes, int graph_shift, U64 graphs, U32* starts) {
  for_each_index(graphs + 1, [=] ON_DEVICE(U64 graph) {
    const U64* first =
        thrust::lower_bound(thrust::seq, class_keys, class_keys + classes, graph << graph_shift);
    starts[graph] = static_cast<U32>(graph == graphs ? classes : first - class_keys);
  });
}

BatchCounts sum_up(const Ranking& ranking, NodeArrays arrays, U64 graphs, CounterMemory& memory,
                   NodeRecordsView records) {
  const U64 nodes = graphs * arrays.census.nodes;
  const auto ends = thrust::reduce_by_key(
      thrust::device, ranking.keys.current, ranking.keys.current + nodes,
      thrust::make_transform_iterator(thrust::counting_iterator<Node>(0),
                                      ClassAtRank{arrays, ranking.order.current}),
      ranking.keys.spare, memory.classes.reset(nodes), SameKey(), JoinClasses());
  const U64 classes = ends.first - ranking.keys.spare;
  find_starts(ranking.keys.spare, classes, ranking.graph_shift, graphs,
              memory.class_starts.reset(graphs + 1));
  const BatchCounts counts{memory.host_classes.fetch(memory.classes, classes),
                           memory.host_starts.fetch(memory.class_starts, graphs + 1)};
  if (records.sums != nullptr || records.trials != nullptr) add_to_records(arrays, graphs, records);
  return counts;
}

NodeArrays zeroed_arrays(const Census& census, U64 nodes, CounterMemory& memory) {
  U32* degrees = memory.degrees.assign(3 * nodes, 0);
  U64* sums = memory.sums.assign(3 * nodes, 0);
  return {census, degrees,      degrees + nodes, degrees + 2 * nodes,
          sums,   sums + nodes, sums + 2 * nodes};
}

}  // namespace

BatchCounts count_batch(const Census& census, const DeviceBatch& batch, CounterMemory& memory,
                        NodeRecordsView records) {
  const U64 nodes = batch.graphs * census.nodes;
  const EdgeKeys layout{bits_for(nodes - 1)};
  NodeArrays arrays = zeroed_arrays(census, nodes, memory);

  // Once the edges have become keys, their memory is the spare half of the sort.
  U64 count = batch.total_edges;
  SortBuffers<U64> keys{memory.edge_keys.reset(count), reinterpret_cast<U64*>(batch.edges)};
  make_keys(batch, layout, arrays, keys.current);
  if (census.directed) count = join_arcs(keys, count, layout, memory.workspace);
  count_degrees(keys.current, count, layout, arrays);

  const Ranking ranking = rank_nodes(batch.graphs, arrays, memory);
  if (census.depth >= Depth::cycles) {
    invert(ranking.order.current, nodes, memory.rank.reset(nodes));
    arrays.rank = memory.rank.data();
    rank_edges(keys.current, count, layout, arrays.rank);
    if (census.bipartite) {
      count_four_cycles(keys.current, count, layout, nodes, arrays.cycles, memory.four_cycles,
                        memory.workspace);
    } else {
      count_triangles(keys, count, layout, nodes, arrays, memory);
    }
  }
  return sum_up(ranking, arrays, batch.graphs, memory, records);
}

BatchCounts count_small_graphs(const Census& census, const PlanView& plan, const Energy& energy,
                               const Slice& slice, CounterMemory& memory, NodeRecordsView records) {
  const NodeArrays arrays = zeroed_arrays(census, slice.samples * census.nodes, memory);
  launch_draw_and_count(plan, energy, slice, arrays);
  return sum_up(rank_nodes(slice.samples, arrays, memory), arrays, slice.samples, memory, records);
}

}  // namespace fermigraph::cuda
