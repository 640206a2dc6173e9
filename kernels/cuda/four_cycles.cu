// A cycle is two wedges from its node of highest rank, its top, to the same far end. Sorting the
// wedges by top and end brings those together. There may be far more wedges than edges, so they are
// taken a window of tops at a time.
#include "kernels/cuda/four_cycles.cuh"

#include <thrust/binary_search.h>

namespace fermigraph::cuda {
namespace {

using U64 = std::uint64_t;

ON_DEVICE U64 count_below(const U64* sorted, U64 size, U64 value) {
  return thrust::lower_bound(thrust::seq, sorted, sorted + size, value) - sorted;
}

/// Each edge in both directions, in order, and the wedges that start with each such arc.
struct Lists {
  int bits;
  U64 arc_count;
  U64* arcs;
  U64* starts;
  U64* wedge_starts;

  [[nodiscard]] HOST_DEVICE U64 pack(U64 from, U64 to) const { return (from << bits) | to; }
  [[nodiscard]] HOST_DEVICE Node from(U64 arc) const { return arc >> bits; }
  [[nodiscard]] HOST_DEVICE Node to(U64 arc) const { return arc & ((U64{1} << bits) - 1); }
};

Lists make_lists(const U64* keys, U64 count, EdgeKeys layout, U64 nodes, FourCycleMemory& memory,
                 Workspace& workspace) {
  Lists lists{layout.node_bits, 2 * count, memory.arcs.reset(4 * count),
              memory.list_starts.reset(nodes + 1), memory.wedge_starts.assign(2 * count + 1, 0)};
  for_each_index(count, [=] ON_DEVICE(U64 e) {
    const Node a = layout.lower(keys[e]);
    const Node b = layout.entry(keys[e]) >> 1;
    lists.arcs[2 * e] = lists.pack(a, b);
    lists.arcs[2 * e + 1] = lists.pack(b, a);
  });
  SortBuffers<U64> arcs{lists.arcs, lists.arcs + lists.arc_count};
  radix_sort(arcs, nullptr, lists.arc_count, 2 * lists.bits, workspace);
  lists.arcs = arcs.current;
  for_each_index(nodes + 1, [=] ON_DEVICE(U64 node) {
    lists.starts[node] = count_below(lists.arcs, lists.arc_count, lists.pack(node, 0));
  });
  for_each_index(lists.arc_count, [=] ON_DEVICE(U64 i) {
    const Node top = lists.from(lists.arcs[i]);
    const Node middle = lists.to(lists.arcs[i]);
    if (middle > top) return;
    const U64 first = lists.starts[middle];
    lists.wedge_starts[i + 1] =
        count_below(lists.arcs + first, lists.starts[middle + 1] - first, lists.pack(middle, top));
  });
  running_sum(lists.wedge_starts, lists.arc_count + 1, workspace);
  return lists;
}

/// The end of the longest window of whole tops from wedge `first` on that holds at most `room`.
U64 end_of_window(Lists lists, U64 first, U64 room, DeviceArray<U64>& result) {
  U64* end = result.reset(1);
  for_each_index(1, [=] ON_DEVICE(U64 /*only*/) {
    const U64 arc = count_below(lists.wedge_starts, lists.arc_count + 1, first + room + 1) - 1;
    *end =
        lists
            .wedge_starts[arc == lists.arc_count ? arc : lists.starts[lists.from(lists.arcs[arc])]];
  });
  return result.at(0);
}

void count_window(Lists lists, U64 first, U64 size, SortBuffers<U64> wedges,
                  SortBuffers<Node> middles, U64* cycles, Workspace& workspace) {
  for_each_index(size, [=] ON_DEVICE(U64 i) {
    const U64 arc = count_below(lists.wedge_starts, lists.arc_count + 1, first + i + 1) - 1;
    const Node middle = lists.to(lists.arcs[arc]);
    const U64 onward = lists.arcs[lists.starts[middle] + (first + i - lists.wedge_starts[arc])];
    wedges.current[i] = lists.pack(lists.from(lists.arcs[arc]), lists.to(onward));
    middles.current[i] = middle;
  });
  radix_sort(wedges, &middles, size, 2 * lists.bits, workspace);
  for_each_index(size, [=] ON_DEVICE(U64 i) {
    const U64* sorted = wedges.current;
    const U64 key = sorted[i];
    const bool leads = i == 0 || sorted[i - 1] != key;
    if (leads && (i + 1 == size || sorted[i + 1] != key)) return;
    const U64 alike = count_below(sorted, size, key + 1) - count_below(sorted, size, key);
    add_atomically(cycles[middles.current[i]], alike - 1);
    if (!leads) return;
    add_atomically(cycles[lists.from(key)], alike * (alike - 1) / 2);
    add_atomically(cycles[lists.to(key)], alike * (alike - 1) / 2);
  });
}

}  // namespace

void count_four_cycles(const U64* keys, U64 count, EdgeKeys layout, U64 nodes, U64* cycles,
                       FourCycleMemory& memory, Workspace& workspace) {
  const Lists lists = make_lists(keys, count, layout, nodes, memory, workspace);
  // The wedges of one top end in different edges, so one always fits.
  const U64 room = count + (1 << 16);
  const SortBuffers<U64> wedges{memory.wedges.reset(2 * room), memory.wedges.data() + room};
  const SortBuffers<Node> middles{memory.middles.reset(2 * room), memory.middles.data() + room};
  for (U64 first = 0;;) {
    const U64 end = end_of_window(lists, first, room, memory.window);
    if (end == first) return;
    count_window(lists, first, end - first, wedges, middles, cycles, workspace);
    first = end;
  }
}

}  // namespace fermigraph::cuda
