#include "host/cpu/chain.hpp"

#include "host/support/parallel.hpp"

namespace fermigraph {
namespace {

/// Eight larger graphs would not stay in the cache, and are faster one at a time.
constexpr std::uint64_t most_edges_abreast = 1 << 16;

/// With fewer edges, a step is too short to share out.
constexpr std::uint64_t least_edges_for_threads = 1 << 17;

void turn_cycles(const Chains& chains, const RandomStream& stream, Stub* stubs) {
  for (const Triple triple : chains.triples) turn_cycle(chains.view(), triple, stream, stubs);
}

void list_edges(const Chains& chains, const Stub* stubs, Buffer<Edge>& edges) {
  const ListsView lists = chains.view();
  edges.reset(chains.edges() + 1);
  Edge* next = edges.data();
  for (std::uint32_t list = 0; list < chains.first_side; ++list) {
    for (const Stub stub : std::span(stubs + lists.starts[list], lists.size(list))) {
      *next = lists.edge(list, stub.neighbor);
      next += list < stub.neighbor ? 1 : 0;
    }
  }
  edges.resize(chains.edges());
}

}  // namespace

std::uint32_t ChainRunner::best_width(const Chains& chains) {
  return chains.edges() <= most_edges_abreast ? chains_abreast : 1;
}

void ChainRunner::run(const Chains& chains, std::uint64_t seed, std::uint64_t first,
                      std::uint32_t count) {
  const std::uint32_t width = width_ = count == 1 ? 1 : chains_abreast;
  stubs_.reset(chains.origin.size() * width);
  Stub* next = stubs_.data();
  for (const Stub stub : chains.origin) {
    for (std::uint32_t c = 0; c < width; ++c) {
      *next++ = {stub.neighbor * width + c, stub.twin * width + c};
    }
  }
  for (stream_ = {seed, Purpose::trades, first, 0}; stream_.chunk < chains.rounds;
       ++stream_.chunk) {
    trader_.run_round({chains, stream_, false, stubs_.data(), width});
  }
}

void ChainRunner::take(const Chains& chains, std::uint32_t chain, Buffer<Edge>& edges) {
  Stub* stubs = stubs_.data();
  if (width_ > 1) {
    single_.reset(chains.origin.size());
    for (std::size_t slot = 0; slot < single_.size(); ++slot) {
      const Stub stub = stubs[slot * chains_abreast + chain];
      single_[slot] = {stub.neighbor / chains_abreast, stub.twin / chains_abreast};
    }
    stubs = single_.data();
  }
  turn_cycles(chains, {stream_.seed, stream_.purpose, stream_.sample + chain, stream_.chunk},
              stubs);
  list_edges(chains, stubs, edges);
}

void run_chain_backwards(const Chains& chains, std::uint64_t seed, std::span<Stub> stubs,
                         const std::function<void()>& after_round) {
  Trader trader(chains.edges() < least_edges_for_threads ? 1 : thread_count());
  RandomStream stream{seed, Purpose::trades_to_origin, 0, chains.rounds};
  turn_cycles(chains, stream, stubs.data());
  while (stream.chunk-- > 0) {
    trader.run_round({chains, stream, true, stubs.data(), 1});
    after_round();
  }
}

}  // namespace fermigraph
