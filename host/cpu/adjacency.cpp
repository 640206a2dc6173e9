#include "host/cpu/adjacency.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace fermigraph {
namespace {

/// With no more edges and nodes than this, each node has a bucket of its own.
constexpr std::size_t size_in_cache = std::size_t{1} << 17;
constexpr int bucket_bits = 8;

}  // namespace

void Adjacency::choose_buckets(std::size_t edges, Node nodes, std::size_t threads) {
  offsets_.reset(std::size_t{nodes} + 1);
  const int node_bits = std::bit_width(nodes);
  shift_ = edges + nodes <= size_in_cache ? 0 : std::clamp(node_bits - bucket_bits, 0, 16);
  bucket_starts_.resize((nodes >> shift_) + 2);
  scratch_.resize(threads);
  for (Scratch& scratch : scratch_) scratch.cursors.assign(bucket_starts_.size() - 1, 0);
}

void Adjacency::lay_out_buckets() {
  std::uint64_t next = 0;
  for (std::size_t bucket = 0; bucket + 1 < bucket_starts_.size(); ++bucket) {
    bucket_starts_[bucket] = next;
    for (Scratch& scratch : scratch_) next += std::exchange(scratch.cursors[bucket], next);
  }
  bucket_starts_.back() = offsets_[nodes()] = next;
  owners_.reset(next + padding);
  entries_.reset(next + padding);
  std::fill_n(entries_.data() + next, padding, 0);
}

void Adjacency::sort_bucket(std::size_t bucket, Buffer<std::uint32_t>& unsorted) {
  const std::uint64_t start = bucket_starts_[bucket];
  const std::span owners(owners_.data() + start, bucket_starts_[bucket + 1] - start);
  std::uint32_t* entries = entries_.data();
  unsorted.reset(owners.size());
  std::copy_n(entries + start, owners.size(), unsorted.data());

  const std::size_t first = bucket << shift_;
  const std::size_t end = std::min<std::size_t>((bucket + 1) << shift_, nodes());
  std::uint64_t* offsets = offsets_.data();
  std::uint64_t* of_owner = offsets + (first - static_cast<std::uint16_t>(first));
  std::fill(offsets + first, offsets + end, 0);
  for (const std::uint16_t owner : owners) ++of_owner[owner];
  std::uint64_t offset = start;
  for (std::size_t node = first; node < end; ++node) offsets[node] = offset += offsets[node];
  for (std::size_t i = 0; i < owners.size(); ++i) entries[--of_owner[owners[i]]] = unsorted[i];
}

void Adjacency::sort_buckets() {
  if (shift_ == 0) {
    std::copy_n(bucket_starts_.begin(), nodes(), offsets_.begin());
    return;
  }
  parallel_for(bucket_starts_.size() - 1, scratch_.size(),
               [&](std::size_t thread, std::size_t bucket) {
                 sort_bucket(bucket, scratch_[thread].unsorted);
               });
}

}  // namespace fermigraph
