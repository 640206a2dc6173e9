// Edge lists to adjacency lists, by a counting sort in two steps. Entries first go to some hundred
// buckets of consecutive lists; each bucket is then small enough to be sorted in the cache, by one
// thread.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fermigraph/edge.hpp"
#include "host/cpu/edge_loops.hpp"
#include "host/support/buffer.hpp"

namespace fermigraph {

/// The entries of each node, in no particular order. Its memory is reused from graph to graph.
class Adjacency {
 public:
  /// Vector code may read this many entries past the end. They are 0.
  static constexpr std::size_t padding = 64;

  /// `enter(edge, add)` calls `add(node, entry)` for each entry that an edge makes. Entries are
  /// carried along unread, so they may hold flags.
  template <class Enter>
  void build(std::span<const Edge> edges, Node nodes, std::size_t threads, const Enter& enter) {
    choose_buckets(edges.size(), nodes, threads);
    const int shift = shift_;
    for_each_part(edges, threads, [&](std::size_t thread, std::span<const Edge> part) {
      std::uint64_t* sizes = scratch_[thread].cursors.data();
      const auto count = [=](Node node, std::uint32_t /*entry*/) { ++sizes[node >> shift]; };
      for (const Edge edge : part) enter(edge, count);
    });
    lay_out_buckets();
    for_each_part(edges, threads, [&](std::size_t thread, std::span<const Edge> part) {
      std::uint64_t* cursors = scratch_[thread].cursors.data();
      std::uint32_t* entries = entries_.data();
      std::uint16_t* owners = owners_.data();
      const auto add = [=](Node node, std::uint32_t entry) {
        const std::uint64_t at = cursors[node >> shift]++;
        // There are too many buckets for the processor to follow them itself.
        __builtin_prefetch(entries + at + 32);
        __builtin_prefetch(owners + at + 64);
        entries[at] = entry;
        owners[at] = static_cast<std::uint16_t>(node);
      };
      for (const Edge edge : part) enter(edge, add);
    });
    sort_buckets();
  }

  [[nodiscard]] Node nodes() const { return static_cast<Node>(offsets_.size() - 1); }
  [[nodiscard]] const std::uint64_t* offsets() const { return offsets_.data(); }
  [[nodiscard]] std::span<const std::uint32_t> operator[](Node node) const {
    return {entries_.data() + offsets_[node], entries_.data() + offsets_[node + 1]};
  }

 private:
  /// One thread's memory.
  struct Scratch {
    std::vector<std::uint64_t> cursors;  ///< In each bucket.
    Buffer<std::uint32_t> unsorted;
  };

  void choose_buckets(std::size_t edges, Node nodes, std::size_t threads);
  /// Turns each thread's sizes into its cursors.
  void lay_out_buckets();
  void sort_bucket(std::size_t bucket, Buffer<std::uint32_t>& unsorted);
  void sort_buckets();

  int shift_ = 0;  ///< A node's bucket is its number without so many bits: at most 16.
  std::vector<std::uint64_t> bucket_starts_;
  std::vector<Scratch> scratch_;
  Buffer<std::uint64_t> offsets_;
  Buffer<std::uint32_t> entries_;
  Buffer<std::uint16_t> owners_;  ///< The low bits of each entry's node, until it is sorted.
};

}  // namespace fermigraph
